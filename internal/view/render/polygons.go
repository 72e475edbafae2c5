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
	// invDepth is 1 over the depth, and greatest the most that it comes to.
	invDepth    gradient
	maxInvDepth float64
	// depthBias multiplies the nearness by a hair more or less than 1, to settle which of two in one plane is seen.
	depthBias float64

	face    *scene.Face
	body    *scene.Body
	texture *scene.Texture // nil for a sprite, which is made only if it shows
	uv      [2]gradient    // like all that follow, times the nearness

	lighting
	light lightmap.RGB // of a figure, or of all of an even polygon
	// lightCoords is where a pixel is in the lightmap. The first is also the light on a model's side.
	lightCoords [2]gradient
	// pixelArea is the area that a pixel covers, over the cube of its depth.
	pixelArea float64
}

type lighting uint8

const (
	flatLit lighting = iota
	lightmapped
	gouraudLit
)

var fullbright = lightmap.RGB{lightmap.Neutral, lightmap.Neutral, lightmap.Neutral}

// polygonBuilder gathers the polygons of one picture.
type polygonBuilder struct {
	*Renderer
	camera   Camera
	frame    *scene.Frame
	sampler  *lightmap.Sampler // nil if the lights are not used
	polygons []*polygon

	// These are blocks from which the polygons and their corners are taken.
	block   []polygon
	corners []canvas.Point
	spare   [2]geom.Winding
}

