package sim

import "mappipe/internal/base/geom"

// dropDepth is how far down an entity looks for a floor to start on.
const dropDepth = 256

// DropToFloor puts an entity at rest on what is below it. It fails if that is too far down, or if the entity is in
// solid all the way.
func (w *World) DropToFloor(e *Entity) bool {
	traceType := traceDrop
	if w.isExact {
		traceType = TraceNormal
	}
	t := w.trace(e, e.Box, e.Origin, geom.Vec{2: -dropDepth}, traceType|stopIfAllSolid)
	if t.Fraction == 1 || t.AllSolid {
		return false
	}
	e.standOn(t.Entity)
	w.Link(e, t.End)
	return true
}

// Launch takes an entity off the ground with a velocity.
func (w *World) Launch(e *Entity, velocity geom.Vec) {
	e.Velocity = velocity
	e.Flags &^= FlagOnGround
	w.Wake(e)
}

// physicsStep lets a walking monster fall if it is in the air. A monster that stands never checks its floor again.
func (w *World) physicsStep(e *Entity) {
	if e.isFallingMonster() {
		w.addGravity(e)
		w.checkVelocity(e)
		w.flyMove(e, w.FrameLength)
		w.linkAndTouch(e)
	}
}

// An entity with MoveBounce keeps bounceFactor of its speed into what it hits, and stays on a floor if that leaves it
// less than minBounceSpeed.
const bounceFactor, minBounceSpeed = 0.5, 60

// bounceVelocity returns the velocity with which an entity with MoveBounce leaves a plane.
func bounceVelocity(velocity, normal geom.Vec) geom.Vec {
	return clipVelocity(velocity, normal).Sub(normal.Mul(bounceFactor * velocity.Dot(normal)))
}

// physicsToss moves a projectile or a tossed entity, by one trace a frame. A floor brings it to rest.
func (w *World) physicsToss(e *Entity) {
	if e.OnGround() || e.Gone {
		return
	}
	w.checkVelocity(e)
	if e.MoveType != MoveFly && e.MoveType != MoveFlyMissile {
		w.addGravity(e)
	}
	w.turn(e)
	t := w.pushEntity(e, e.Velocity.Mul(w.FrameLength))
	if t.Fraction == 1 {
		return
	}
	switch {
	case e.MoveType == MoveBounce && (!t.isFloor() || bounceVelocity(e.Velocity, t.Normal)[2] >= minBounceSpeed):
		e.Velocity = bounceVelocity(e.Velocity, t.Normal)
	case t.isFloor():
		e.Velocity = geom.Vec{}
		e.AVelocity = geom.Vec{}
		e.standOn(t.Entity)
	default:
		e.Velocity = clipVelocity(e.Velocity, t.Normal)
	}
	e.liquidTests = 0
	w.checkWaterTransition(e)
}

// turn turns an entity by a frame's worth of its AVelocity.
func (w *World) turn(e *Entity) {
	if e.AVelocity != (geom.Vec{}) {
		e.Angles = e.Angles.Add(e.AVelocity.Mul(w.FrameLength))
	}
}

// physicsNoClip moves and turns an entity through everything. It touches nothing.
func (w *World) physicsNoClip(e *Entity) {
	if !e.Gone {
		w.turn(e)
		w.Link(e, e.Origin.Add(e.Velocity.Mul(w.FrameLength)))
	}
}

// isTossed reports whether the entity moves by one trace a frame.
func (e *Entity) isTossed() bool {
	return e.MoveType == MoveToss || e.MoveType == MoveGib || e.isProjectile()
}

func (e *Entity) isFallingMonster() bool {
	return e.MoveType == MoveStep && !e.OnGround() && !e.IsFloating()
}
