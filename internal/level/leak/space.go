// Package leak knows which of a level's space is solid, which is inside and
// which is the void, as the compiler would, and finds the leak that joins the
// last two.
//
// The planes of the brushes that seal cut space into convex cells, each wholly
// solid or wholly empty. Two empty cells that share some area have a portal, and
// the void is all that portals join to the edge of the level. Nothing is
// sampled: a gap counts if it is wider than [Crack].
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
	// onEpsilon is how near a plane a point counts as on it. Walls that fail to meet
	// by twice this much must still be closed.
	onEpsilon = MaxCrack / 5
	// margin is how much void is kept around the walls.
	margin = 32
)

// Region is a kind of space.
type Region uint8

// The regions.
const (
	Solid   Region = iota // in a brush that seals, or on its surface
	Inside                // empty, and sealed from the void
	Outside               // the void, and all that is open to it
)

// Space is a level cut into cells. It does not change once built.
type Space struct {
	brushes []hullBrush
	*tree
}

// hullBrush is a brush that seals: what is inside its bounds and its slanted planes.
type hullBrush struct {
	bounds  geom.Box
	slanted []geom.Plane
}

// New cuts up a level's space. The brushes of worldspawn and func_group seal it, but for liquids, clips, hints
// and detail. So does sky in a func_detail. It fails if they cross each other too often.
func New(m *level.Map, shaper *level.BrushBuilder) (*Space, error) {
	s := &Space{}
	for _, e := range m.Entities {
		isStructural := e.IsWorld() || e.Class() == "func_group"
		if !isStructural && !hasSealingSky(m.Game, e) || e.Number("_omitbrushes") != 0 {
			continue
		}
		for solid := range shaper.Solids(m, e) {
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

// hasSealingSky reports whether an entity is detail with a sky brush. Quake's compilers make only its solid brushes detail.
func hasSealingSky(game level.Game, e *level.Entity) bool {
	return (game == level.Quake || game == level.Hexen2) && strings.HasPrefix(e.Class(), "func_detail") &&
		slices.ContainsFunc(e.Brushes, func(b level.Brush) bool { return b.Contents(game) == level.ContentsSky })
}

// At tells what kind of space a point is in.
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

// SplitByRegion cuts a winding by the kinds of space that lie just in front of it, and calls visit for each part.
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
			at, w = n.front, w.AppendClipped(nil, n.plane.Flipped())
		case maxDist > onEpsilon, minDist >= -onEpsilon && normal.Dot(n.plane.Normal) > 0:
			at = n.front
		default:
			at = n.back
		}
	}
	visit(w, s.regionOf(at.cell(), at != solid))
}
