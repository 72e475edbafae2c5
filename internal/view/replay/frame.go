package replay

import (
	"slices"
	"sort"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
)

// timeTolerance is how many seconds an event's rounded time may be after the tick that it stands for.
const timeTolerance = 0.00051

// eventsUntil returns the events that have happened by a time.
func eventsUntil(events []event, t float64) []event {
	return events[:sort.Search(len(events), func(i int) bool { return events[i].t > t+timeTolerance })]
}

func (r *Run) tracksOf(id record.EntityRef) []event {
	if l := r.timelines[id]; l != nil {
		return l.tracks
	}
	return nil
}

// HasPlayer reports whether the run tracks the player, in which case it tracks all other entities too.
func (r *Run) HasPlayer() bool { return len(r.tracksOf(record.Player)) > 0 }

// Includes reports whether an entity took part in the run, and whether the run's events settle that. If they do, the
// answer holds whatever the skill.
func (r *Run) Includes(e *level.Entity) (has, isKnown bool) {
	if len(r.tracksOf(record.EntityRef(e.ID))) > 0 {
		return true, true
	}
	// The game removes many classes as soon as it has spawned them, but never a visible entity of these kinds.
	family := classes.FamilyOf(e)
	standsOnFloor := family.StandsOnFloor() && family != classes.Starts
	isBrushEntity := e.HasGeometry() && e.Class() != "func_illusionary"
	return false, r.HasPlayer() && (standsOnFloor || isBrushEntity)
}

// FrameAt returns the state of a scene at some seconds into the run. After the run's end nothing moves.
func (r *Run) FrameAt(s *scene.Scene, t float64) *scene.Frame {
	frame := s.AtRest()
	frame.Time = t
	frame.IsTimed = true
	t = min(t, r.End)
	for _, b := range s.Bodies {
		l := r.timelines[record.EntityRef(b.ID)]
		pose := &frame.Poses[b.Index]
		if l == nil || s.BodyByID(b.ID) != b {
			continue
		}
		if tracks := eventsUntil(l.tracks, t); len(tracks) > 0 {
			track := &tracks[len(tracks)-1]
			pose.Offset = track.extrapolate(t).Sub(b.Origin)
			pose.IsGone = startsHidden(b)
			if track.hasAngles {
				pose.Yaw = track.yaw
				pose.Pitch = track.pitch
			}
		}
		for _, change := range eventsUntil(l.changes, t) {
			change.apply(b, pose)
		}
	}
	for _, e := range eventsUntil(r.switches, t) {
		if light := s.BodyByID(int(e.id)); light != nil {
			frame.Switches = append(frame.Switches, scene.LightSwitch{Light: light.Entity, On: e.on})
		}
	}
	return frame
}

// startsHidden reports whether a body shows only once it is woken.
func startsHidden(b *scene.Body) bool { return b.Class() == "monster_boss" }

// extrapolate returns the position at a time of an entity that keeps the velocity of a track event.
func (e *event) extrapolate(t float64) geom.Vec { return e.origin.Add(e.velocity.Mul(max(t-e.t, 0))) }

// apply changes a body's pose as the event does.
func (e *event) apply(b *scene.Body, pose *scene.Pose) {
	isButton := b.Family == classes.Buttons
	switch e.kind {
	case record.EventRemove, record.EventPickup, record.EventHide:
		pose.IsGone = true
	case record.EventKill:
		pose.IsGone = pose.IsGone || b.Family == classes.Monsters || b.Family == classes.Explosives
	case record.EventRespawn, record.EventShow:
		pose.IsGone = false
	case record.EventWake:
		pose.IsGone = pose.IsGone && !startsHidden(b)
	case record.EventSwap:
		pose.IsAlternate = e.on
	case record.EventStop:
		pose.IsAlternate = pose.IsAlternate || isButton && e.origin != b.Origin
	case record.EventMove:
		pose.IsAlternate = pose.IsAlternate && (!isButton || e.origin != b.Origin)
	}
}

// MessageAt returns the text that is on the screen at a time, or "".
func (r *Run) MessageAt(t float64) string {
	const duration = 2 // seconds
	if shown := eventsUntil(r.messages, t); len(shown) > 0 && t-shown[len(shown)-1].t < duration {
		return shown[len(shown)-1].text
	}
	return ""
}

// Signals returns the signals in the given number of seconds up to time t.
func (r *Run) Signals(t, seconds float64) []Signal {
	after := func(t float64) int {
		return sort.Search(len(r.signals), func(i int) bool { return r.signals[i].T > t+timeTolerance })
	}
	return r.signals[after(t-seconds):after(t)]
}

// Route returns the player's path up to a time. A new leg starts wherever the player is teleported, and a leg that is
// only a vertical drop is left out.
func (r *Run) Route(t float64) (legs [][]geom.Vec) {
	const teleportDistance = 32
	tracks := eventsUntil(r.tracksOf(record.Player), t)
	for i := range tracks {
		end := min(t, r.End)
		if i+1 < len(tracks) {
			end = tracks[i+1].t
		}
		if i == 0 || tracks[i-1].extrapolate(tracks[i].t).Sub(tracks[i].origin).Len() > teleportDistance {
			legs = append(legs, []geom.Vec{tracks[i].origin})
		}
		leg := &legs[len(legs)-1]
		p := tracks[i].extrapolate(end)
		if p.Sub((*leg)[len(*leg)-1]).Len() > 1 {
			*leg = append(*leg, p)
		}
	}
	return slices.DeleteFunc(legs, func(leg []geom.Vec) bool { return geom.BoxAround(leg...).Size().Vec2().Len() < 1 })
}
