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

// Turn returns a number above 0 that changes whenever an entity has had its turn, and so its clock may have run.
func (w *World) Turn() int { return w.turns + 1 }

// frame gives each entity its turn in slot order. So an effect on a later slot
// shows in the same frame, and one on an earlier slot in the next.
func (w *World) frame(length float64) error {
	w.FrameLength = length
	w.effort = 0
	w.calm = w.calm + 1
	if w.IsPlaying() {
		w.steer(w.Player())
	}
	for ref := w.nextTurn(Worldspawn); ref < w.slots && w.err == nil; ref = w.nextTurn(ref) {
		e := w.At(ref)
		if w.retouches > 0 && !e.Gone {
			w.retouch(e)
		}
		if e.Motion != Pusher {
			w.calm++
		}
		if !e.Gone {
			w.turn(e)
		}
		if e.isIdle() {
			w.busy.remove(ref)
		}
		w.checkEffort(e)
		w.turns++
	}
	w.retouches = max(w.retouches-1, 0)
	w.clock += length
	return w.settle()
}

func (w *World) turn(e *Entity) {
	switch {
	case e.IsPlayer():
		w.playerTurn(e)
	case e.Motion == Pusher:
		w.pusherTurn(e)
	case e.Motion == Stepper:
		w.fall(e)
		w.thinkIfDue(e)
	case e.Motion == Tossed, e.isShot():
		w.thinkIfDue(e)
		w.fly(e)
	default:
		w.thinkIfDue(e)
	}
}

// isIdle reports whether an entity's turns would be empty until it is next
// scheduled or put somewhere. Most are, and get none.
func (e *Entity) isIdle() bool {
	switch {
	case e.Gone:
		return true
	case e.Motion == Pusher:
		return e.NextThink <= e.Clock
	case e.NextThink > 0, e.IsPlayer():
		return false
	}
	return e.OnGround || e.Motion == Still || e.Motion == Floater
}

func (w *World) wake(e *Entity) { w.busy.add(e.Ref) }

// nextTurn returns the next slot that has something to do, or one that is past the end.
func (w *World) nextTurn(after Ref) Ref {
	if w.retouches > 0 {
		return after + 1
	}
	return w.busy.after(after)
}

func (w *World) thinkIfDue(e *Entity) {
	if due := float64(e.NextThink); due > 0 && due <= w.clock+w.FrameLength {
		w.Now = max(due, w.clock)
		w.think(e)
		w.Now = w.clock
	}
}

func (w *World) think(e *Entity) {
	e.NextThink = 0
	if e.Think != nil {
		e.Think(w, e)
	}
}

// Schedule makes think the entity's one pending action, due after a while. With
// no action it only marks the time.
func (w *World) Schedule(e *Entity, after float64, think Action) {
	now := float32(w.Now)
	if e.Motion == Pusher {
		now = e.Clock
	}
	e.NextThink = now + float32(after)
	e.Think = think
	w.wake(e)
}
