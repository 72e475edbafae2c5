package sim

import (
	"math"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/stream"
)

// Emit records an event about an entity, and returns it for its other fields to
// be filled in at once.
func (w *World) Emit(e *Entity, kind string) *stream.Event {
	if w.silent || w.err != nil {
		return &stream.Event{}
	}
	event := stream.Event{File: w.Map.File, T: Round(float64(w.ticks) / TicksPerSecond), Event: kind, ID: *e.Who(), Classname: e.Class}
	if e.Source != nil {
		event.Classname, event.Line = e.Source.Class(), e.Source.Line
	}
	w.events = append(w.events, event)
	return &w.events[len(w.events)-1]
}

// Who returns the id by which events know the entity.
func (e *Entity) Who() *stream.Who {
	if e.Source == nil {
		return new(stream.Player)
	}
	return new(stream.Who(e.Source.ID))
}

// Round returns a number as events show it: to three places.
func Round(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 turns -0 into 0

// Point returns a position as events show it.
func Point(p geom.Vec) *geom.Vec { return &geom.Vec{Round(p[0]), Round(p[1]), Round(p[2])} }

// Take returns the events and warnings since it was last called.
func (w *World) Take() (events []stream.Event, warnings []error) {
	events, warnings = w.events, w.warnings
	w.events, w.warnings = nil, nil
	return events, warnings
}

// Warn notes something about an entity that does not stop the level.
func (w *World) Warn(e *Entity, format string, args ...any) {
	w.warnings = append(w.warnings, w.fault(e, format, args...))
}

// Crash stops the level where the real game would quit, unless it is to keep
// going. What completes a sentence that begins with the entity.
func (w *World) Crash(e *Entity, what string) {
	if w.KeepGoing {
		w.Warn(e, "%s %s, which would crash the game", e, what)
		return
	}
	w.fail(e, "%s %s, which would crash the game; --keep-going runs on regardless", e, what)
}

func (w *World) fail(e *Entity, format string, args ...any) {
	if w.err == nil {
		w.err = w.fault(e, format, args...)
	}
}

func (w *World) fault(e *Entity, format string, args ...any) error {
	line := 0
	if e.Source != nil {
		line = e.Source.Line
	}
	return diag.Errorf(w.Map.Pos(line), format, args...)
}
