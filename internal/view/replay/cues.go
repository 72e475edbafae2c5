package replay

import (
	"maps"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/scene"
)

// This file turns a run into a list of changes, for a viewer that knows nothing of entity classes.

// Track says how a body moves from a time on.
type Track struct {
	T        float64  `json:"t"`
	Body     int      `json:"body"`
	Offset   geom.Vec `json:"offset"`
	Velocity geom.Vec `json:"velocity,omitzero"`
	// Angles are the body's yaw and pitch, or nil if the event has none.
	Angles *[2]float64 `json:"angles,omitzero"`
}

// Appearance says how a body is shown from a time on.
type Appearance struct {
	T           float64 `json:"t"`
	Body        int     `json:"body"`
	IsGone      bool    `json:"gone,omitzero"`
	IsAlternate bool    `json:"alternate,omitzero"`
}

// LightSwitch is the light of a body being turned on or off.
type LightSwitch struct {
	T    float64 `json:"t"`
	Body int     `json:"body"`
	On   bool    `json:"on"`
}

// Flash is a [Signal] between two bodies. From and To are the bodies' indices, and either may be -1.
type Flash struct {
	T    float64 `json:"t"`
	Kind string  `json:"kind"`
	From int     `json:"from"`
	To   int     `json:"to"`
}

// Cues are the changes in a chunk of a run. Each body's tracks and appearances are in order of time, and so are all
// switches and flashes.
type Cues struct {
	Tracks      []Track       `json:"tracks"`
	Appearances []Appearance  `json:"looks"`
	Switches    []LightSwitch `json:"switches"`
	Flashes     []Flash       `json:"flashes"`
}

// CueBuilder turns one run into cues. The run may come in chunks.
type CueBuilder struct {
	scene *scene.Scene
	poses map[*scene.Body]*scene.Pose
}

// NewCueBuilder returns a builder that is at the start of a run.
func NewCueBuilder(s *scene.Scene) *CueBuilder {
	return &CueBuilder{scene: s, poses: map[*scene.Body]*scene.Pose{}}
}

// BodyIndex returns the index of the body with an id, or -1.
func (c *CueBuilder) BodyIndex(id record.EntityRef) int {
	if b := c.scene.BodyByID(int(id)); b != nil {
		return b.Index
	}
	return -1
}

// Build returns the cues of the run's next chunk. Playing them gives the same frames as [Run.FrameAt].
func (c *CueBuilder) Build(r *Run) (cues Cues) {
	for _, id := range slices.Sorted(maps.Keys(r.timelines)) {
		if b := c.scene.BodyByID(int(id)); b != nil {
			c.addTimeline(b, r.timelines[id], &cues)
		}
	}
	for _, e := range r.switches {
		if body := c.BodyIndex(e.id); body >= 0 {
			cues.Switches = append(cues.Switches, LightSwitch{e.t, body, e.on})
		}
	}
	for _, s := range r.signals {
		cues.Flashes = append(cues.Flashes, Flash{s.T, string(s.Kind), c.BodyIndex(s.From), c.BodyIndex(s.To)})
	}
	return cues
}

func (c *CueBuilder) addTimeline(b *scene.Body, l *timeline, cues *Cues) {
	pose := c.poses[b]
	if pose == nil {
		pose = &scene.Pose{IsGone: len(l.tracks) > 0 && startsHidden(b)}
		c.poses[b] = pose
		if pose.IsGone {
			cues.Appearances = append(cues.Appearances, Appearance{Body: b.Index, IsGone: true})
		}
	}
	for _, e := range l.tracks {
		track := Track{T: e.t, Body: b.Index, Offset: e.origin.Sub(b.Origin), Velocity: e.velocity}
		if e.hasAngles {
			track.Angles = &[2]float64{e.yaw, e.pitch}
		}
		cues.Tracks = append(cues.Tracks, track)
	}
	for _, e := range l.changes {
		before := *pose
		e.apply(b, pose)
		if *pose != before {
			cues.Appearances = append(cues.Appearances, Appearance{e.t, b.Index, pose.IsGone, pose.IsAlternate})
		}
	}
}
