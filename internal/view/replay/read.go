// Package replay reconstructs the state of a level at any time of a run.
//
// The events that mapsim wrote go in. Out come frames of a scene, or cues from which a page can make the same frames.
// The package simulates nothing.
package replay

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// Run is the events of one run.
type Run struct {
	// End is the run's length in seconds.
	End float64
	// Records are the run's events, without the track events and the end event.
	Records []record.Record

	timelines map[record.EntityRef]*timeline
	switches  []event
	messages  []event
	signals   []Signal
}

// timeline is what happens to one entity, in order.
type timeline struct{ tracks, changes []event }

// event holds the parsed fields of an event record. Which are set depends on the kind.
type event struct {
	t                float64
	kind             record.EventKind
	id               record.EntityRef
	origin, velocity geom.Vec
	yaw, pitch       float64
	hasAngles, on    bool
	text             string
}

// Signal is one entity acting on another.
type Signal struct {
	T    float64
	Kind classes.LinkKind
	// From and To are [NoEntity] if the event does not name them.
	From, To record.EntityRef
}

// MaxDuration limits the length of a run, in seconds.
const MaxDuration = 1e7

// IsOutOfRange reports whether a record is an event whose time is negative or after [MaxDuration]. [Read] skips such
// events.
func IsOutOfRange(rec record.Record) bool {
	if rec.Type != "event" {
		return false
	}
	t := rec.Fields.Get("t").Number()
	return t < 0 || t > MaxDuration
}

// Read returns the last run among some records, or nil if they have no events.
func Read(records []record.Record) (r *Run) {
	hasEnded := true
	for _, rec := range records {
		if rec.Type != "event" || IsOutOfRange(rec) {
			continue
		}
		fields := rec.Fields
		t := fields.Get("t").Number()
		if hasEnded {
			r = &Run{timelines: map[record.EntityRef]*timeline{}}
		}
		e := event{
			t:    t,
			kind: record.EventKind(fields.Get("event").Text),
			id:   ParseID(fields.Get("id")),
			on:   fields.Get("on").Text == "true",
		}
		r.End = max(r.End, t)
		hasEnded = e.kind == record.EventEnd
		r.add(e, fields)
		if e.kind != record.EventTrack && !hasEnded {
			r.Records = append(r.Records, rec)
		}
	}
	if r == nil {
		return nil
	}
	sortByTime := func(events []event) {
		slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.t, b.t) })
	}
	for _, l := range r.timelines {
		sortByTime(l.tracks)
		sortByTime(l.changes)
	}
	sortByTime(r.switches)
	sortByTime(r.messages)
	slices.SortStableFunc(r.signals, func(a, b Signal) int { return cmp.Compare(a.T, b.T) })
	return r
}

func (r *Run) add(e event, fields record.Value) {
	if r.timelines[e.id] == nil {
		r.timelines[e.id] = &timeline{}
	}
	l := r.timelines[e.id]
	by := ParseID(fields.Get("by"))
	origin, placed := ParsePoint(fields.Get("origin"))
	e.origin = origin
	switch e.kind {
	case record.EventTrack:
		e.velocity, _ = ParsePoint(fields.Get("velocity"))
		e.yaw = fields.Get("yaw").Number()
		e.pitch = fields.Get("pitch").Number()
		e.hasAngles = fields.Get("yaw").Kind == record.Number
		if placed {
			l.tracks = append(l.tracks, e)
		}
	case record.EventMove:
		e.origin, _ = ParsePoint(fields.Get("to"))
		l.changes = append(l.changes, e)
	case record.EventRemove:
		l.changes = append(l.changes, e)
		r.signals = append(r.signals, Signal{e.t, classes.Kill, NoEntity, e.id})
	case record.EventStop, record.EventSwap, record.EventPickup, record.EventKill,
		record.EventRespawn, record.EventWake, record.EventHide, record.EventShow:
		l.changes = append(l.changes, e)
	case record.EventLight:
		r.switches = append(r.switches, e)
	case record.EventMessage:
		e.text = fields.Get("text").Text
		r.messages = append(r.messages, e)
	case record.EventUse, record.EventInput:
		r.signals = append(r.signals, Signal{e.t, classes.Fire, by, e.id})
	case record.EventTeleport:
		r.signals = append(r.signals, Signal{e.t, classes.Teleport, by, NoEntity})
	case record.EventArrive:
		r.signals = append(r.signals, Signal{e.t, classes.Path, ParseID(fields.Get("corner")), NoEntity})
	}
}
