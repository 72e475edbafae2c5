package scene

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/leak"
)

// This file finds what a point is in: a solid, a liquid or the void.

// ContentsAt returns the body whose solid brush contains a point in a frame, or nil, and the liquid at the point. A
// compiled level does not tell walls from the void, so there all that is filled within its bounds counts as wall.
func (s *Scene) ContentsAt(p geom.Vec, frame *Frame) (wall *Body, liquid level.Contents) {
	for _, b := range s.Bodies {
		pose := &frame.Poses[b.Index]
		local := p.Sub(pose.Offset)
		if b.Model != nil && !pose.IsGone && b.Bounds.Contains(local) {
			contents := b.volume.contentsAt(local)
			liquid = cmp.Or(contents&level.ContentsLiquid, liquid)
			if b.volume.isWall(contents) && (wall == nil || b.IsWorldGeometry()) {
				wall = b
			}
		}
		for i := 0; i < len(b.solids) && !pose.IsGone && b.Model == nil; i++ {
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

// isVoidByBrushes tells the void from the inside by the space that the brushes enclose.
func (s *Scene) isVoidByBrushes(p geom.Vec) (isVoid, isKnown bool) {
	if s.Map.Compiled != nil {
		return false, false
	}
	cells, err := leak.New(s.Map, s.brushBuilder)
	if err != nil {
		return false, false
	}
	if cells.At(p) != leak.Outside {
		return false, true
	}
	isSealed := slices.ContainsFunc(s.Bodies, func(b *Body) bool {
		return !b.HasGeometry() && !b.Bounds.IsEmpty() && b != s.Player && cells.At(b.Origin) == leak.Inside
	})
	return isSealed, isSealed
}

// IsVoid reports whether a point that is in no wall is outside the level. In a level that is not sealed, the void is
// wherever no floor is below. Unless exact is set, a point counts as inside if a set of rays from it all hit a wall.
func (s *Scene) IsVoid(p geom.Vec, exact bool) bool {
	if model := s.World.Model; model != nil && model.IsSealed() {
		return model.Hulls[0].Contents(p) == level.ContentsSolid
	}
	walls := s.ShadowCasters()
	if !exact && walls.Openness(p, geom.Vec{}) == 0 {
		return false
	}
	if isVoid, isKnown := s.isVoidByBrushes(p); isKnown {
		return isVoid
	}
	if _, hasFloor := walls.Trace(p, geom.Vec{2: -1}, math.Inf(1)); !hasFloor {
		return true
	}
	// The point may be on the roof of a level that leaks.
	isRoofed := func(p geom.Vec) bool {
		_, isHit := walls.Trace(p, geom.Vec{2: 1}, math.Inf(1))
		return isHit
	}
	occupants := s.occupants()
	lastOccluder := int32(0)
	isOutdoorsOrInSight := func(occupant geom.Vec) bool {
		return !isRoofed(occupant) || walls.IsClear(p, occupant, &lastOccluder)
	}
	isApart := len(occupants) > 0 && !isRoofed(p) && !slices.ContainsFunc(occupants, isOutdoorsOrInSight)
	return !s.IsEnclosed(p) && (isApart || s.IsIndoors())
}
