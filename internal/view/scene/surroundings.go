package scene

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/leak"
)

// This file tells what a point is in.

// Fog reads the world's "density r g b", of which either part may be left out. The density is for each unit.
func (s *Scene) Fog() (density float64, colour geom.Vec) {
	const unit, grey, densest = 64, 0.3, 1e6
	numbers, _ := decimal.ParseList(cmp.Or(s.World.Value("_fog"), s.World.Value("fog")))
	if len(numbers) != 1 && len(numbers) < 4 {
		return 0, colour
	}
	numbers = append(numbers, grey, grey, grey)
	for k := range colour {
		colour[k] = min(max(numbers[k+1], 0), 1)
	}
	return min(max(numbers[0], 0), densest) / unit, colour
}

// ContentsAt returns the body whose solid brush a point is in at a moment, or nil, and the liquid that it is in.
func (s *Scene) ContentsAt(p geom.Vec, frame *Frame) (wall *Body, liquid level.Contents) {
	for _, b := range s.Bodies {
		pose := &frame.Poses[b.Index]
		local := p.Sub(pose.Offset)
		for i := 0; i < len(b.solids) && !pose.IsGone; i++ {
			switch shape := &b.solids[i]; {
			case !shape.box.Contains(local) || !shape.contains(local):
			case !shape.isTransparent && (wall == nil || b.IsWorldGeometry()):
				wall = b
			case shape.contents&level.ContentsLiquid != 0:
				liquid = shape.contents
			}
		}
	}
	return wall, liquid
}

// IsVoid reports whether a point that is in no wall is outside the level. If the
// level is not sealed, that is wherever no floor is below. Unless the answer must
// be sure, a point is taken to be inside if some rays from it all meet a wall.
func (s *Scene) IsVoid(p geom.Vec, sure bool) bool {
	walls := s.ShadowCasters()
	if !sure && walls.Openness(p, geom.Vec{}) == 0 {
		return false
	}
	if cells, err := leak.New(s.Map, s.brushBuilder); err == nil {
		if cells.At(p) != leak.Outside {
			return false
		}
		for _, b := range s.Bodies {
			if !b.HasGeometry() && !b.Bounds.IsEmpty() && b != s.Player && cells.At(b.Origin) == leak.Inside {
				return true
			}
		}
	}
	if _, hasFloor := walls.Trace(p, geom.Vec{2: -1}, math.Inf(1)); !hasFloor {
		return true
	}
	// It may be on the roof of a level that leaks.
	isRoofed := func(p geom.Vec) bool {
		_, met := walls.Trace(p, geom.Vec{2: 1}, math.Inf(1))
		return met
	}
	occupants := s.occupants()
	lastOccluder := int32(0)
	isApart := len(occupants) > 0 && !isRoofed(p) &&
		!slices.ContainsFunc(occupants, func(other geom.Vec) bool { return !isRoofed(other) || walls.IsClear(p, other, &lastOccluder) })
	return !s.IsEnclosed(p) && (isApart || s.IsIndoors())
}