// pointEntities returns the point entities that may be in view.
func (s *polygonBuilder) pointEntities() (bodies []*scene.Body) {
	// A model may reach well beyond its entity's box.
	const beyond = 96
	view := s.camera.frustum()
	for _, b := range s.scene.Bodies {
		if b.IsShown && !s.camera.hides(b, s.frame) && view.intersects(s.frame.Box(b).Grown(geom.Vec{beyond, beyond, beyond})) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// build returns the polygons of the faces in view, and those that add gives some figures, the nearest first.
func (s *polygonBuilder) build(pointEntities []*scene.Body, add func(*frustum, *scene.Body)) []*polygon {
	view := s.camera.frustum()
	for _, b := range s.scene.Bodies {
		switch {
		case len(pointEntities) > 0 && b == pointEntities[0]:
			add(&view, b)
			pointEntities = pointEntities[1:]
		case len(b.Faces) > 0 && !s.camera.hides(b, s.frame) && view.intersects(s.frame.Box(b)):
			moved := view.toLocal(s.frame.Poses[b.Index].Offset, 0)
			for i := range b.Faces {
				s.addFace(&moved, &b.Faces[i], b, s.lightFace)
			}
		}
	}
	slices.SortStableFunc(s.polygons, func(a, b *polygon) int { return cmp.Compare(b.maxInvDepth, a.maxInvDepth) })
	return s.polygons
}

// newPolygon adds one that is empty.
func (s *polygonBuilder) newPolygon() *polygon {
	const atOnce = 256
	if len(s.block) == 0 {
		s.block = make([]polygon, atOnce)
	}
	p := &s.block[0]
	s.block = s.block[1:]
	s.polygons = append(s.polygons, p)
	return p
}

func (s *polygonBuilder) addFace(l *frustum, f *scene.Face, b *scene.Body, lightUp func(*frustum, *polygon)) {
	const edgeOn = 1e-6
	for i, winding := range f.Windings {
		plane := f.Plane(i)
		height := plane.Distance(l.eye)
		if height < edgeOn && (!f.Skin.TwoSided || height > -edgeOn) {
			continue
		}
		winding = s.clip(l, winding)
		if len(winding) < 3 {
			continue
		}
		p := s.newPolygon()
		*p = polygon{face: f, body: b, top: math.Inf(1), invDepth: l.rayGradient(plane.Normal.Mul(-1 / height)), depthBias: depthBiasOf(f, b)}
		if len(s.corners)+len(winding) > cap(s.corners) {
			s.corners = make([]canvas.Point, 0, max(4096, len(winding)))
		}
		first := len(s.corners)
		for _, corner := range winding {
			frame, invDepth := l.project(corner)
			s.corners = append(s.corners, frame)
			p.top = min(p.top, frame[1])
			p.bottom = max(p.bottom, frame[1])
			p.maxInvDepth = max(p.maxInvDepth, invDepth)
		}
		p.corners = s.corners[first:]
		p.pixelArea = 1 / (l.focal * l.focal * math.Abs(height))
		if !f.Skin.IsSprite {
			p.texture = f.Skin.At(s.frame.Time, s.frame.Poses[b.Index].IsAlternate)
		}
		for k, axis := range f.UV.Axes {
			p.uv[k] = l.planeGradient(&p.invDepth, axis, f.UV.Offset[k])
		}
		lightUp(l, p)
	}
}

// depthBiasOf puts what is see-through ahead of the world, that ahead of the entities, and of those the later.
func depthBiasOf(f *scene.Face, b *scene.Body) float64 {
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
func (s *polygonBuilder) clip(l *frustum, winding geom.Winding) geom.Winding {
	for _, side := range l.planes {
		switch least, most := winding.DistanceRange(side); {
		case !(least < 0):
			return nil
		case most > 0:
			s.spare[0], s.spare[1] = winding.AppendClipped(s.spare[1][:0], side), s.spare[0]
			winding = s.spare[0]
		}
	}
	return winding
}

func (s *polygonBuilder) lightFace(l *frustum, p *polygon) {
	switch f := p.face; {
	case s.options.Fullbright, f.Skin.Surface == level.Liquid, f.Skin.Surface == level.Sky:
		p.light = fullbright
	case s.sampler == nil, f.Skin.Surface == level.Tool:
		shade := lightmap.Neutral * lightmap.DirectionalShade(f.Normal)
		p.light = lightmap.RGB{shade, shade, shade}
	default:
		first, second, _ := f.Axes()
		for k, axis := range [2]int{first, second} {
			var along geom.Vec
			along[axis] = 1
			p.lighting, p.lightCoords[k] = lightmapped, l.planeGradient(&p.invDepth, along, 0)
		}
	}
}

// addModel adds a point entity's model or sprite.
func (s *polygonBuilder) addModel(view *frustum, b *scene.Body) {
	box := s.frame.Box(b)
	pose := &s.frame.Poses[b.Index]
	floor := fullbright
	if s.sampler != nil && b.IsLitByFloor() {
		floor = s.sampler.LightPoint(b, box.Centre())
	}
	model := s.scene.ModelOf(b)
	if model.Sprite != nil {
		s.addSprite(view, b, model.Sprite, floor)
		return
	}
	faces, yaw := model.At(s.frame.Time, pose.Yaw)
	turned := view.toLocal(b.Origin.Add(pose.Offset), yaw)
	east, _, _ := geom.Axes(-yaw, 0)
	for i := range faces {
		s.addFace(&turned, &faces[i], b, func(l *frustum, p *polygon) {
			p.light = floor
			if !s.options.Fullbright {
				f := p.face
				facing := scene.FitProjection(f.Windings[0], func(corner int) [2]float64 { return [2]float64{max(f.Normals[0][corner].Dot(east), 0)} })
				p.lighting, p.lightCoords[0] = gouraudLit, l.planeGradient(&p.invDepth, facing.Axes[0], facing.Offset[0])
			}
		})
	}
}

// addSprite adds a square that faces the camera. It takes on a little of the light, but always stays clear.
func (s *polygonBuilder) addSprite(view *frustum, b *scene.Body, skin *scene.Skin, floor lightmap.RGB) {
	const steep, least = 20, 0.72
	box := s.frame.Box(b)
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
	uv := scene.FitProjection(square, func(corner int) [2]float64 { return [...][2]float64{{0, 0}, {0, 1}, {1, 1}, {1, 0}}[corner] })
	s.addFace(view, &scene.Face{Normal: square.Normal(), Windings: []geom.Winding{square}, UV: uv, Skin: skin}, b, func(_ *frustum, p *polygon) {
		for k, x := range floor {
			p.light[k] = least*lightmap.Neutral + (1-least)*min(x, lightmap.Neutral)
		}
	})
}
