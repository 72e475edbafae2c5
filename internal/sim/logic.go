package sim

// Logic is what a level has beyond its entities' own callbacks: a script's
// threads, or a queue of inputs. A game sets one only if the level needs it. Its
// state is plain data too.
type Logic interface {
	Clone() Logic
	// Serve does what is due: after an action, after the entities have moved, and then again once the tick counts as over.
	Serve(w *World, afterTick bool)
	// Notice is told what is about to happen to an entity.
	Notice(w *World, e *Entity, what Signal)

	// HasWork reports whether a thread may yet run if nobody does anything.
	HasWork(w *World) bool
	// Steps returns how many instructions have run.
	Steps() int64
	// Threads lists the names of those that have not ended.
	Threads() []string
}

// Signal is something that the engine does to an entity.
type Signal uint8

// The happenings.
const (
	Touched Signal = iota // by the player
	Used
	Blocked
	Removed
)

func (w *World) notice(e *Entity, what Signal) {
	if w.Logic != nil && w.err == nil {
		w.Logic.Notice(w, e, what)
	}
}

func (w *World) serve(afterTick bool) error {
	if w.Logic != nil && w.err == nil {
		w.Logic.Serve(w, afterTick)
	}
	return w.endBatch()
}

// CurrentTick returns the number of the tick that is under way, or else of the last.
func (w *World) CurrentTick() int {
	if w.inTick {
		return w.ticks + 1
	}
	return w.ticks
}

// IsAtRest reports whether nothing moves or is pending, but for monsters that stand and watch.
func (w *World) IsAtRest() bool {
	if player := w.Player(); w.IsPlaying() && (!player.OnGround && w.Gravity != 0 || w.Client.WaterLevel > 0) {
		return false
	}
	for ref := w.nextActive(Player); ref < w.slots; ref = w.nextActive(ref) {
		e := w.At(ref)
		if !e.isIdle() && (!e.Monster || e.GoalEntity != Worldspawn || e.MoveType == MoveStep && !e.OnGround) {
			return false
		}
	}
	return w.forceRetouch == 0
}
