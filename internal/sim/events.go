package sim

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

const (
	// maxEvents bounds those of one tick or action.
	maxEvents = 500_000
	// manyEvents is how many are worth a spill.
	manyEvents = 4096
)

// cause is an event whose effects are under way.
type cause struct {
	kind    record.EventKind
	e, doer *Entity
	fill    func(*record.Event)
}

// Emit records an event about an entity, and returns it for its other fields to
// be filled in at once.
func (w *World) Emit(e *Entity, kind record.EventKind) *record.Event {
	if w.emitted >= maxEvents && w.err == nil {
		w.Fail(e, "%s is one of too many things that happen at once: over the limit of %d events in one tick", e, maxEvents)
	}
	if w.silent || w.err != nil {
		return &record.Event{}
	}
	for ; w.told < len(w.causes); w.told++ {
		c := w.causes[w.told]
		if event := w.record(c.e, c.kind); c.doer != nil {
			event.By = c.doer.Who()
		} else if c.fill != nil {
			c.fill(event)
		}
	}
	return w.record(e, kind)
}

func (w *World) record(e *Entity, kind record.EventKind) *record.Event {
	event := w.Event(e, kind)
	event.Depth = w.told
	w.emitted = w.emitted + 1
	return w.keep(&event)
}

func (w *World) keep(event *record.Event) *record.Event {
	// Those of a logic's loop, or of a chain that is too deep, may yet be taken back.
	if len(w.events) >= manyEvents && w.Spill != nil && w.Logic == nil && (w.stack.culprit == nil || w.KeepGoing) {
		w.Stop(w.Spill())
	}
	if len(w.events) == cap(w.events) {
		// Smaller steps would leave much more garbage.
		w.events = slices.Grow(w.events, len(w.events))
	}
	w.events = append(w.events, *event)
	return &w.events[len(w.events)-1]
}

// Begin is Emit for a cause: all that is emitted until End is its effect.
func (w *World) Begin(e *Entity, kind record.EventKind) *record.Event {
	event := w.Emit(e, kind)
	w.causes = append(w.causes, cause{})
	w.told = len(w.causes)
	return event
}

// BeginIfNeeded is Begin for what happens too often to be worth telling, unless
// it has an effect. The doer may be nil.
func (w *World) BeginIfNeeded(e *Entity, kind record.EventKind, doer *Entity) {
	w.causes = append(w.causes, cause{kind: kind, e: e, doer: doer})
}

// BeginFilledIfNeeded is BeginIfNeeded for a cause with other fields.
func (w *World) BeginFilledIfNeeded(e *Entity, kind record.EventKind, fill func(*record.Event)) {
	w.causes = append(w.causes, cause{kind: kind, e: e, fill: fill})
}

// Retract takes back the events of the present tick or action, but for its first few.
func (w *World) Retract(keep int) {
	w.events = w.events[:min(max(len(w.events)-w.emitted, 0)+keep, len(w.events))]
}

// Emitted returns how many events and warnings the present tick or action has had.
func (w *World) Emitted() int { return w.emitted }

// End ends the effects of the latest cause.
func (w *World) End() {
	w.causes = w.causes[:len(w.causes)-1]
	w.told = min(w.told, len(w.causes))
}

// Event returns an event about an entity, at this time, and does not record it.
func (w *World) Event(e *Entity, kind record.EventKind) record.Event {
	event := record.Event{File: w.Map.File, T: Seconds(w.ticks), Event: kind, ID: *e.Who(), Classname: e.Class}
	if e.Source != nil {
		event.Classname, event.Line, event.Name = e.Source.Class(), e.Source.Line, e.Source.Value("targetname")
	}
	return event
}

// State returns an entity's state event, and does not record it.
func (w *World) State(e *Entity) record.Event {
	event := w.Event(e, record.EventState)
	event.Origin = Point(e.Origin)
	w.game.State(w, e, &event)
	return event
}

// Seconds returns a number of ticks as events show it.
func Seconds(ticks int) float64 { return Round(float64(ticks) / TicksPerSecond) }

// Who returns the id by which events know the entity.
func (e *Entity) Who() *record.EntityRef {
	if e.Source == nil {
		return new(record.Player)
	}
	return new(record.EntityRef(e.Source.ID))
}

// Round returns a number as events show it: to three places.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 turns -0 into 0

// Point returns a position as events show it.
func Point(p geom.Vec) *geom.Vec { return &geom.Vec{Round(p[0]), Round(p[1]), Round(p[2])} }

// Take returns the events and warnings since it was last called.
func (w *World) Take() (events []record.Event, warnings []error) {
	events = w.events
	warnings = w.warnings
	w.events = nil
	w.warnings = nil
	return events, warnings
}
