package scene

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/material"
)

// solid is a brush that is not air, or a thin sheet behind a curved surface's triangle.
type solid struct {
	planes   []geom.Plane
	box      geom.Box
	sky      []bool // for each plane; nil if none is
	contents level.Contents
	// isClear tells that light and sight pass through it.
	isClear bool
}

func (s *solid) holds(p geom.Vec) bool {
	for i := range s.planes {
		if n := &s.planes[i].Normal; n[0]*p[0]+n[1]*p[1]+n[2]*p[2] > s.planes[i].Dist {
			return false
		}
	}
	return true
}

func (s solid) moved(by geom.Vec) solid {
	if by != (geom.Vec{}) {
		s.planes, s.box = slices.Clone(s.planes), s.box.Moved(by)
		for i := range s.planes {
			s.planes[i].Dist += s.planes[i].Normal.Dot(by)
		}
	}
	return s
}

// addBrushes gives a body its bounds, its solids and the faces of its tools.
func (s *Scene) addBrushes(b *Body, shift geom.Vec) {
	game, isTrigger, opacity := s.Map.Game, classes.IsHidden(b.Class()), classes.Opacity(b.Entity)
	for brush := range s.shaper.Solids(s.Map, b.Entity) {
		if brush.Brush.Hidden || brush.Brush.IsDisplaced() || !b.IsWorld() && brush.Brush.IsOrigin() {
			continue
		}
		shape, isDrawn := solid{planes: make([]geom.Plane, len(brush.Faces)), box: brush.Bounds(), contents: brush.Brush.Contents(game)}, false
		var look *material.Material
		for i, polygon := range brush.Faces {
			if f := &brush.Brush.Faces[polygon.Plane]; i == 0 || f.Texture != look.Name || len(f.Extras) > 0 {
				look = s.materials.Of(f, opacity)
			}
			if shape.planes[i] = brush.Planes[polygon.Plane]; look.Surface == level.Sky {
				shape.sky = append(shape.sky, make([]bool, len(brush.Faces)-len(shape.sky))...)
				shape.sky[i] = true
			}
			isDrawn, shape.isClear = isDrawn || look.IsDrawn(), shape.isClear || look.IsDrawn() && look.Blend() != material.Opaque
		}
		shape = shape.moved(shift)
		if b.Bounds = b.Bounds.Union(shape.box); b.IsRevealed && (isTrigger || !isDrawn && look.Sight() != material.Backs) {
			tint := hintTint
			if isTrigger {
				tint = triggerTint
			} else if shape.contents == level.InClip {
				tint = clipTint
			}
			b.addTool(brush, shift, s.toolSkin(tint))
		}
		shape.isClear = shape.isClear || shape.contents&level.InLiquid != 0
		if !isTrigger && b.Number("_omitbrushes") == 0 && (isDrawn || brush.Brush.Seals(game)) {
			b.solids = append(b.solids, shape)
		}
	}
}

// addSheet makes a triangle of a curved surface solid.
func (b *Body) addSheet(f *Face) {
	const thickness = 0.25
	if f.Skin.Blend != material.Opaque || f.Skin.Surface != level.Opaque || f.Normal == (geom.Vec{}) {
		return
	}
	piece, front := f.Pieces[0], f.Plane(0)
	planes := piece.AppendSides([]geom.Plane{front, {Normal: front.Normal.Mul(-1), Dist: thickness - front.Dist}}, f.Normal)
	box := geom.BoxAround(piece...)
	b.solids = append(b.solids, solid{planes: planes, box: box.Union(box.Moved(f.Normal.Mul(-thickness))), contents: level.InSolid})
}

// Solids are some that nothing passes through. They do not change, so goroutines can share them.
type Solids struct {
	all   []solid
	index *geom.BVH
}

func castsShadows(b *Body) bool {
	if stated := b.Number("_shadow"); stated != 0 && !b.IsWorld() {
		return stated > 0
	}
	return b.IsWall() && !strings.Contains(b.Class(), "illusionary")
}

// Shadows returns what casts shadows, as the light compiler has it.
func (s *Scene) Shadows() *Solids { return s.shadows() }

// Obstacles returns all that blocks the view at a moment.
func (s *Scene) Obstacles(at *Moment) *Solids {
	return s.solidsOf(func(b *Body) bool { return !at.Poses[b.Index].IsGone }, at)
}

