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
	// coplanarEpsilon is how near, in map units, two faces count as on one plane.
	coplanarEpsilon = leak.MaxCrack
	// parallelCosine is the cosine from which two faces may be.
	parallelCosine = 0.9999
)

// The work that a map may take, counted in corners looked at. Real levels need under 1,000 for each face.
const (
	baseWork    = 50_000_000
	workPerFace = 4_000
)

// culler is the work of [bury].
type culler struct {
	subtractor
	occluders []occluder
	// crowded holds the brushes that touch too many, and uncut those for which no work was left.
	crowded, uncut []*brush

	cutouts []cutout
	planes  []geom.Plane
}

// cullHidden cuts each face down to what can be seen of it. It tells warn where that is not exact.
func cullHidden(m *level.Map, entities []*meshEntity, warn func(error)) {
	// Only what the game moves equally far from where it was drawn can meet.
	var shifts []geom.Vec
	groups := map[geom.Vec][]*meshEntity{}
	w := culler{subtractor: subtractor{work: baseWork}}
	for _, b := range entities {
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
		w.cullGroup(groups[shift], m.Game)
	}
	tell := func(brushes []*brush, limit string) {
		if len(brushes) > 0 {
			const message = "too many brushes overlap here, so %s may keep faces that are hidden; the limit is %s"
			warn(diag.Errorf(m.BrushPos(brushes[0].entity.Entity, brushes[0].Index), message, diag.Count(len(brushes), "brush", "brushes"), limit))
		}
	}
	tell(w.crowded, fmt.Sprintf("%d neighbours for each brush, and %d more in all", baseNeighbours, extraPairs))
	tell(w.uncut, fmt.Sprintf("%d steps of cutting for each face, and %d more in all", workPerFace, baseWork))
}

func (w *culler) cullGroup(entities []*meshEntity, game level.Game) {
	w.occluders = w.occluders[:0]
	for _, entity := range entities {
		for _, b := range entity.brushes {
			b.makeWindings()
			h := newOccluder(b, game, len(w.occluders))
			if h.isShell || slices.ContainsFunc(b.faces, func(f face) bool { return f.isDrawn }) {
				w.occluders = append(w.occluders, h)
			}
		}
	}
	index := findNeighbours(w.occluders)
	w.findOpenBrushes()
	for i := range w.occluders {
		h := &w.occluders[i]
		h.eachFace(func(s occluderFace) { s.pieces = w.uncovered(s, w.hiddenBy) })
		if h.isCrowded {
			w.crowded = append(w.crowded, h.brush)
		} else if w.work < 0 {
			w.uncut = append(w.uncut, h.brush)
		}
	}
	w.resolveZFighting()
	for _, entity := range entities {
		entity.dropDuplicatePatches()
		for i := range entity.curves {
			if c := &entity.curves[i]; c.brush == nil && c.isDrawn {
				w.cullPatch(entity, c, index)
			}
		}
	}
}

var coplanarMargin = geom.Vec{coplanarEpsilon, coplanarEpsilon, coplanarEpsilon}

// eachFace calls do for those of a brush's faces that have something left.
func (h *occluder) eachFace(do func(occluderFace)) {
	for i := range h.faces {
		if len(h.faces[i].pieces) > 0 {
			do(occluderFace{&h.faces[i], h})
		}
	}
}

// findOpenBrushes finds the brushes into which one can look. Each may uncover the gaps of its neighbours.
func (w *culler) findOpenBrushes() {
	var doubtful []*occluder
	for i := range w.occluders {
		doubtful = append(doubtful, &w.occluders[i])
	}
	covers := func(s occluderFace, other *occluder) (cutout, bool) {
		return w.coveredPart(s, other, other.isOpaque || other.isShell, func(flush occluderFace) bool { return flush.isDrawn && other.isOpaque })
	}
	for len(doubtful) > 0 {
		h := doubtful[len(doubtful)-1]
		doubtful = doubtful[:len(doubtful)-1]
		if !h.isOpaque || len(h.gaps) == 0 {
			continue
		}
		if slices.ContainsFunc(h.gaps, func(gap *face) bool { return len(w.uncovered(occluderFace{gap, h}, covers)) > 0 }) {
			h.isOpaque = false
			doubtful = append(doubtful, h.neighbours...)
		}
	}
}
