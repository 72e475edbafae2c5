package sim

// This file keeps a mod's entities that only wait for a distant think from having a turn in every frame.

// sweepInterval is how many seconds pass between two looks at the sleeping entities.
const sweepInterval = 1

// isDueAfterSweep reports whether an entity's think can wait until the sleeping entities are next looked at.
func (w *World) isDueAfterSweep(e *Entity) bool {
	// A think runs up to a frame early, and the sweep up to a frame late.
	return float64(e.NextThink) > w.nextSweep+2*startFrameLength
}

// sleepIfWaiting takes an entity's turns away if it has nothing to do but a distant think. [World.Wake] ends that as
// it ends being idle.
func (w *World) sleepIfWaiting(e *Entity) {
	if w.isDueAfterSweep(e) && e.MoveType != MovePush && !e.IsPlayer() && w.needsNoPhysics(e) {
		w.active.remove(e.Ref)
		w.sleeping.add(e.Ref)
	}
}

// wakeSleepers activates, once in a while, the sleeping entities whose think is near.
func (w *World) wakeSleepers() {
	if w.clock < w.nextSweep {
		return
	}
	w.nextSweep = w.clock + sweepInterval
	for ref := w.sleeping.after(Worldspawn); ref != noRef; ref = w.sleeping.after(ref) {
		if !w.isDueAfterSweep(w.At(ref)) {
			w.sleeping.remove(ref)
			w.active.add(ref)
		}
	}
}
