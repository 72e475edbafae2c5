package sim

import (
	"fmt"

	"mappipe/internal/base/geom"
)

// The clock's rate in play.
const (
	TicksPerSecond = 72
	TickLength     = 1.0 / TicksPerSecond
)

// Tick runs one tick. After an error the world does nothing more.
func (w *World) Tick() error {
	w.inTick = true
	w.frame(TickLength)
	w.runQueued(false)
	w.ticks++
	w.inTick = false
	w.runQueued(true)
	return w.err
}

// Ticks returns how many ticks have run since the player entered.
func (w *World) Ticks() int { return w.ticks }

// CurrentTick returns the number of the tick that is under way, or else of the last tick.
func (w *World) CurrentTick() int {
	if w.inTick {
		return w.ticks + 1
	}
	return w.ticks
}

// Clock returns the level's time at the start of the frame.
func (w *World) Clock() float64 { return w.clock }

// TurnCount returns a number above 0 that changes whenever an entity has had its turn, and so its clock may have run.
func (w *World) TurnCount() int { return w.turns + 1 }

// Batch returns a number that changes whenever a batch ends. See [World.Flush].
func (w *World) Batch() int { return w.batch }

// endBatch resets what holds only during a batch.
func (w *World) endBatch() {
	w.batch++
	w.emitted = 0
	w.Now = w.clock
}

// runQueued lets the game run what it has put off, and ends the batch.
func (w *World) runQueued(tickEnded bool) {
	if w.err == nil {
		w.game.RunQueued(tickEnded)
	}
	w.endBatch()
}

// frame gives each entity its turn in slot order. So an effect on a later slot
// shows in the same frame, and an effect on an earlier slot in the next.
func (w *World) frame(length float64) {
	w.FrameLength = length
	w.checks = 0
	w.epoch++
	w.applyUserCmd(w.Player())
	if w.err == nil && (!w.Client.isAside || !w.isExact || w.ticks%asideFrameInterval == 0) {
		w.game.StartFrame()
	}
	end := noRef
	if w.isExact {
		w.wakeSleepers()
		w.physicsPusher(w.At(Worldspawn))
	}
	if w.isExact && w.Engine == QuakeSpasm {
		// A slot that is added during the frame has its first turn in the next.
		end = w.slots
	}
	for ref := w.nextActive(Worldspawn); ref < min(w.slots, end) && w.err == nil; ref = w.nextActive(ref) {
		e := w.At(ref)
		if w.RetouchFrames > 0 && !e.Gone {
			w.retouch(e)
		}
		if e.MoveType != MovePush {
			w.epoch++
		}
		if !e.Gone {
			w.runEntity(e)
		}
		if w.isIdle(e) {
			w.active.remove(ref)
		} else if w.isExact {
			w.sleepIfWaiting(e)
		}
		w.enforceCheckLimit(e)
		w.turns++
	}
	w.RetouchFrames = max(w.RetouchFrames-1, 0)
	w.clock += length
	w.endBatch()
}

// runEntity runs an entity's physics and think for one frame, by its move type.
func (w *World) runEntity(e *Entity) {
	switch {
	case e.IsPlayer():
		w.physicsPlayer(e)
	case e.MoveType == MovePush:
		w.physicsPusher(e)
	case e.MoveType == MoveStep:
		w.physicsStep(e)
		w.runThink(e)
		w.checkWaterTransition(e)
	case e.isTossed():
		w.runThink(e)
		if !w.isDebris(e) {
			w.physicsToss(e)
		}
	case e.MoveType == MoveNoClip:
		w.runThink(e)
		w.physicsNoClip(e)
	case e.MoveType == MoveNone:
		w.runThink(e)
	default:
		w.refuseMoveType(e)
	}
}

// refuseMoveType deals with an entity whose move type the engine lacks, or has only for another kind of entity.
func (w *World) refuseMoveType(e *Entity) {
	w.Crash(e, fmt.Sprintf("has the movetype %d", e.MoveType))
	w.SetKind(e, MoveNone, e.Solid)
}

// isIdle reports whether an entity's turns would be empty until it is next
// scheduled or linked. Most entities are idle, and get no turn.
func (w *World) isIdle(e *Entity) bool {
	switch {
	case e.Gone:
		return true
	case e.MoveType == MovePush:
		return e.NextThink <= e.LocalTime
	}
	return e.NextThink <= 0 && !e.IsPlayer() && w.needsNoPhysics(e)
}

// needsNoPhysics reports whether an entity that is neither a pusher nor the player has only its think to do.
func (w *World) needsNoPhysics(e *Entity) bool {
	switch {
	case w.isExact && e.MoveType == MoveStep && e.liquidTests < settlingTests:
		return false
	case e.MoveType == MoveNoClip:
		return e.Velocity == geom.Vec{} && e.AVelocity == geom.Vec{}
	}
	return e.OnGround() || e.MoveType == MoveNone || e.IsFloating()
}

// IsAtRest reports whether nothing moves or is pending. The think of a monster that stands, with no GoalEntity, does
// not count, since such a monster thinks for ever.
func (w *World) IsAtRest() bool {
	if w.IsPlaying() && (!w.Player().OnGround() && w.Gravity != 0 || w.Client.WaterLevel > 0) {
		return false
	}
	for ref := w.nextActive(Player); ref < w.slots; ref = w.nextActive(ref) {
		if e := w.At(ref); !w.isIdle(e) && (!e.IsMonster() || e.GoalEntity != Worldspawn || e.isFallingMonster()) {
			return false
		}
	}
	return w.RetouchFrames == 0 && w.sleeping.after(Worldspawn) == noRef
}

// Wake gives an entity its turn in each frame, until it is idle again. A game calls it when it has itself set a field
// that may end the entity's rest.
func (w *World) Wake(e *Entity) { w.active.add(e.Ref) }

// nextActive returns the next slot that has something to do, or a slot that is past the end.
func (w *World) nextActive(after Ref) Ref {
	if w.RetouchFrames > 0 {
		return after + 1
	}
	return w.active.after(after)
}

// runThink lets an entity that is no pusher think, if that is due within the frame.
func (w *World) runThink(e *Entity) {
	if due := float64(e.NextThink); due > 0 && due <= w.clock+w.FrameLength {
		w.Now = max(due, w.clock)
		w.callThink(e)
		w.Now = w.clock
	}
}

// callThink clears an entity's NextThink, and calls the game's Think.
func (w *World) callThink(e *Entity) {
	e.NextThink = 0
	w.game.Think(e)
}

// ScheduleThink sets an entity's NextThink to some seconds from now, by the clock that the entity goes by.
func (w *World) ScheduleThink(e *Entity, after float64) {
	now := float32(w.Now)
	if e.MoveType == MovePush {
		now = e.LocalTime
	}
	e.NextThink = now + float32(after)
	w.Wake(e)
}
