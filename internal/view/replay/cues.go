package replay

import (
	"maps"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/scene"
)

// This file tells a run as changes, for a reader that knows nothing of classes.

// Track says how a body moves from a time on.
type Track struct {
	T        float64  `json:"t"`
	Body     int      `json:"body"`
	Offset   geom.Vec `json:"offset"`
	Velocity geom.Vec `json:"velocity,omitzero"`
	// Angles are its yaw and pitch, if it turns.
	Angles *[2]float64 `json:"angles,omitzero"`
}

// Look says how a body is shown from a time on.
type Look struct {
	T           float64 `json:"t"`
	Body        int     `json:"body"`
	IsGone      bool    `json:"gone,omitzero"`
	IsAlternate bool    `json:"alternate,omitzero"`
}

// Switch is the light of a body being turned on or off.
type Switch struct {
	T    float64 `json:"t"`
	Body int     `json:"body"`
	On   bool    `json:"on"`
}

// Flash is a [Signal] between bodies, of which either may be -1.
type Flash struct {
	T    float64 `json:"t"`
	Kind string  `json:"kind"`
	From int     `json:"from"`
	To   int     `json:"to"`
}

// Cues are the changes in a stretch of a run. Those of one body are in order, and so are all switches and flashes.
type Cues struct {
	Tracks   []Track  `json:"tracks"`
	Looks    []Look   `json:"looks"`
	Switches []Switch `json:"switches"`
	Flashes  []Flash  `json:"flashes"`
}

// Teller follows one run, which may come in stretches.
type Teller struct {
	scene *scene.Scene
	poses map[*scene.Body]*scene.Pose
}

// NewTeller returns one that is at the start of a run.
func NewTeller(s *scene.Scene) *Teller {
	return &Teller{scene: s, poses: map[*scene.Body]*scene.Pose{}}
}

// Index returns that of the body with an id, or -1.
func (t *Teller) Index(id record.EntityRef) int {
	if b := t.scene.WithID(int(id)); b != nil {
		return b.Index
	}
	return -1
}

// Tell returns the cues of the next stretch. They give what [Run.At] gives.
func (t *Teller) Tell(r *Run) (cues Cues) {
	for _, id := range slices.Sorted(maps.Keys(r.lives)) {
		if b := t.scene.WithID(int(id)); b != nil {
			t.tellLife(b, r.lives[id], &cues)
		}
	}
	for _, e := range r.switches {
		if body := t.Index(e.id); body >= 0 {
			cues.Switches = append(cues.Switches, Switch{e.t, body, e.on})
		}
	}
	for _, s := range r.signals {
		cues.Flashes = append(cues.Flashes, Flash{s.T, string(s.Kind), t.Index(s.From), t.Index(s.To)})
	}
	return cues
}

func (t *Teller) tellLife(b *scene.Body, l *life, cues *Cues) {
	pose := t.poses[b]
	if pose == nil {
		pose = &scene.Pose{IsGone: len(l.tracks) > 0 && startsUnseen(b)}
		t.poses[b] = pose
		if pose.IsGone {
			cues.Looks = append(cues.Looks, Look{Body: b.Index, IsGone: true})
		}
	}
	for _, e := range l.tracks {
		track := Track{T: e.t, Body: b.Index, Offset: e.origin.Sub(b.Origin), Velocity: e.velocity}
		if e.turns {
			track.Angles = &[2]float64{e.yaw, e.pitch}
		}
		cues.Tracks = append(cues.Tracks, track)
	}
	for _, e := range l.changes {
		before := *pose
		e.apply(b, pose)
		if *pose != before {
			cues.Looks = append(cues.Looks, Look{e.t, b.Index, pose.IsGone, pose.IsAlternate})
		}
	}
}
