package render

import (
	"mappipe/internal/geom"
	"mappipe/internal/lamp"
	"mappipe/internal/level"
)

// greatest bounds the numbers that go into a pixel, and so keeps the sums finite.
const greatest = 1e6

// light is a point light as id's compiler has it: its strength is also its reach.
type light struct {
	lamp.Lamp
	cone float64 // the cosine of half a spotlight's width, or -1
}

// sun is a parallel light that comes in through the sky.
type sun struct {
	toward geom.Vec
	colour geom.Vec // times its strength
}

// lights are those of a map that are on.
type lights struct {
	all   []light
	index *geom.BVH
	suns  []sun
	// some tells whether the map has any, on or off. Otherwise it is only shaded.
	some bool
}

func gatherLights(m *level.Map) (found lights) {
	var boxes []geom.Box
	for _, l := range lamp.Gather(m) {
		switch found.some = true; {
		case l.Strength <= 0 || l.StartsOff:
		case l.IsSun:
			found.suns = append(found.suns, sun{l.Aim.Mul(-1), l.Colour.Mul(l.Strength)})
		default:
			cone, reach := -1.0, l.Reach()
			if l.IsSpot() {
				_, cone = geom.SinCos(l.Cone / 2)
			}
			found.all, boxes = append(found.all, light{l, cone}), append(boxes, geom.BoxAround(l.Origin).Grown(geom.Vec{reach, reach, reach}))
		}
	}
	if world := m.World(); world != nil {
		found.suns = append(found.suns, skyOf(world)...)
	}
	found.index, found.some = geom.NewBVH(boxes), found.some || len(found.suns) > 0
	return found
}

// skyOf returns a few suns that share the light of the world's sky.
func skyOf(world *level.Entity) (suns []sun) {
	const skySuns, skyPitch = 3, -55
	if strength := min(world.Number("_sunlight2"), greatest); strength > 0 {
		for i := range skySuns {
			toward, _, _ := geom.Axes((float64(i)+0.3)*360/skySuns, skyPitch)
			suns = append(suns, sun{toward, lamp.ColourOf(world, "_sunlight2_color").Mul(strength / skySuns)})
		}
	}
	return suns
}
