package render

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// This file turns what is in view into polygons in the picture.

// polygon is a piece of a face in the picture.
type polygon struct {
	corners     []canvas.Point
	top, bottom float64
	// nearness is 1 over the depth, and greatest the most that it comes to.
	nearness ramp
	greatest float64
	// rank multiplies the nearness by a hair more or less than 1, to settle which of two in one plane is seen.
	rank float64

	face    *scene.Face
	body    *scene.Body
	texture *scene.Texture // nil for a sprite, which is made only if it shows
	uv      [2]ramp        // like all that follow, times the nearness

	lighting
	level lightmap.RGB // of a figure, or of all of an even polygon
	// place is where a pixel is in the lightmap. The first is also the light on a model's side.
	place [2]ramp
	// spread is the area that a pixel covers, over the cube of its depth.
	spread float64
}

type lighting uint8

const (
	even lighting = iota
	mapped
	rounded
)

var painted = lightmap.RGB{lightmap.Normal, lightmap.Normal, lightmap.Normal}

// stage gathers the polygons of one picture.
type stage struct {
	*Viewer
	camera   Camera
	at       *scene.Moment
	sampler  *lightmap.Sampler // nil if the lights are not used
	polygons []*polygon

	// These are blocks from which the polygons and their corners are taken.
	block   []polygon
	corners []canvas.Point
	spare   [2]geom.Winding
}

