package page

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim/play"
	"mappipe/internal/view/overlay"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
)

// Stretch is a run, or the latest part of one, as the page takes it.
type Stretch struct {
	End    float64     `json:"end"`
	Cues   replay.Cues `json:"cues"`
	Events []Event     `json:"events"`
}

// Event is a line of the timeline.
type Event struct {
	T     float64 `json:"t"`
	Kind  string  `json:"kind"`
	Body  int     `json:"body"`
	Depth int     `json:"depth,omitzero"`
	Text  string  `json:"text"`
	// Message is what it puts on the screen, and Spark where it strikes.
	Message string    `json:"message,omitzero"`
	Spark   *geom.Vec `json:"spark,omitzero"`
}

// Narrator tells the page of one run.
type Narrator struct {
	scene    *scene.Scene
	mode     classes.Modes
	teller   *replay.Teller
	hasBegun bool
}

// NewNarrator returns one for a run in a mode.
func NewNarrator(s *scene.Scene, mode classes.Modes) *Narrator {
	return &Narrator{scene: s, mode: mode, teller: replay.NewTeller(s)}
}

// Tell returns the next part of the run.
func (n *Narrator) Tell(r *replay.Run) Stretch {
	s := Stretch{End: r.End, Cues: n.teller.Tell(r)}
	var absent []replay.Look
	for i := 0; i < len(n.scene.Bodies) && !n.hasBegun; i++ {
		b := n.scene.Bodies[i]
		has, isKnown := r.Has(b.Entity)
		if isKnown && !has && !b.IsWall() && classes.ModesOf(n.scene.Map.Game, b.Entity)&n.mode != 0 {
			absent = append(absent, replay.Look{Body: i, IsGone: true})
		}
	}
	s.Cues.Looks = append(absent, s.Cues.Looks...)
	n.hasBegun = true
	for _, rec := range r.Records {
		var e record.Event
		if !rec.Decode(&e) {
			continue
		}
		told := Event{T: e.T, Kind: string(e.Event), Body: n.teller.Index(e.ID), Depth: e.Depth, Text: play.Sentence(&e)}
		switch {
		case e.Event == record.EventMessage && e.Text != nil:
			told.Message = overlay.PlainLetters(*e.Text)
		case e.Event == record.EventShoot:
			told.Spark = e.To
		case e.Event == record.EventImpact:
			told.Spark = e.Origin
		}
		s.Events = append(s.Events, told)
	}
	slices.SortStableFunc(s.Events, func(a, b Event) int { return cmp.Compare(a.T, b.T) })
	return s
}

// modeOf returns the mode that agrees best with who takes part in a source's run. Its own wins a tie.
func modeOf(source Source) classes.Modes {
	faults := map[classes.Modes]int{}
	for _, b := range source.Scene.Bodies {
		has, isKnown := source.Run.Has(b.Entity)
		for mode := range classes.AllModes.Each() {
			if isKnown && has != (classes.ModesOf(source.Scene.Map.Game, b.Entity)&mode != 0) {
				faults[mode]++
			}
		}
	}
	best := source.Mode
	for mode := range classes.AllModes.Each() {
		if faults[mode] < faults[best] {
			best = mode
		}
	}
	return best
}
