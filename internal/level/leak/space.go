// Package leak finds leaks as a compiler would. A map goes in, and out comes a [Space], which tells for any
// point whether it is solid, inside or in the void, and finds the [Leak] that joins the inside to the void.
//
// A BSP tree of the sealing brushes cuts space into convex cells, each wholly solid or wholly empty. Two empty
// cells that share some area have a portal, and the void is all the cells that portals connect to the edge of
// the level. Nothing is sampled: a gap counts if it is wider than [MaxCrack].
package leak

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

const (
	// MaxCrack is the width, in map units, of the widest gap that counts as closed.
	MaxCrack = 0.01
	// onEpsilon is the distance within which a point counts as on a plane. Brushes that fail to meet by twice this
	// distance must still seal.
	onEpsilon = MaxCrack / 5
	// margin is how much void, in map units, is kept around the brushes.
	margin = 32
)

// Region is a kind of space.
type Region uint8

// Every point is in exactly one of these regions.
const (
	Solid   Region = iota // in a brush that seals, or on its surface
	Inside                // empty, and sealed from the void
	Outside               // the void, and all that is open to it
)

// Space is a level cut into cells. It does not change once built.
type Space struct {
	brushes []hullBrush
	m       *level.Map
	*tree
}

// hullBrush is a brush that seals the level: the space inside both its bounds and its slanted planes.
type hullBrush struct {
	bounds  geom.Box
	slanted []geom.Plane
}

// New partitions a level's space. The brushes of worldspawn and func_group seal the level, except for liquids,
// clips, hints and detail. Sky in a func_detail seals too. New fails if the brushes cross each other too often.
func New(m *level.Map, brushBuilder *level.BrushBuilder) (*Space, error) {
	s := &Space{m: m}
	for _, e := range m.Exported().Entities {
		isStructural := e.IsWorld() || e.Class() == "func_group"
		if !isStructural && !hasSealingSky(m.Game, e) {
			continue
		}
		for solid := range brushBuilder.Solids(m, e) {
			if solid.Brush.Seals(m.Game) && (isStructural || solid.Brush.Contents(m.Game) == level.ContentsSky) {
				s.brushes = append(s.brushes, hullBrush{solid.Bounds(), solid.Slanted(solid.Planes)})
			}
		}
	}
	var err error
	s.tree, err = partition(s.brushes, regionsOnly)
	if err != nil {
		return nil, err
	}
	for cell := range s.parent {
		s.parent[cell] = s.findRegion(int32(cell))
	}
	return s, nil
}

// hasSealingSky reports whether an entity is a func_detail with a sky brush. Quake's compilers treat only such
// an entity's solid brushes as detail.
func hasSealingSky(game level.Game, e *level.Entity) bool {
	return game.Profile().DetailSkySeals && strings.HasPrefix(e.Class(), "func_detail") &&
		slices.ContainsFunc(e.Brushes, func(b level.Brush) bool { return b.Contents(game) == level.ContentsSky })
}

// At returns the region that a point is in.
func (s *Space) At(p geom.Vec) Region { return s.regionOf(s.cellAt(p)) }

func (s *Space) regionOf(cell int32, isEmpty bool) Region {
	switch {
	case !isEmpty:
		return Solid
	case s.parent[cell] == void:
		return Outside
	}
	return Inside
}

// SplitByRegion splits a winding by the regions that lie just in front of the winding, and calls visit for each
// part.
func (s *Space) SplitByRegion(w geom.Winding, normal geom.Vec, visit func(geom.Winding, Region)) {
	for _, plane := range s.bounds.Planes() {
		if minDist, maxDist := w.DistanceRange(plane); minDist >= 0 || s.bounds.IsEmpty() {
			visit(w, Outside)
			return
		} else if maxDist > 0 {
			visit(w.AppendClipped(nil, plane.Flipped()), Outside)
			w = w.AppendClipped(nil, plane)
		}
	}
	s.splitByRegion(s.root, w, normal, visit)
}

func (s *Space) splitByRegion(at nodeRef, w geom.Winding, normal geom.Vec, visit func(geom.Winding, Region)) {
	for at >= 0 {
		n := &s.nodes[at]
		switch minDist, maxDist := w.DistanceRange(n.plane); {
		case minDist < -onEpsilon && maxDist > onEpsilon:
			s.splitByRegion(n.back, w.AppendClipped(nil, n.plane), normal, visit)
			at = n.front
			w = w.AppendClipped(nil, n.plane.Flipped())
		case maxDist > onEpsilon, minDist >= -onEpsilon && normal.Dot(n.plane.Normal) > 0:
			at = n.front
		default:
			at = n.back
		}
	}
	visit(w, s.regionOf(at.cell(), at != solid))
}