// figures returns the point entities that may be in view.
func (s *stage) figures() (bodies []*scene.Body) {
	// A model may reach well beyond its entity's box.
	const beyond = 96
	view := s.camera.lens()
	for _, b := range s.scene.Bodies {
		if b.IsShown && !s.camera.hides(b, s.at) && view.mayShow(s.at.Box(b).Grown(geom.Vec{beyond, beyond, beyond})) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// gather returns the polygons of the faces in view, and those that add gives some figures, the nearest first.
func (s *stage) gather(figures []*scene.Body, add func(*lens, *scene.Body)) []*polygon {
	view := s.camera.lens()
	for _, b := range s.scene.Bodies {
		switch {
		case len(figures) > 0 && b == figures[0]:
			add(&view, b)
			figures = figures[1:]
		case len(b.Faces) > 0 && !s.camera.hides(b, s.at) && view.mayShow(s.at.Box(b)):
			moved := view.inside(s.at.Poses[b.Index].Offset, 0)
			for i := range b.Faces {
				s.addFace(&moved, &b.Faces[i], b, s.lightFace)
			}
		}
	}
	slices.SortStableFunc(s.polygons, func(a, b *polygon) int { return cmp.Compare(b.greatest, a.greatest) })
	return s.polygons
}

// newPolygon adds one that is empty.
func (s *stage) newPolygon() *polygon {
	const atOnce = 256
	if len(s.block) == 0 {
		s.block = make([]polygon, atOnce)
	}
	p := &s.block[0]
	s.block = s.block[1:]
	s.polygons = append(s.polygons, p)
	return p
}

func (s *stage) addFace(l *lens, f *scene.Face, b *scene.Body, lightUp func(*lens, *polygon)) {
	const edgeOn = 1e-6
	for i, piece := range f.Pieces {
		plane := f.Plane(i)
		height := plane.Distance(l.eye)
		if height < edgeOn && (!f.Skin.TwoSided || height > -edgeOn) {
			continue
		}
		piece = s.clip(l, piece)
		if len(piece) < 3 {
			continue
		}
		p := s.newPolygon()
		*p = polygon{face: f, body: b, top: math.Inf(1), nearness: l.along(plane.Normal.Mul(-1 / height)), rank: rankOf(f, b)}
		if len(s.corners)+len(piece) > cap(s.corners) {
			s.corners = make([]canvas.Point, 0, max(4096, len(piece)))
		}
		first := len(s.corners)
		for _, corner := range piece {
			at, nearness := l.project(corner)
			s.corners = append(s.corners, at)
			p.top = min(p.top, at[1])
			p.bottom = max(p.bottom, at[1])
			p.greatest = max(p.greatest, nearness)
		}
		p.corners = s.corners[first:]
		p.spread = 1 / (l.focal * l.focal * math.Abs(height))
		if !f.Skin.IsSprite {
			p.texture = f.Skin.At(s.at.Clock, s.at.Poses[b.Index].IsAlternate)
		}
		for k, axis := range f.UV.Axes {
			p.uv[k] = l.over(&p.nearness, axis, f.UV.Offset[k])
		}
		lightUp(l, p)
	}
}

// rankOf puts what is see-through ahead of the world, that ahead of the entities, and of those the later.
func rankOf(f *scene.Face, b *scene.Body) float64 {
	const hair, entities = 1e-9, 1024
	switch {
	case f.Skin.Blend == material.Translucent:
		return 1 + hair*entities
	case b.Index == 0:
		return 1
	}
	return 1 - hair*float64(entities-b.Index%entities)
}

// clip returns the part of a piece that is in view. That is only lent.
func (s *stage) clip(l *lens, piece geom.Winding) geom.Winding {
	for _, side := range l.sides {
		switch least, most := piece.DistanceRange(side); {
		case !(least < 0):
			return nil
		case most > 0:
			s.spare[0], s.spare[1] = piece.AppendClipped(s.spare[1][:0], side), s.spare[0]
			piece = s.spare[0]
		}
	}
	return piece
}

func (s *stage) lightFace(l *lens, p *polygon) {
	switch f := p.face; {
	case s.options.Fullbright, f.Skin.Surface == level.Liquid, f.Skin.Surface == level.Sky:
		p.level = painted
	case s.sampler == nil, f.Skin.Surface == level.Tool:
		shade := lightmap.Normal * lightmap.Shade(f.Normal)
		p.level = lightmap.RGB{shade, shade, shade}
	default:
		first, second, _ := f.Axes()
		for k, axis := range [2]int{first, second} {
			var along geom.Vec
			along[axis] = 1
			p.lighting, p.place[k] = mapped, l.over(&p.nearness, along, 0)
		}
	}
}

// addFigure adds a point entity's model or sprite.
func (s *stage) addFigure(view *lens, b *scene.Body) {
	box := s.at.Box(b)
	pose := &s.at.Poses[b.Index]
	floor := painted
	if s.sampler != nil && b.TakesLight() {
		floor = s.sampler.Under(b, box.Centre())
	}
	figure := s.scene.FigureOf(b)
	if figure.Sprite != nil {
		s.addSprite(view, b, figure.Sprite, floor)
		return
	}
	faces, yaw := figure.At(s.at.Clock, pose.Yaw)
	turned := view.inside(b.Origin.Add(pose.Offset), yaw)
	east, _, _ := geom.Axes(-yaw, 0)
	for i := range faces {
		s.addFace(&turned, &faces[i], b, func(l *lens, p *polygon) {
			p.level = floor
			if !s.options.Fullbright {
				f := p.face
				facing := scene.Through(f.Pieces[0], func(corner int) [2]float64 { return [2]float64{max(f.Normals[0][corner].Dot(east), 0)} })
				p.lighting, p.place[0] = rounded, l.over(&p.nearness, facing.Axes[0], facing.Offset[0])
			}
		})
	}
}

// addSprite adds a square that faces the camera. It takes on a little of the light, but always stays clear.
func (s *stage) addSprite(view *lens, b *scene.Body, skin *scene.Skin, floor lightmap.RGB) {
	const steep, least = 20, 0.72
	box := s.at.Box(b)
	size := b.SpriteSize()
	centre := geom.Vec{box.Centre()[0], box.Centre()[1], box.Min[2] + size/2}
	// It stands upright, and leans only if it would be seen too flat.
	_, right, up := geom.Axes(s.camera.Yaw, s.camera.Pitch-min(max(s.camera.Pitch, -steep), steep))
	// Drawn nearer and smaller it looks the same, but a wall beside it does not cut it.
	toward := centre.Sub(view.eye)
	scale := max(1-0.45*min(box.Size()[0], box.Size()[1])/toward.Len(), 0.5)
	centre = view.eye.Add(toward.Mul(scale))
	right = right.Mul(scale * size / 2)
	up = up.Mul(scale * size / 2)
	square := geom.Winding{centre.Sub(right).Add(up), centre.Sub(right).Sub(up), centre.Add(right).Sub(up), centre.Add(right).Add(up)}
	uv := scene.Through(square, func(corner int) [2]float64 { return [...][2]float64{{0, 0}, {0, 1}, {1, 1}, {1, 0}}[corner] })
	s.addFace(view, &scene.Face{Normal: square.Normal(), Pieces: []geom.Winding{square}, UV: uv, Skin: skin}, b, func(_ *lens, p *polygon) {
		for k, x := range floor {
			p.level[k] = least*lightmap.Normal + (1-least)*min(x, lightmap.Normal)
		}
	})
}
