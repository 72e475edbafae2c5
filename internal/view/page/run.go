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

// RunChunk is a whole run of the simulator, or the latest part of a live run, in the form that the page reads.
type RunChunk struct {
	End    float64     `json:"end"`
	Cues   replay.Cues `json:"cues"`
	Events []Event     `json:"events"`
}

// Event is a row of the page's list of events.
type Event struct {
	T     float64 `json:"t"`
	Kind  string  `json:"kind"`
	Body  int     `json:"body"`
	Depth int     `json:"depth,omitzero"`
	Text  string  `json:"text"`
	// Message is the text that the event puts on the screen, and Spark is where a shot hits.
	Message string    `json:"message,omitzero"`
	Spark   *geom.Vec `json:"spark,omitzero"`
}

// RunEncoder turns one run into chunks for the page.
type RunEncoder struct {
	scene    *scene.Scene
	mode     classes.Modes
	cues     *replay.CueBuilder
	hasBegun bool
}

// NewRunEncoder returns an encoder for a run of a scene in a game mode.
func NewRunEncoder(s *scene.Scene, mode classes.Modes) *RunEncoder {
	return &RunEncoder{scene: s, mode: mode, cues: replay.NewCueBuilder(s)}
}

// Encode returns the chunk for the next part of the run. The first chunk also hides the bodies that the game mode has
// but the run lacks.
func (enc *RunEncoder) Encode(r *replay.Run) RunChunk {
	chunk := RunChunk{End: r.End, Cues: enc.cues.Build(r)}
	var absent []replay.Appearance
	for i := 0; i < len(enc.scene.Bodies) && !enc.hasBegun; i++ {
		b := enc.scene.Bodies[i]
		has, isKnown := r.Includes(b.Entity)
		if isKnown && !has && !b.IsWorldGeometry() && classes.ModesOf(enc.scene.Map.Game, b.Entity)&enc.mode != 0 {
			absent = append(absent, replay.Appearance{Body: i, IsGone: true})
		}
	}
	chunk.Cues.Appearances = append(absent, chunk.Cues.Appearances...)
	enc.hasBegun = true
	for _, rec := range r.Records {
		var e record.Event
		if !rec.Decode(&e) {
			continue
		}
		packed := Event{
			T:     e.T,
			Kind:  string(e.Event),
			Body:  enc.cues.BodyIndex(e.ID),
			Depth: e.Depth,
			Text:  play.Sentence(&e),
		}
		switch {
		case e.Event == record.EventMessage && e.Text != nil:
			packed.Message = overlay.PlainText(*e.Text)
		case e.Event == record.EventShoot:
			packed.Spark = e.To
		case e.Event == record.EventImpact:
			packed.Spark = e.Origin
		}
		chunk.Events = append(chunk.Events, packed)
	}
	slices.SortStableFunc(chunk.Events, func(a, b Event) int { return cmp.Compare(a.T, b.T) })
	return chunk
}

// inferMode returns the game mode that agrees best with the entities that take part in the source's run. The source's
// own mode wins a tie.
func inferMode(source Source) classes.Modes {
	mismatches := map[classes.Modes]int{}
	for _, b := range source.Scene.Bodies {
		has, isKnown := source.Run.Includes(b.Entity)
		for mode := range classes.AllModes.Each() {
			if isKnown && has != (classes.ModesOf(source.Scene.Map.Game, b.Entity)&mode != 0) {
				mismatches[mode]++
			}
		}
	}
	best := source.Mode
	for mode := range classes.AllModes.Each() {
		if mismatches[mode] < mismatches[best] {
			best = mode
		}
	}
	return best
}
