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
	// coplanarEpsilon is the distance, in map units, within which two faces count as coplanar.
	coplanarEpsilon = leak.MaxCrack
	// parallelCosine is the cosine between normals above which two faces count as parallel, and so may be coplanar.
	parallelCosine = 0.9999
)

// The limit on the work of culling a map, counted in corners looked at. Real levels need under 1,000 for each face.
const (
	baseWork    = 50_000_000
	workPerFace = 4_000
)

// culler holds the state of [cullHidden].
type culler struct {
	subtractor
	occluders []occluder
	// crowded holds the brushes that touch too many others, and uncut the brushes for which no work was left.
	crowded, uncut []*brush
	// hasUnseparated tells that no work was left for some faces of compiled models.
	hasUnseparated bool

	cutouts []cutout
	planes  []geom.Plane
}

// cullHidden cuts each face down to its visible pieces. It calls warn if a limit makes it keep hidden faces.
func cullHidden(m *level.Map, entities []*meshEntity, warn func(error)) {
	// Entities can hide each other only if the game moves them by the same offset from where they were drawn.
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
		c.work += workPerFace * len(ent.modelFaces)
		for _, curved := range ent.curves {
			c.work += workPerFace * len(curved.Vertices)
		}
	}
	for _, shift := range shifts {
		c.cullGroup(groups[shift], m.Game)
		c.separateModels(groups[shift])
	}
	if c.hasUnseparated {
		const format = "too many faces of models overlap, so some may flicker; " +
			"the limit is %d steps for each face, and %d more in all"
		warn(diag.Errorf(m.Pos(0), format, workPerFace, baseWork))
	}
	tell := func(brushes []*brush, limit string) {
		if len(brushes) > 0 {
			const message = "too many brushes overlap here, so %s may keep faces that are hidden; the limit is %s"
			pos := m.BrushPos(brushes[0].entity.Entity, brushes[0].Index)
			warn(diag.Errorf(pos, message, diag.Count(len(brushes), "brush", "brushes"), limit))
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

// eachFace calls do for each face of the brush that has a visible piece left.
func (occ *occluder) eachFace(do func(occluderFace)) {
	for i := range occ.faces {
		if len(occ.faces[i].pieces) > 0 {
			do(occluderFace{&occ.faces[i], occ})
		}
	}
}

// findOpenBrushes clears isOpaque on each brush whose inside can be seen through a gap. Each such brush may in
// turn uncover the gaps of its neighbours.
func (c *culler) findOpenBrushes() {
	var doubtful []*occluder
	for i := range c.occluders {
		doubtful = append(doubtful, &c.occluders[i])
	}
	covers := func(s occluderFace, other *occluder) (cutout, bool) {
		replaces := func(coplanar occluderFace) bool { return coplanar.isDrawn && other.isOpaque }
		return c.coveredPart(s, other, other.isOpaque || other.isShell, replaces)
	}
	for len(doubtful) > 0 {
		occ := doubtful[len(doubtful)-1]
		doubtful = doubtful[:len(doubtful)-1]
		if !occ.isOpaque || len(occ.gaps) == 0 {
			continue
		}
		isUncovered := func(gap *face) bool { return len(c.uncovered(occluderFace{gap, occ}, covers)) > 0 }
		if slices.ContainsFunc(occ.gaps, isUncovered) {
			occ.isOpaque = false
			doubtful = append(doubtful, occ.neighbours...)
		}
	}
}