func (s *Scene) solidsOf(counts func(*Body) bool, at *Moment) *Solids {
	var found Solids
	var boxes []geom.Box
	for _, b := range s.Bodies {
		if len(b.solids) == 0 || !counts(b) {
			continue
		}
		for _, shape := range b.solids {
			if at != nil {
				shape = shape.moved(at.Poses[b.Index].Offset)
			}
			if !shape.isClear {
				found.all, boxes = append(found.all, shape), append(boxes, shape.box)
			}
		}
	}
	found.index = geom.NewBVH(boxes)
	return &found
}

// Hit is where a ray meets a solid.
type Hit struct {
	Distance    float64
	Solid, Side int32
	Normal      geom.Vec
	IsSky       bool
}

// Trace returns the first solid that a ray enters within a distance, and whether there is one.
func (s *Solids) Trace(from, direction geom.Vec, limit float64) (hit Hit, found bool) {
	// Where a wall is flush with the sky, the wall is what is seen.
	const flush = 1e-3
	ray, skyEnd := geom.NewRay(from, direction), 0.0
	s.index.Along(&ray, limit, func(i int) float64 {
		shape := &s.all[i]
		distance, side := ray.Enters(shape.planes, limit)
		if side < 0 {
			return limit
		}
		if skyEnd = 0; shape.sky != nil && shape.sky[side] {
			skyEnd = flush
		}
		if distance+skyEnd <= limit {
			hit, found, limit = Hit{distance, int32(i), int32(side), shape.planes[side].Normal, skyEnd > 0}, true, distance+skyEnd
		}
		return limit
	})
	return hit, found
}

// SeesSky reports whether the first thing in a direction from a point is the sky.
func (s *Solids) SeesSky(from, direction geom.Vec) bool {
	hit, _ := s.Trace(from, direction, math.Inf(1))
	return hit.IsSky
}

// IsClear reports whether nothing lies between two points. Suspect, which starts at 0, is tried first, and is
// set to the solid that is in the way: next to a point in shadow it is usually the same one.
func (s *Solids) IsClear(from, to geom.Vec, suspect *int32) bool {
	if len(s.all) == 0 {
		return true
	}
	ray := geom.NewRay(from, to.Sub(from))
	if _, side := ray.Enters(s.all[*suspect].planes, 1); side >= 0 {
		return false
	}
	isClear := true
	s.index.Along(&ray, 1, func(i int) float64 {
		if _, side := ray.Enters(s.all[i].planes, 1); side >= 0 {
			isClear, *suspect = false, int32(i)
			return -1
		}
		return 1
	})
	return isClear
}

// Hold reports whether a point is in one of the solids, or on it.
func (s *Solids) Hold(p geom.Vec) bool {
	return s.index.AnyTouching(geom.Box{Min: p, Max: p}, func(i int) bool { return s.all[i].holds(p) })
}

// Openness returns the share of the directions from a point that meet nothing at all.
// Only those in front of a normal count, unless that is zero.
func (s *Solids) Openness(from, normal geom.Vec) float64 {
	const count = 48
	tried, free := 0, 0
	for i := range count {
		if direction := Spread(i, count); direction.Dot(normal) >= 0 {
			if _, met := s.Trace(from, direction, math.Inf(1)); !met {
				free++
			}
			tried++
		}
	}
	return float64(free) / float64(tried)
}

// Spread returns one of some directions that lie evenly over the sphere, from the top down.
func Spread(i, count int) geom.Vec {
	const goldenAngle = 137.50776405
	z := 1 - (2*float64(i)+1)/float64(count)
	sin, cos := geom.SinCos(goldenAngle * (float64(i) + 0.5))
	return geom.Vec{cos, sin, 0}.Mul(math.Sqrt(1 - z*z)).Add(geom.Vec{2: z})
}

// OnSide returns a point on the side of a solid that a ray has hit, near another.
func (s *Solids) OnSide(hit Hit, p geom.Vec) geom.Vec {
	const rounds, inset = 3, 1
	planes := s.all[hit.Solid].planes
	for range rounds {
		for i, plane := range planes {
			if beyond := plane.Distance(p) + inset; beyond > 0 && i != int(hit.Side) {
				p = p.Sub(plane.Normal.Mul(beyond))
			}
		}
		p = p.Sub(hit.Normal.Mul(planes[hit.Side].Distance(p)))
	}
	return p
}
