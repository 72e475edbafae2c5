package sim

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	// chaseDeadZone is how far a goal must be along an axis for a monster to head that way.
	chaseDeadZone = 10
	// newDirectionChance is the chance that a monster picks a new direction though the old one would do.
	newDirectionChance = 0.25
	// maxYawError is how many degrees a monster may have left to turn and still take its step.
	maxYawError = 45
)

// FaceToward sets a monster's IdealYaw straight at a point, in whole degrees.
func (e *Entity) FaceToward(point geom.Vec) {
	delta := point.Sub(e.Origin)
	e.IdealYaw = angleMod(math.Trunc(math.Atan2(delta[1], delta[0]) * 180 / math.Pi))
}

// angleMod returns the same angle, from 0 up to 360.
func angleMod(yaw float64) float64 { return yaw - 360*math.Floor(yaw/360) }

// MoveToGoal takes one step of a monster's way to a goal. The monster keeps its direction if it can, and else takes the
// first that works, the more promising directions first. It knows nothing of the level, so it wobbles, and can be lost
// behind a wall. Its enemy may be nil.
func (w *World) MoveToGoal(e *Entity, goal geom.Vec, distance float64, enemy *Entity) {
	step := func(yaw float64) bool { return w.stepDirection(e, yaw, distance, enemy) }
	if !e.canStep() || w.Random() >= newDirectionChance && step(e.IdealYaw) {
		return
	}
	oldYaw := math.Floor(e.IdealYaw/45) * 45
	turnaround := angleMod(oldYaw + 180)
	var buffer [12]float64
	yaws := append(w.appendChaseYaws(buffer[:0], goal.Sub(e.Origin)), oldYaw, 0, 45, 90, 135, 180, 225, 270, 315)
	if w.Random() < 0.5 {
		slices.Reverse(yaws[len(yaws)-8:])
	}
	for _, yaw := range yaws {
		if yaw != turnaround && step(yaw) {
			return
		}
	}
	if step(turnaround) {
		return
	}
	e.IdealYaw = oldYaw
	if w.isExact && !w.CheckBottom(e) {
		e.Flags |= FlagPartialGround
	}
}

// appendChaseYaws appends the yaws of the diagonal and of the axes that lead along a delta, as Quake's SV_NewChaseDir
// tries them.
func (w *World) appendChaseYaws(yaws []float64, delta geom.Vec) []float64 {
	x := 90 - math.Copysign(90, delta[0])
	y := 180 - math.Copysign(90, delta[1])
	offX := math.Abs(delta[0]) > chaseDeadZone
	offY := math.Abs(delta[1]) > chaseDeadZone
	switch {
	case offX && offY:
		// South-west is 215 in the real game, not 225.
		diagonal := [2][2]float64{{45, 315}, {135, 215}}[int(x/180)][int(y/180)]
		if math.Abs(delta[1]) > math.Abs(delta[0]) || w.Random() < 0.5 {
			x, y = y, x
		}
		return append(yaws, diagonal, x, y)
	case offX:
		return append(yaws, x)
	case offY:
		return append(yaws, y)
	}
	return yaws
}

// stepDirection turns a monster toward a yaw and steps along it, and reports whether there was room. The test for
// turning first is one-sided, so some turns are made on the spot and others on the move.
func (w *World) stepDirection(e *Entity, yaw, distance float64, enemy *Entity) bool {
	e.IdealYaw = yaw
	w.ChangeYaw(e)
	sin, cos := geom.SinCos(yaw)
	end, ground, ok := w.tryStep(e, geom.Vec{cos * distance, sin * distance, 0}, enemy)
	if ahead := e.Angles[1] - yaw; ok && (ahead <= maxYawError || ahead >= 360-maxYawError) {
		e.Origin = end
		e.GroundEntity = ground
	}
	w.linkAndTouch(e)
	return ok
}

// ChangeYaw turns a monster the short way toward its IdealYaw, by no more than its YawSpeed.
func (w *World) ChangeYaw(e *Entity) {
	limited := func(turn float64) float64 { return min(max(turn, -e.YawSpeed), e.YawSpeed) }
	if !w.isExact {
		e.Angles[1] = angleMod(e.Angles[1] + limited(angleMod(e.IdealYaw-e.Angles[1]+180)-180))
		return
	}
	yaw := cutYaw(e.Angles[1])
	turn := e.IdealYaw - yaw
	if turn == 0 {
		return
	}
	// A half turn is made through the yaw 0.
	if math.Abs(turn) >= 180 {
		turn -= math.Copysign(360, turn)
	}
	e.Angles[1] = cutYaw(yaw + limited(turn))
}

// cutYaw is Quake's anglemod: it cuts an angle to a 65536th of a turn, from 0 up to 360.
func cutYaw(yaw float64) float64 {
	const steps = 1 << 16
	return 360.0 / steps * float64(int64(yaw*(steps/360.0))&(steps-1))
}
