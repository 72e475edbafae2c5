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
	c := culler{subtractor: subtractor{work: baseWork}}
	for _, ent := range entities {
		groups[ent.Shift] = append(groups[ent.Shift], ent)
		if len(groups[ent.Shift]) == 1 {
			shifts = append(shifts, ent.Shift)
		}
		for _, brush := range ent.brushes {
			c.work += workPerFace * len(brush.faces)
		}
		for _, curved := range ent.curves {
			c.work += workPerFace * len(curved.Vertices)
		}
	}
	for _, shift := range shifts {
		c.cullGroup(groups[shift], m.Game)
	}
	tell := func(brushes []*brush, limit string) {
		if len(brushes) > 0 {
			const message = "too many brushes overlap here, so %s may keep faces that are hidden; the limit is %s"
			warn(diag.Errorf(m.BrushPos(brushes[0].entity.Entity, brushes[0].Index), message, diag.Count(len(brushes), "brush", "brushes"), limit))
		}
	}
	tell(c.crowded, fmt.Sprintf("%d neighbours for each brush, and %d more in all", baseNeighbours, extraPairs))
	tell(c.uncut, fmt.Sprintf("%d steps of cutting for each face, and %d more in all", workPerFace, baseWork))
}

func (c *culler) cullGroup(entities []*meshEntity, game level.Game) {
	c.occluders = c.occluders[:0]
	for _, entity := range entities {
		for _, b := range entity.brushes {
			b.makeWindings()
			occ := newOccluder(b, game, len(c.occluders))
			if occ.isShell || slices.ContainsFunc(b.faces, func(f face) bool { return f.isDrawn }) {
				c.occluders = append(c.occluders, occ)
			}
		}
	}
	index := findNeighbours(c.occluders)
	c.findOpenBrushes()
	for i := range c.occluders {
		occ := &c.occluders[i]
		occ.eachFace(func(s occluderFace) { s.pieces = c.uncovered(s, c.hiddenBy) })
		if occ.isCrowded {
			c.crowded = append(c.crowded, occ.brush)
		} else if c.work < 0 {
			c.uncut = append(c.uncut, occ.brush)
		}
	}
	c.resolveZFighting()
	for _, entity := range entities {
		entity.dropDuplicatePatches()
		for i := range entity.curves {
			if patch := &entity.curves[i]; patch.brush == nil && patch.isDrawn {
				c.cullPatch(entity, patch, index)
			}
		}
	}
}

var coplanarMargin = geom.Vec{coplanarEpsilon, coplanarEpsilon, coplanarEpsilon}

// eachFace calls do for those of a brush's faces that have something left.
func (occ *occluder) eachFace(do func(occluderFace)) {
	for i := range occ.faces {
		if len(occ.faces[i].pieces) > 0 {
			do(occluderFace{&occ.faces[i], occ})
		}
	}
}

// findOpenBrushes finds the brushes into which one can look. Each may uncover the gaps of its neighbours.
func (c *culler) findOpenBrushes() {
	var doubtful []*occluder
	for i := range c.occluders {
		doubtful = append(doubtful, &c.occluders[i])
	}
	covers := func(s occluderFace, other *occluder) (cutout, bool) {
		return c.coveredPart(s, other, other.isOpaque || other.isShell, func(coplanar occluderFace) bool { return coplanar.isDrawn && other.isOpaque })
	}
	for len(doubtful) > 0 {
		occ := doubtful[len(doubtful)-1]
		doubtful = doubtful[:len(doubtful)-1]
		if !occ.isOpaque || len(occ.gaps) == 0 {
			continue
		}
		if slices.ContainsFunc(occ.gaps, func(gap *face) bool { return len(c.uncovered(occluderFace{gap, occ}, covers)) > 0 }) {
			occ.isOpaque = false
			doubtful = append(doubtful, occ.neighbours...)
		}
	}
}
