package sim

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	maxVelocity = 2000 // on each axis
	maxBumps    = 4    // traces in one move
	stopEpsilon = 0.1  // on an axis, after a hit
)

// moveResult is what a slide has met.
type moveResult struct {
	floor, wall bool     // a wall is exactly upright
	normal      geom.Vec // of the wall
}

// flyMove moves a body by its velocity for a time, along whatever it meets.
func (w *World) flyMove(e *Entity, time float64) (met moveResult) {
	intended, arrived := e.Velocity, e.Velocity
	// The planes that it has met since it last got anywhere.
	planes := make([]geom.Vec, 0, maxBumps)
	for try := 0; try < maxBumps && e.Velocity != (geom.Vec{}); try++ {
		t := w.trace(e, e.Box, e.Origin, e.Velocity.Mul(time), e.traceType()|stopIfAllSolid)
		if t.AllSolid {
			e.Velocity = geom.Vec{}
			return moveResult{wall: true}
		}
		if t.Fraction > 0 {
			e.Origin = t.End
			arrived = e.Velocity
			planes = planes[:0]
		}
		if t.Fraction == 1 {
			break
		}
		if t.Normal[2] == 0 {
			met.wall = true
			met.normal = t.Normal
		}
		// Another body holds it up, but is no ground.
		met.floor = met.floor || t.isFloor()
		if t.isFloor() && t.Entity.Solid == SolidBSP {
			e.standOn(t.Entity)
		}
		w.impact(e, t.Entity)
		if e.Gone {
			break
		}
		time = time * (1 - t.Fraction)
		planes = append(planes, t.Normal)
		// Turning back would make it shiver in a corner.
		e.Velocity = clipToPlanes(arrived, e.Velocity, planes)
		if e.Velocity.Dot(intended) <= 0 {
			e.Velocity = geom.Vec{}
		}
	}
	return met
}

// clipToPlanes returns a velocity that enters none of the planes: the one with
// which the body arrived, along one of them, or its present one along the
// crease of two.
func clipToPlanes(arrived, present geom.Vec, planes []geom.Vec) geom.Vec {
	for _, plane := range planes {
		v := clipVelocity(arrived, plane)
		if !slices.ContainsFunc(planes, func(other geom.Vec) bool { return other != plane && v.Dot(other) < 0 }) {
			return v
		}
	}
	if len(planes) != 2 {
		return geom.Vec{}
	}
	crease := planes[0].Cross(planes[1])
	return crease.Mul(crease.Dot(present))
}

// clipVelocity takes from a velocity the part that is along a normal.
func clipVelocity(velocity, normal geom.Vec) geom.Vec {
	velocity = velocity.Sub(normal.Mul(velocity.Dot(normal)))
	for k, speed := range velocity {
		if math.Abs(speed) < stopEpsilon {
			velocity[k] = 0
		}
	}
	return velocity
}

// pushEntity moves an entity along a way until something stops it, with no sliding.
func (w *World) pushEntity(e *Entity, way geom.Vec) Trace {
	t := w.traceEntity(e, way)
	e.Origin = t.End
	w.linkAndTouch(e)
	if t.Entity != nil {
		w.impact(e, t.Entity)
	}
	return t
}

func (w *World) addGravity(e *Entity) { e.Velocity[2] -= float64(w.Gravity * w.FrameLength) }

func checkVelocity(e *Entity) {
	for k, speed := range &e.Velocity {
		if speed > maxVelocity || speed < -maxVelocity {
			e.Velocity[k] = math.Copysign(maxVelocity, speed)
		}
	}
}
