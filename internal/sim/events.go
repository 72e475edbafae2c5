package sim

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

const (
	// maxEvents bounds the events and warnings of one batch.
	maxEvents = 500_000
	// flushThreshold is how many pending events are worth a call of [World.Flush].
	flushThreshold = 4096
)

// cause is an event whose effects are under way.
type cause struct {
	kind  record.EventKind
	e, by *Entity
	fill  func(*record.Event)
}

// Emit records an event about an entity, and returns it for its other fields to
// be filled in at once.
func (w *World) Emit(e *Entity, kind record.EventKind) *record.Event {
	if w.emitted >= maxEvents && w.err == nil {
		w.Fail(e, "%s is one of too many things that happen at once: over the limit of %d events in one tick", e, maxEvents)
	}
	if w.loading || w.err != nil {
		return &record.Event{}
	}
	for ; w.emittedCauses < len(w.causes); w.emittedCauses++ {
		c := w.causes[w.emittedCauses]
		if event := w.recordEvent(c.e, c.kind); c.by != nil {
			event.By = c.by.Who()
		} else if c.fill != nil {
			c.fill(event)
		}
	}
	return w.recordEvent(e, kind)
}

// recordEvent adds an event to the pending events, nested under the causes that have been emitted.
func (w *World) recordEvent(e *Entity, kind record.EventKind) *record.Event {
	event := w.NewEvent(e, kind)
	event.Depth = w.emittedCauses
	w.emitted++
	return w.appendEvent(&event)
}

// appendEvent copies an event to the end of the pending events, and returns the copy. It flushes them first if there
// are many.
func (w *World) appendEvent(event *record.Event) *record.Event {
	if len(w.events) >= flushThreshold && w.Flush != nil && !w.HoldEvents {
		w.Stop(w.Flush())
	}
	w.events = limit.Append(w.events, *event)
	return &w.events[len(w.events)-1]
}

// BeginCause is [World.Emit] for a cause: all that is emitted until [World.EndCause] is its effect.
func (w *World) BeginCause(e *Entity, kind record.EventKind) *record.Event {
	event := w.Emit(e, kind)
	w.causes = append(w.causes, cause{})
	w.emittedCauses = len(w.causes)
	return event
}

// BeginLazyCause is [World.BeginCause] for what happens too often to be worth an event of its own: its event is emitted
// only if it has an effect. The entity by may be nil.
func (w *World) BeginLazyCause(e *Entity, kind record.EventKind, by *Entity) {
	w.causes = append(w.causes, cause{kind: kind, e: e, by: by})
}

// BeginLazyCauseWith is [World.BeginLazyCause] for a cause whose other fields a function fills in.
func (w *World) BeginLazyCauseWith(e *Entity, kind record.EventKind, fill func(*record.Event)) {
	w.causes = append(w.causes, cause{kind: kind, e: e, fill: fill})
}

// PendingEvents returns how many events have not been taken.
func (w *World) PendingEvents() int { return len(w.events) }

// TruncateEvents takes back the pending events but for the first few. See [World.HoldEvents].
func (w *World) TruncateEvents(keep int) { w.events = w.events[:min(keep, len(w.events))] }

// Emitted returns how many events and warnings the present batch has had.
func (w *World) Emitted() int { return w.emitted }

// EndCause ends the effects of the latest cause.
func (w *World) EndCause() {
	w.causes = w.causes[:len(w.causes)-1]
	w.emittedCauses = min(w.emittedCauses, len(w.causes))
}

// NewEvent returns an event about an entity, at this time, and does not record it.
func (w *World) NewEvent(e *Entity, kind record.EventKind) record.Event {
	event := record.Event{T: Seconds(w.ticks), Event: kind, Classname: e.ClassName}
	w.setSubject(&event, e.Source)
	return event
}

// setSubject fills in whom an event is about, by the entity's Source.
func (w *World) setSubject(event *record.Event, source *level.Entity) {
	event.File = w.Map.File
	event.ID = *WhoOf(source)
	if source != nil {
		event.Classname = source.Class()
		event.Line = source.Line
		event.Name = source.Value("targetname")
	}
}

// Record adds an event for a game that works out causes by itself. The event is about the entity of a Source, which
// may be gone, and has the time at which the present tick ends.
func (w *World) Record(source *level.Entity, event *record.Event, depth int) {
	event = w.appendEvent(event)
	event.T = Seconds(w.CurrentTick())
	event.Depth = depth
	event.Classname = w.Player().ClassName
	w.setSubject(event, source)
}

// StateEvent returns an entity's state event, and does not record it.
func (w *World) StateEvent(e *Entity) record.Event {
	event := w.NewEvent(e, record.EventState)
	event.Origin = RoundVec(e.Origin)
	w.game.State(e, &event)
	return event
}

// Seconds returns a number of ticks in seconds, as events show a time.
func Seconds(ticks int) float64 { return Round(float64(ticks) / TicksPerSecond) }

// Who returns the id by which events know the entity.
func (e *Entity) Who() *record.EntityRef { return WhoOf(e.Source) }

// WhoOf is [Entity.Who] for an entity's Source.
func WhoOf(source *level.Entity) *record.EntityRef {
	if source == nil {
		return new(record.Player)
	}
	return new(record.EntityRef(source.ID))
}

// Round returns a number as events show it: to three decimal places.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 turns -0 into 0

// RoundVec returns a position as events show it.
func RoundVec(p geom.Vec) *geom.Vec { return &geom.Vec{Round(p[0]), Round(p[1]), Round(p[2])} }

// TakeEvents returns the events and warnings since it was last called.
func (w *World) TakeEvents() (events []record.Event, warnings []error) {
	events = w.events
	warnings = w.warnings
	w.events = nil
	w.warnings = nil
	return events, warnings
}
