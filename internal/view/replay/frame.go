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

// timeTolerance is how much an event's time may be after the tick that it stands for.
const timeTolerance = 0.00051

// eventsUntil returns the events that have happened at a time.
func eventsUntil(events []event, t float64) []event {
	return events[:sort.Search(len(events), func(i int) bool { return events[i].t > t+timeTolerance })]
}

func (r *Run) tracksOf(id record.EntityRef) []event {
	if l := r.timelines[id]; l != nil {
		return l.tracks
	}
	return nil
}

// HasPlayer reports whether the run tells where the player is, and so where all else is.
func (r *Run) HasPlayer() bool { return len(r.tracksOf(record.Player)) > 0 }

// Includes tells whether an entity took part in the run, which settles that whatever the skill, and whether the run shows it.
func (r *Run) Includes(e *level.Entity) (has, isKnown bool) {
	if len(r.tracksOf(record.EntityRef(e.ID))) > 0 {
		return true, true
	}
	// The game drops many classes as soon as it has read them, but never these if they are to be seen.
	family := classes.FamilyOf(e)
	class := e.Class()
	return false, r.HasPlayer() && (family.StandsOnFloor() && family != classes.Starts || e.HasGeometry() && class != "func_illusionary")
}

// FrameAt returns how a scene stands at some seconds into the run. After its end nothing moves.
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
			k := &tracks[len(tracks)-1]
			pose.Offset, pose.IsGone = k.extrapolate(t).Sub(b.Origin), startsHidden(b)
			if k.hasAngles {
				pose.Yaw = k.yaw
				pose.Pitch = k.pitch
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

func (e *event) extrapolate(t float64) geom.Vec { return e.origin.Add(e.velocity.Mul(max(t-e.t, 0))) }

func (e *event) apply(b *scene.Body, pose *scene.Pose) {
	switch isButton := b.Family == classes.Buttons; e.kind {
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

// Signals returns those of some seconds up to a time.
func (r *Run) Signals(t, seconds float64) []Signal {
	after := func(t float64) int {
		return sort.Search(len(r.signals), func(i int) bool { return r.signals[i].T > t+timeTolerance })
	}
	return r.signals[after(t-seconds):after(t)]
}

// Route returns the player's way up to a time. It is broken where he is teleported, and a mere drop is no way.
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
