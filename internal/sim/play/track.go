package play

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

const (
	// maxTrackError is how far, in map units, a replay may be from the run.
	maxTrackError = 0.25
	// maxGlideDistance is the distance in one tick above which a move is shown as a jump, and not as a glide.
	maxGlideDistance = 64
)

// tracker writes track events. Each gives an entity's origin and velocity at a tick, from which a reader extrapolates.
// The next event comes when that would go wrong.
type tracker struct {
	ticks    int // at the last update
	tracks   []track
	hasBegun bool
}

// track is what a reader knows of the entity in one slot.
type track struct {
	entity           sim.Handle
	ticks            int // the tick of the last event
	origin, velocity geom.Vec
	angles           geom.Vec
	lastOrigin       geom.Vec // at the last update
	known            bool
}

// update looks at the world after a tick or a command, and emits the track events for what has changed.
func (t *tracker) update(w *sim.World, emit func(record.Event) error) (err error) {
	// An entity that has glided through the tick gets an event at the tick's start, which so comes before the events at
	// the tick's end.
	var later []*sim.Entity
	for e := range w.TakeDirty() {
		if e.Helper {
			continue
		}
		for int(e.Ref) >= len(t.tracks) {
			t.tracks = append(t.tracks, track{})
		}
		tr := &t.tracks[e.Ref]
		tr.known = tr.known && tr.entity == e.Handle()
		step := e.Origin.Sub(tr.lastOrigin)
		switch {
		case e.Spent && (!tr.known || tr.velocity == geom.Vec{}),
			!e.Spent && tr.known && tr.isAccurate(e, anglesOf(w, e), w.Ticks(), t.ticks):
		case !tr.known || e.Spent || w.Ticks() == t.ticks || step.Len() > maxGlideDistance || isStepping(e):
			later = append(later, e)
		default:
			err = cmp.Or(err, emit(tr.restart(w, e, t.ticks, tr.lastOrigin, step.Mul(sim.TicksPerSecond))))
		}
		tr.entity = e.Handle()
		tr.lastOrigin = e.Origin
		tr.known = !e.Spent
		if tr.known && (tr.velocity != geom.Vec{} || tr.origin != e.Origin) {
			// The entity's coming to rest needs an event too.
			w.MarkDirty(e)
		}
	}
	t.ticks = w.Ticks()
	for _, e := range later {
		err = cmp.Or(err, emit(t.tracks[e.Ref].restart(w, e, t.ticks, e.Origin, geom.Vec{})))
		// What a mod has hidden while the level loaded has had no event.
		if !t.hasBegun && w.Inspect().Changes(e).IsAbsent {
			err = cmp.Or(err, emit(w.NewEvent(e, record.EventHide)))
		}
	}
	t.hasBegun = true
	return err
}

// anglesOf returns the angles that an entity's track has. Those of the player are the view's.
func anglesOf(w *sim.World, e *sim.Entity) geom.Vec {
	if e.IsPlayer() {
		return *w.View()
	}
	return e.Angles
}

// isStepping reports whether an entity is a monster on patrol, which moves in steps and not by a velocity.
func isStepping(e *sim.Entity) bool {
	return e.GoalEntity != sim.Worldspawn && (e.OnGround() || e.IsFloating())
}

// isAccurate reports whether a reader would be right about an entity now. The reader must not have the entity creep on
// when it has come to rest.
func (tr *track) isAccurate(e *sim.Entity, angles geom.Vec, ticks, lastUpdate int) bool {
	switch {
	case angles != tr.angles:
		return false
	case e.Origin == tr.lastOrigin && ticks == lastUpdate:
		return true
	case e.Origin == tr.lastOrigin:
		return tr.velocity == geom.Vec{} && tr.origin == e.Origin
	}
	extrapolated := tr.origin.Add(tr.velocity.Mul(float64(ticks-tr.ticks) * sim.TickLength))
	return extrapolated.Sub(e.Origin).Len() <= maxTrackError
}

// restart starts the track afresh from an origin and a velocity at a tick, and returns the event for that.
func (tr *track) restart(w *sim.World, e *sim.Entity, ticks int, origin, velocity geom.Vec) record.Event {
	tr.ticks = ticks
	tr.origin = origin
	tr.velocity = *sim.RoundVec(velocity)
	tr.angles = anglesOf(w, e)
	event := w.NewEvent(e, record.EventTrack)
	event.T = sim.Seconds(ticks)
	event.Origin = sim.RoundVec(origin.Sub(w.PivotOf(e)))
	if tr.velocity != (geom.Vec{}) {
		event.Velocity = sim.RoundVec(velocity)
	}
	if e.IsPlayer() || e.IsMonster() {
		event.Yaw = new(sim.Round(tr.angles[1]))
	}
	if e.IsPlayer() {
		event.Pitch = new(sim.Round(tr.angles[0]))
	}
	return event
}
