package sim

import "mappipe/internal/base/geom"

// dropDepth is how far down an entity looks for a floor to start on.
const dropDepth = 256

// Drop puts an entity at rest on what is below it. It fails if that is too far,
// or if the entity is in solid all the way.
func (w *World) Drop(e *Entity) bool {
	t := w.trace(e, e.Box, e.Origin, geom.Vec{2: -dropDepth}, asDrop|unlessBuried)
	if t.Fraction == 1 || t.AllSolid {
		return false
	}
	e.OnGround = true
	e.Ground = t.Struck.Ref
	w.Put(e, t.End)
	return true
}

// Launch takes an entity off the ground with a velocity.
func (w *World) Launch(e *Entity, velocity geom.Vec) {
	e.Velocity = velocity
	e.OnGround = false
	w.wake(e)
}

// fall moves a monster that is in the air. One that stands never checks its floor again.
func (w *World) fall(e *Entity) {
	if !e.OnGround {
		w.pull(e)
		limitSpeed(e)
		w.slide(e, w.FrameLength)
		w.land(e)
	}
}

// A bouncer keeps a share of its speed into what it hits, and stays on a floor if that leaves it less than leastBounce.
const bounceShare, leastBounce = 0.5, 60

func rebound(velocity, normal geom.Vec) geom.Vec {
	return along(velocity, normal).Sub(normal.Mul(bounceShare * velocity.Dot(normal)))
}

// fly moves a missile or a tossed thing, by one trace a frame. A floor brings it to rest.
func (w *World) fly(e *Entity) {
	if e.OnGround || e.Gone {
		return
	}
	limitSpeed(e)
	if e.Motion == Tossed || e.Motion == Bouncer {
		w.pull(e)
	}
	switch t := w.shove(e, e.Velocity.Mul(w.FrameLength)); {
	case e.Motion == Bouncer && t.Fraction < 1 && (!t.isFloor() || rebound(e.Velocity, t.Normal)[2] >= leastBounce):
		e.Velocity = rebound(e.Velocity, t.Normal)
	case t.isFloor():
		e.Velocity = geom.Vec{}
		e.OnGround = true
		e.Ground = t.Struck.Ref
	case t.Fraction < 1:
		e.Velocity = along(e.Velocity, t.Normal)
	}
}
