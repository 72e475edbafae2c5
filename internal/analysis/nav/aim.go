package nav

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// AimPoints returns the points of a box at which a player at an origin may aim, the likeliest to hit first.
func AimPoints(box geom.Box, from geom.Vec) []geom.Vec {
	inner := box.Inset(4)
	middle := box.Centre()
	aims := []geom.Vec{
		middle,
		inner.Nearest(from.Add(geom.Vec{2: 14})),
		{middle[0], middle[1], inner.Max[2]},
		{middle[0], middle[1], inner.Min[2]},
	}
	for corner := range 8 {
		aim := inner.Min
		for k := range aim {
			if corner&(1<<k) != 0 {
				aim[k] = inner.Max[k]
			}
		}
		aims = append(aims, aim)
	}
	return aims
}

// ShotAngles returns the yaw and the pitch of a straight shot from an origin, rounded to hundredths of a degree.
func ShotAngles(weapon *sim.Weapon, from, aim geom.Vec) (yaw, pitch float64) {
	round := func(degrees float64) float64 { return math.Round(degrees*100)/100 + 0 } // adding 0 turns -0 into 0
	delta := aim.Sub(weapon.Muzzle(from, geom.Vec{}))
	yaw = round(geom.Bearing(delta[0], delta[1]))
	// The muzzle moves ahead as the pitch levels out.
	for range 3 {
		direction, _, _ := geom.Axes(yaw, pitch)
		muzzle := weapon.Muzzle(from, direction)
		across := max(HorizontalDistance(aim, from)-HorizontalDistance(muzzle, from), 0)
		pitch = round(-geom.Bearing(across, aim[2]-muzzle[2]))
	}
	return yaw, pitch
}
