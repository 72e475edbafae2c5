package sim

// The clock's rate in play.
const (
	TicksPerSecond = 72
	TickLength     = 1.0 / TicksPerSecond
)

// Tick runs one tick. After an error the world does nothing more.
func (w *World) Tick() error {
	w.inTick = true
	err := w.frame(TickLength)
	if w.Logic != nil {
		err = w.serve(false)
	}
	w.ticks = w.ticks + 1
	w.inTick = false
	if w.Logic != nil {
		err = w.serve(true)
	}
	return err
}

// Ticks returns how many have run since the player entered.
func (w *World) Ticks() int { return w.ticks }

// TurnCount returns a number above 0 that changes whenever an entity has had its turn, and so its clock may have run.
func (w *World) TurnCount() int { return w.turns + 1 }

// frame gives each entity its turn in slot order. So an effect on a later slot
// shows in the same frame, and one on an earlier slot in the next.
func (w *World) frame(length float64) error {
	w.FrameLength = length
	w.checks = 0
	w.epoch = w.epoch + 1
	if w.IsPlaying() {
		w.applyUserCmd(w.Player())
	}
	for ref := w.nextActive(Worldspawn); ref < w.slots && w.err == nil; ref = w.nextActive(ref) {
		e := w.At(ref)
		if w.forceRetouch > 0 && !e.Gone {
			w.retouch(e)
		}
		if e.MoveType != MovePush {
			w.epoch++
		}
		if !e.Gone {
			w.runEntity(e)
		}
		if e.isIdle() {
			w.active.remove(ref)
		}
		w.enforceCheckLimit(e)
		w.turns++
	}
	w.forceRetouch = max(w.forceRetouch-1, 0)
	w.clock += length
	return w.endBatch()
}

func (w *World) runEntity(e *Entity) {
	switch {
	case e.IsPlayer():
		w.physicsPlayer(e)
	case e.MoveType == MovePush:
		w.physicsPusher(e)
	case e.MoveType == MoveStep:
		w.physicsStep(e)
		w.runThink(e)
	case e.MoveType == MoveToss, e.isProjectile():
		w.runThink(e)
		w.physicsToss(e)
	default:
		w.runThink(e)
	}
}

// isIdle reports whether an entity's turns would be empty until it is next
// scheduled or put somewhere. Most are, and get none.
func (e *Entity) isIdle() bool {
	switch {
	case e.Gone:
		return true
	case e.MoveType == MovePush:
		return e.NextThink <= e.LocalTime
	case e.NextThink > 0, e.IsPlayer():
		return false
	}
	return e.OnGround || e.MoveType == MoveNone || e.MoveType == MoveFloat
}

func (w *World) activate(e *Entity) { w.active.add(e.Ref) }

// nextActive returns the next slot that has something to do, or one that is past the end.
func (w *World) nextActive(after Ref) Ref {
	if w.forceRetouch > 0 {
		return after + 1
	}
	return w.active.after(after)
}

func (w *World) runThink(e *Entity) {
	if due := float64(e.NextThink); due > 0 && due <= w.clock+w.FrameLength {
		w.Now = max(due, w.clock)
		w.callThink(e)
		w.Now = w.clock
	}
}

func (w *World) callThink(e *Entity) {
	e.NextThink = 0
	if e.Think != nil {
		e.Think(w, e)
	}
}

// SetThink makes think the entity's one pending action, due after a while. With
// no action it only marks the time.
func (w *World) SetThink(e *Entity, after float64, think Action) {
	now := float32(w.Now)
	if e.MoveType == MovePush {
		now = e.LocalTime
	}
	e.NextThink = now + float32(after)
	e.Think = think
	w.activate(e)
}
