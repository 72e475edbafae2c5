package mesh

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/curve"
	"mappipe/internal/level/leak"
)

// sealedSpace is the space of a level whose inside is sealed from the void.
type sealedSpace struct{ *leak.Space }

// newSealedSpace returns the space of a sealed level. If the level is not sealed it passes the reason to warn,
// and returns nil. So it does for a compiled level, whose compiler has dropped what faces the void, if it could.
func newSealedSpace(m *level.Map, brushBuilder *level.BrushBuilder, warn func(error)) *sealedSpace {
	const outcome = "so --inside drops nothing"
	if world := m.World(); m.Compiled != nil {
		if m.RequireModels() == nil && (world == nil || world.Model == nil || !world.Model.IsSealed()) {
			warn(diag.Errorf(m.Pos(0), "the level is not sealed, %s", outcome))
		}
		return nil
	}
	s, err := leak.New(m, brushBuilder)
	if err != nil {
		warn(diag.Errorf(m.Pos(0), "the inside cannot be told from the void, %s: %v", outcome, err))
		return nil
	}
	// With no entity to say where the inside is, a chance hollow between brushes must not pass for the inside.
	const minFraction = 0.02
	isOccupied := slices.ContainsFunc(m.Entities, func(e *level.Entity) bool {
		origin, placed := e.Vector("origin")
		return placed && s.At(origin) == leak.Inside
	})
	switch leak := s.Leak(m.Entities); {
	case leak != nil && !leak.InVoid:
		hole := level.FormatVector(level.Snap(leak.Hole))
		warn(diag.Errorf(m.Pos(leak.Entity.Line),
			"the level leaks at %s, %s; entgraph --lint shows the way out", hole, outcome))
	case !isOccupied && (leak != nil || fractionInside(s, m, brushBuilder) < minFraction):
		warn(diag.Errorf(m.Pos(0), "the level is not sealed, %s", outcome))
	default:
		return &sealedSpace{s}
	}
	return nil
}

// fractionInside returns the fraction of the area of the level's faces that faces into sealed space.
func fractionInside(s *leak.Space, m *level.Map, brushBuilder *level.BrushBuilder) float64 {
	areas := map[leak.Region]float64{}
	for _, e := range m.Entities {
		for solid := range brushBuilder.Solids(m, e) {
			for _, polygon := range solid.Faces {
				winding := solid.Winding(polygon.Plane)
				normal := solid.Planes[polygon.Plane].Normal
				s.SplitByRegion(winding, normal, func(part geom.Winding, region leak.Region) {
					area, _, _ := part.Measure()
					areas[region] += area
				})
			}
		}
	}
	return areas[leak.Inside] / max(areas[leak.Inside]+areas[leak.Outside], 1)
}

// dropOutside drops the pieces and curved surfaces that face the void. A movable entity may come in from the
// void, so it keeps all its faces.
func (s *sealedSpace) dropOutside(entities []*meshEntity) {
	for _, entity := range entities {
		if entity.mobility == movable {
			continue
		}
		for _, b := range entity.brushes {
			for i := 0; i < len(b.faces) && !b.isCrowded; i++ {
				f := &b.faces[i]
				var kept []geom.Winding
				for _, piece := range f.pieces {
					kept = append(kept, s.inside(piece, f.plane.Normal)...)
				}
				f.pieces = kept
			}
		}
		for i := range entity.curves {
			entity.curves[i].isDrawn = entity.curves[i].isDrawn && !s.isOutside(entity.curves[i].Grid)
		}
	}
}

// inside returns the parts of a piece that do not face the void. A part that faces an undrawn solid brush is
// kept or dropped with the rest of the piece, to avoid a cut.
func (s *sealedSpace) inside(piece geom.Winding, normal geom.Vec) (kept []geom.Winding) {
	var faces [leak.Outside + 1]bool
	s.SplitByRegion(piece, normal, func(part geom.Winding, region leak.Region) {
		if area, perimeter, _ := part.Measure(); 2*area > sliverWidth*perimeter {
			faces[region] = true
		}
		if region != leak.Outside {
			kept = append(kept, part)
		}
	})
	switch {
	case !faces[leak.Outside]:
		return []geom.Winding{piece}
	case !faces[leak.Inside]:
		return nil
	}
	return mergePieces(kept)
}

func (s *sealedSpace) isOutside(g *curve.Grid) (outside bool) {
	for t := range g.Triangles() {
		w := geom.Winding{g.Vertices[t[0]].At, g.Vertices[t[1]].At, g.Vertices[t[2]].At}
		inside := false
		s.SplitByRegion(w, w.Normal(), func(_ geom.Winding, region leak.Region) {
			inside = inside || region == leak.Inside
			outside = outside || region == leak.Outside
		})
		if inside {
			return false
		}
	}
	return outside
}
