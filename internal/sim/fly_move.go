package sim

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

const (
	maxBumps    = 4   // how many traces one move may take
	stopEpsilon = 0.1 // a speed along an axis that counts as 0 after a hit
)

// moveResult is what a flyMove has hit.
type moveResult struct {
	floor, wall bool     // a wall is exactly upright
	normal      geom.Vec // the wall's normal
}

// flyMove is Quake's SV_FlyMove. It moves a body by its velocity for a time, sliding along whatever it hits.
func (w *World) flyMove(e *Entity, time float64) (blocked moveResult) {
	primalVelocity, originalVelocity := e.Velocity, e.Velocity
	// planes holds the planes that the body has hit since it last got anywhere.
	planes := make([]geom.Vec, 0, maxBumps)
	for bump := 0; bump < maxBumps && e.Velocity != (geom.Vec{}); bump++ {
		t := w.trace(e, e.Box, e.Origin, e.Velocity.Mul(time), w.slideTraceType(e)|stopIfAllSolid)
		if t.AllSolid {
			e.Velocity = geom.Vec{}
			return moveResult{wall: true}
		}
		if t.Fraction > 0 {
			e.Origin = t.End
			originalVelocity = e.Velocity
			planes = planes[:0]
		}
		if t.Fraction == 1 {
			break
		}
		if t.Normal[2] == 0 {
			blocked.wall = true
			blocked.normal = t.Normal
		}
		// Another body holds the body up, but does not count as ground.
		blocked.floor = blocked.floor || t.isFloor()
		if t.isFloor() && t.Entity.Solid == SolidBSP {
			e.standOn(t.Entity)
		}
		w.impact(e, t.Entity)
		if e.Gone {
			break
		}
		time *= 1 - t.Fraction
		planes = append(planes, t.Normal)
		// Turning back would make the body oscillate in a corner.
		e.Velocity = clipToPlanes(originalVelocity, e.Velocity, planes)
		if e.Velocity.Dot(primalVelocity) <= 0 {
			e.Velocity = geom.Vec{}
		}
	}
	return blocked
}

// clipToPlanes returns a velocity that enters none of the planes: the original velocity clipped to one plane, or else
// the current velocity along the crease of two planes.
func clipToPlanes(original, current geom.Vec, planes []geom.Vec) geom.Vec {
	for _, plane := range planes {
		v := clipVelocity(original, plane)
		if !slices.ContainsFunc(planes, func(other geom.Vec) bool { return other != plane && v.Dot(other) < 0 }) {
			return v
		}
	}
	if len(planes) != 2 {
		return geom.Vec{}
	}
	crease := planes[0].Cross(planes[1])
	return crease.Mul(crease.Dot(current))
}

// clipVelocity is Quake's ClipVelocity with no overbounce. It removes a velocity's component along a normal.
func clipVelocity(velocity, normal geom.Vec) geom.Vec {
	velocity = velocity.Sub(normal.Mul(velocity.Dot(normal)))
	for k, speed := range velocity {
		if math.Abs(speed) < stopEpsilon {
			velocity[k] = 0
		}
	}
	return velocity
}

// pushEntity moves an entity by a delta until something stops it, with no sliding.
func (w *World) pushEntity(e *Entity, delta geom.Vec) Trace {
	t := w.traceEntity(e, delta)
	e.Origin = t.End
	w.linkAndTouch(e)
	if t.Entity != nil {
		w.impact(e, t.Entity)
	}
	return t
}

// addGravity speeds an entity's fall by a frame's worth.
func (w *World) addGravity(e *Entity) {
	gravity := w.Gravity
	if e.Gravity != 0 {
		gravity *= float64(e.Gravity)
	}
	e.Velocity[2] -= float64(gravity * w.FrameLength)
}

// checkVelocity clamps each component of an entity's velocity to the level's limit.
func (w *World) checkVelocity(e *Entity) {
	limit := w.Physics.MaxVelocity
	for k, speed := range &e.Velocity {
		if speed > limit || speed < -limit {
			e.Velocity[k] = math.Copysign(limit, speed)
		}
	}
}
