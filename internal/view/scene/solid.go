package scene

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/surface/material"
)

// solid is a convex volume: a brush that is not air, or a thin slab behind a curved surface's triangle or a
// compiled face.
type solid struct {
	planes   []geom.Plane
	box      geom.Box
	sky      []bool // whether each plane is sky; nil if no plane is
	contents level.Contents
	light    *level.Lightmap // of a slab's compiled face
	// isTransparent is set if light and sight pass through the solid.
	isTransparent bool
}

func (s *solid) contains(p geom.Vec) bool {
	for i := range s.planes {
		if n := &s.planes[i].Normal; n[0]*p[0]+n[1]*p[1]+n[2]*p[2] > s.planes[i].Dist {
			return false
		}
	}
	return true
}

func (s solid) moved(by geom.Vec) solid {
	if by != (geom.Vec{}) {
		s.planes = slices.Clone(s.planes)
		s.box = s.box.Moved(by)
		for i := range s.planes {
			s.planes[i].Dist += s.planes[i].Normal.Dot(by)
		}
	}
	return s
}

// addBrushes gives a body its bounds, its solids and the faces of its tool brushes.
func (s *Scene) addBrushes(b *Body, shift geom.Vec) {
	game := s.Map.Game
	isTrigger := classes.IsHidden(b.Class())
	opacity := classes.Opacity(b.Entity)
	for brush := range s.brushBuilder.Solids(s.Map, b.Entity) {
		if brush.Brush.Hidden || brush.Brush.IsDisplaced() || !b.IsWorld() && brush.Brush.IsOrigin(game) {
			continue
		}
		shape := solid{
			planes:   make([]geom.Plane, len(brush.Faces)),
			box:      brush.Bounds(),
			contents: brush.Brush.Contents(game),
		}
		isDrawn := false
		var mat *material.Material
		for i, polygon := range brush.Faces {
			if f := &brush.Brush.Faces[polygon.Plane]; i == 0 || f.Texture != mat.Name || len(f.Extras) > 0 {
				mat = s.materials.Of(f, opacity)
			}
			shape.planes[i] = brush.Planes[polygon.Plane]
			if mat.Surface == level.Sky {
				shape.sky = append(shape.sky, make([]bool, len(brush.Faces)-len(shape.sky))...)
				shape.sky[i] = true
			}
			isDrawn = isDrawn || mat.IsDrawn()
			shape.isTransparent = shape.isTransparent || mat.IsDrawn() && mat.Blend() != material.Opaque
		}
		shape = shape.moved(shift)
		b.Bounds = b.Bounds.Union(shape.box)
		if b.IsRevealed && (isTrigger || !isDrawn && mat.Occlusion() != material.Backing) {
			tint := hintTint
			if isTrigger {
				tint = triggerTint
			} else if shape.contents == level.ContentsClip {
				tint = clipTint
			}
			b.addToolFaces(brush, shift, s.toolSkin(tint))
		}
		shape.isTransparent = shape.isTransparent || shape.contents&level.ContentsLiquid != 0
		if !isTrigger && (isDrawn || brush.Brush.Seals(game)) {
			b.solids = append(b.solids, shape)
		}
	}
}

// addPatchSolid adds a thin solid behind an opaque triangle of a curved surface.
func (b *Body) addPatchSolid(f *Face) {
	if f.Skin.Blend == material.Opaque && f.Skin.Surface == level.Opaque && f.Normal != (geom.Vec{}) {
		b.addSlab(f, 0)
	}
}

// addSlab adds a thin solid behind one of a face's windings.
func (b *Body) addSlab(f *Face, index int) {
	const thickness = 0.25
	winding, front := f.Windings[index], f.Plane(index)
	back := geom.Plane{Normal: front.Normal.Mul(-1), Dist: thickness - front.Dist}
	box := geom.BoxAround(winding...)
	b.solids = append(b.solids, solid{
		planes:   winding.AppendEdgePlanes([]geom.Plane{front, back}, f.Normal),
		box:      box.Union(box.Moved(f.Normal.Mul(-thickness))),
		contents: level.ContentsSolid,
		light:    f.Light,
	})
}
