package sim

import "mappipe/internal/geom"

// The clock's rate in play.
const (
	TicksPerSecond = 72
	TickLength     = 1.0 / TicksPerSecond
)

// Tick runs one tick. After an error the world does nothing more.
func (w *World) Tick() error {
	err := w.frame(TickLength)
	w.ticks++
	return err
}

// frame gives each entity its turn in slot order. So an effect on a later slot
// shows in the same frame, and one on an earlier slot in the next.
func (w *World) frame(length float64) error {
	for ref := Player; ref < w.slots() && w.err == nil; ref++ {
		switch e := w.At(ref); {
		case e.Gone:
		case e.NextThink <= 0:
		case e.Pusher:
			w.push(e, length)
		case float64(e.NextThink) <= w.clock+length:
			w.Now = max(float64(e.NextThink), w.clock)
			w.think(e)
			w.Now = w.clock
		}
		if ref == Player {
			w.touchTriggers(w.Player())
		}
	}
	w.clock += length
	return w.settle()
}

func (w *World) think(e *Entity) {
	e.NextThink = 0
	e.Think(w, e)
}

// push moves a pusher and runs its clock, but only up to its due time: the rest
// of that frame is lost. A due time that has passed, as after a negative wait,
// never comes.
func (w *World) push(e *Entity, length float64) {
	if e.NextThink <= e.Clock {
		return
	}
	step := min(float32(length), e.NextThink-e.Clock)
	for k, speed := range e.Velocity {
		// The conversion keeps the compiler from fusing this, which would round
		// differently on some processors.
		e.Origin[k] += float64(speed * float64(step))
	}
	if e.Clock += step; e.NextThink <= e.Clock {
		w.think(e)
	}
}

// Schedule makes think the entity's one pending action, due after a while.
func (w *World) Schedule(e *Entity, after float64, think Action) {
	now := float32(w.Now)
	if e.Pusher {
		now = e.Clock
	}
	e.NextThink, e.Think = now+float32(after), think
}

// touchReach is the widest gap across which a body touches a trigger.
const touchReach = 2

func (w *World) touchTriggers(body *Entity) {
	if body.Gone || !body.Body || body.Health <= 0 {
		return
	}
	reach := body.Bounds().Grown(geom.Vec{touchReach, touchReach, touchReach})
	for ref := firstOrdinary; ref < w.slots(); ref++ {
		if e := w.At(ref); e.Trigger && e.Touch != nil && e.Bounds().Touches(reach) {
			e.Touch(w, e, body)
		}
	}
}
