package mesh

import (
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/leak"
)

// This file decides which parts of which faces cannot be seen.

const (
	// flush is how near, in map units, two faces count as on one plane.
	flush = leak.Crack
	// parallel is the cosine from which two faces may be.
	parallel = 0.9999
)

// The work that a map may take, counted in corners looked at. Real levels need under 1,000 for each face.
const (
	baseWork    = 50_000_000
	workPerFace = 4_000
)

// burial is the work of [bury].
type burial struct {
	cutter
	hiders []hider
	// crowded holds the brushes that touch too many, and uncut those for which no work was left.
	crowded, uncut []*brush

	obstacles []obstacle
	planes    []geom.Plane
}

// bury cuts each face down to what can be seen of it. It tells warn where that is not exact.
func bury(m *level.Map, bodies []*body, warn func(error)) {
	// Only what the game moves equally far from where it was drawn can meet.
	var shifts []geom.Vec
	groups := map[geom.Vec][]*body{}
	w := burial{cutter: cutter{work: baseWork}}
	for _, b := range bodies {
		groups[b.Shift] = append(groups[b.Shift], b)
		if len(groups[b.Shift]) == 1 {
			shifts = append(shifts, b.Shift)
		}
		for _, brush := range b.brushes {
			w.work += workPerFace * len(brush.faces)
		}
		for _, c := range b.curves {
			w.work += workPerFace * len(c.Vertices)
		}
	}
	for _, shift := range shifts {
		w.bury(groups[shift], m.Game)
	}
	tell := func(brushes []*brush, limit string) {
		if len(brushes) > 0 {
			const message = "too many brushes overlap here, so %s may keep faces that are hidden; the limit is %s"
			warn(diag.Errorf(m.BrushPos(brushes[0].body.Entity, brushes[0].Index), message, diag.Count(len(brushes), "brush", "brushes"), limit))
		}
	}
	tell(w.crowded, fmt.Sprintf("%d neighbours for each brush, and %d more in all", fewNeighbours, crowdPairs))
	tell(w.uncut, fmt.Sprintf("%d steps of cutting for each face, and %d more in all", workPerFace, baseWork))
}

func (w *burial) bury(bodies []*body, game level.Game) {
	w.hiders = w.hiders[:0]
	for _, body := range bodies {
		for _, b := range body.brushes {
			b.wind()
			h := newHider(b, game, len(w.hiders))
			if h.isShell || slices.ContainsFunc(b.faces, func(f face) bool { return f.isDrawn }) {
				w.hiders = append(w.hiders, h)
			}
		}
	}
	index := introduce(w.hiders)
	w.openGaps()
	for i := range w.hiders {
		h := &w.hiders[i]
		h.eachFace(func(s side) { s.pieces = w.uncovered(s, w.hiddenBy) })
		if h.isCrowded {
			w.crowded = append(w.crowded, h.brush)
		} else if w.work < 0 {
			w.uncut = append(w.uncut, h.brush)
		}
	}
	w.separate()
	for _, body := range bodies {
		body.dropTwins()
		for i := range body.curves {
			if c := &body.curves[i]; c.brush == nil && c.isDrawn {
				w.drape(body, c, index)
			}
		}
	}
}

var slack = geom.Vec{flush, flush, flush}

// eachFace calls do for those of a brush's faces that have something left.
func (h *hider) eachFace(do func(side)) {
	for i := range h.faces {
		if len(h.faces[i].pieces) > 0 {
			do(side{&h.faces[i], h})
		}
	}
}

// openGaps finds the brushes into which one can look. Each may uncover the gaps of its neighbours.
func (w *burial) openGaps() {
	var doubtful []*hider
	for i := range w.hiders {
		doubtful = append(doubtful, &w.hiders[i])
	}
	covers := func(s side, other *hider) (obstacle, bool) {
		return w.within(s, other, other.isOpaque || other.isShell, func(flush side) bool { return flush.isDrawn && other.isOpaque })
	}
	for len(doubtful) > 0 {
		h := doubtful[len(doubtful)-1]
		doubtful = doubtful[:len(doubtful)-1]
		if !h.isOpaque || len(h.gaps) == 0 {
			continue
		}
		if slices.ContainsFunc(h.gaps, func(gap *face) bool { return len(w.uncovered(side{gap, h}, covers)) > 0 }) {
			h.isOpaque = false
			doubtful = append(doubtful, h.near...)
		}
	}
}
