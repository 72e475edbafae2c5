package render

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/surface/material"
	"mappipe/internal/view/canvas"
	"mappipe/internal/view/lightmap"
	"mappipe/internal/view/scene"
)

// This file culls, clips and projects the faces in view, and sets up their polygons for the rasterizer.

// polygon is one winding of a face, clipped and projected onto the screen.
type polygon struct {
	corners     []canvas.Point
	top, bottom float64
	// invDepth is 1 over the depth, and maxInvDepth is its value at the nearest corner.
	invDepth    gradient
	maxInvDepth float64
	// depthBias is a factor very near 1 for the inverse depth, which settles which of two coplanar polygons is seen.
	depthBias float64

	face    *scene.Face
	body    *scene.Body
	texture *scene.Texture // nil for a sprite, whose texture is made only if it shows
	uv      [2]gradient    // the texture coordinates, over the depth

	lighting
	light lightmap.RGB // of all of a flatLit polygon, or of the floor below a gouraudLit model
	// lightCoords are the coordinates in the lightmap, over the depth. In a gouraudLit polygon, the first is instead how
	// much the surface faces the light, over the depth.
	lightCoords [2]gradient
	// pixelArea is the area that a pixel covers, over the cube of its depth.
	pixelArea float64
}

// lighting is the way that a polygon is lit.
type lighting uint8

const (
	flatLit lighting = iota
	lightmapped
	gouraudLit
)

// fullbright is the light that shows a texture at its own brightness.
var fullbright = lightmap.RGB{lightmap.Neutral, lightmap.Neutral, lightmap.Neutral}

// polygonBuilder collects the polygons of one picture.
type polygonBuilder struct {
	*Renderer
	camera   Camera
	frame    *scene.Frame
	sampler  *lightmap.Sampler // nil if the lights are not used
	polygons []*polygon

	// Polygons and their corners are allocated from these two blocks.
	block   []polygon
	corners []canvas.Point
	// spare are the two buffers that clip alternates between.
	spare [2]geom.Winding
}

// pointEntities returns the point entities that may be in view.
func (pb *polygonBuilder) pointEntities() (bodies []*scene.Body) {
	// A model may reach well beyond its entity's box.
	const margin = 96
	view := pb.camera.frustum()
	for _, b := range pb.scene.Bodies {
		if !b.IsShown || pb.camera.hides(b, pb.frame) {
			continue
		}
		if view.intersects(pb.frame.Box(b).Grown(geom.Vec{margin, margin, margin})) {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// build returns the polygons in view, nearest first. They come from the faces of the bodies, and from calling add for
// each of the given point entities.
func (pb *polygonBuilder) build(pointEntities []*scene.Body, add func(*frustum, *scene.Body)) []*polygon {
	view := pb.camera.frustum()
	for _, b := range pb.scene.Bodies {
		switch {
		case len(pointEntities) > 0 && b == pointEntities[0]:
			add(&view, b)
			pointEntities = pointEntities[1:]
		case len(b.Faces) > 0 && !pb.camera.hides(b, pb.frame) && view.intersects(pb.frame.Box(b)):
			moved := view.toLocal(pb.frame.Poses[b.Index].Offset, 0)
			for i := range b.Faces {
				pb.addFace(&moved, &b.Faces[i], b, pb.lightFace)
			}
		}
	}
	slices.SortStableFunc(pb.polygons, func(a, b *polygon) int { return cmp.Compare(b.maxInvDepth, a.maxInvDepth) })
	return pb.polygons
}

// newPolygon adds an empty polygon, and returns it.
func (pb *polygonBuilder) newPolygon() *polygon {
	const blockSize = 256
	if len(pb.block) == 0 {
		pb.block = make([]polygon, blockSize)
	}
	p := &pb.block[0]
	pb.block = pb.block[1:]
	pb.polygons = append(pb.polygons, p)
	return p
}

// addFace adds a polygon for each winding of a face that is in view and not back-facing.
func (pb *polygonBuilder) addFace(view *frustum, f *scene.Face, b *scene.Body, setLighting func(*frustum, *polygon)) {
	const edgeOn = 1e-6
	for i, winding := range f.Windings {
		plane := f.Plane(i)
		height := plane.Distance(view.eye)
		if height < edgeOn && (!f.Skin.TwoSided || height > -edgeOn) {
			continue
		}
		winding = pb.clip(view, winding)
		if len(winding) < 3 {
			continue
		}
		p := pb.newPolygon()
		*p = polygon{
			face:      f,
			body:      b,
			top:       math.Inf(1),
			invDepth:  view.rayGradient(plane.Normal.Mul(-1 / height)),
			depthBias: depthBiasOf(f, b),
		}
		if len(pb.corners)+len(winding) > cap(pb.corners) {
			pb.corners = make([]canvas.Point, 0, max(4096, len(winding)))
		}
		first := len(pb.corners)
		for _, corner := range winding {
			point, invDepth := view.project(corner)
			pb.corners = append(pb.corners, point)
			p.top = min(p.top, point[1])
			p.bottom = max(p.bottom, point[1])
			p.maxInvDepth = max(p.maxInvDepth, invDepth)
		}
		p.corners = pb.corners[first:]
		p.pixelArea = 1 / (view.focal * view.focal * math.Abs(height))
		if !f.Skin.IsSprite {
			p.texture = f.Skin.At(pb.frame.Time, pb.frame.Poses[b.Index].IsAlternate)
		}
		for k, axis := range f.UV.Axes {
			p.uv[k] = view.planeGradient(&p.invDepth, axis, f.UV.Offset[k])
		}
		setLighting(view, p)
	}
}

// depthBiasOf returns a face's depth bias. Among coplanar faces, translucent faces win over the world, the world wins
// over entities, and a later entity wins over an earlier.
func depthBiasOf(f *scene.Face, b *scene.Body) float64 {
	const epsilon, entities = 1e-9, 1024
	switch {
	case f.Skin.Blend == material.Translucent:
		return 1 + epsilon*entities
	case b.Index == 0:
		return 1
	}
	return 1 - epsilon*float64(entities-b.Index%entities)
}

// clip returns the part of a winding that is in view. The result is valid only until the next call.
func (pb *polygonBuilder) clip(view *frustum, winding geom.Winding) geom.Winding {
	for _, side := range view.planes {
		switch minDistance, maxDistance := winding.DistanceRange(side); {
		case !(minDistance < 0):
			return nil
		case maxDistance > 0:
			pb.spare[0], pb.spare[1] = pb.spare[1], pb.spare[0]
			pb.spare[0] = winding.AppendClipped(pb.spare[0][:0], side)
			winding = pb.spare[0]
		}
	}
	return winding
}

// lightFace sets the lighting of a polygon of a brush or a curved surface.
func (pb *polygonBuilder) lightFace(view *frustum, p *polygon) {
	switch f := p.face; {
	case pb.sampler != nil && pb.baker().Lights(f):
		p.lighting = lightmapped
		projection := lightmap.Coordinates(f)
		for k, axis := range projection.Axes {
			p.lightCoords[k] = view.planeGradient(&p.invDepth, axis, projection.Offset[k])
		}
	case pb.options.Fullbright, f.IsFullbright():
		p.light = fullbright
	default:
		shade := lightmap.Neutral * lightmap.DirectionalShade(f.Normal)
		p.light = lightmap.RGB{shade, shade, shade}
	}
}

// addModel adds a point entity's model or sprite.
func (pb *polygonBuilder) addModel(view *frustum, b *scene.Body) {
	box := pb.frame.Box(b)
	pose := &pb.frame.Poses[b.Index]
	floor := fullbright
	if pb.sampler != nil && b.IsLitByFloor() {
		floor = pb.sampler.LightPoint(b, box.Centre())
	}
	model := pb.scene.ModelOf(b)
	if model.Sprite != nil {
		pb.addSprite(view, b, model.Sprite, floor)
		return
	}
	faces, yaw := model.At(pb.frame.Time, pose.Yaw)
	turned := view.toLocal(b.Origin.Add(pose.Offset), yaw)
	east, _, _ := geom.Axes(-yaw, 0)
	for i := range faces {
		pb.addFace(&turned, &faces[i], b, func(local *frustum, p *polygon) {
			p.light = floor
			if !pb.options.Fullbright {
				f := p.face
				facing := scene.FitProjection(f.Windings[0], func(corner int) [2]float64 {
					return [2]float64{max(f.Normals[0][corner].Dot(east), 0)}
				})
				p.lighting = gouraudLit
				p.lightCoords[0] = local.planeGradient(&p.invDepth, facing.Axes[0], facing.Offset[0])
			}
		})
	}
}

// addSprite adds a square that faces the camera. The light on the floor dims the sprite a little, but never hides it.
func (pb *polygonBuilder) addSprite(view *frustum, b *scene.Body, skin *scene.Skin, floor lightmap.RGB) {
	const maxViewAngle, minBrightness = 20, 0.72
	box := pb.frame.Box(b)
	size := b.SpriteSize()
	centre := geom.Vec{box.Centre()[0], box.Centre()[1], box.Min[2] + size/2}
	// The sprite stands upright, and leans only if it would be seen at more than maxViewAngle.
	_, right, up := geom.Axes(pb.camera.Yaw, pb.camera.Pitch-min(max(pb.camera.Pitch, -maxViewAngle), maxViewAngle))
	// Drawn nearer and smaller, the sprite looks the same, but a wall beside it does not cut it.
	toward := centre.Sub(view.eye)
	scale := max(1-0.45*min(box.Size()[0], box.Size()[1])/toward.Len(), 0.5)
	centre = view.eye.Add(toward.Mul(scale))
	right = right.Mul(scale * size / 2)
	up = up.Mul(scale * size / 2)
	square := geom.Winding{
		centre.Sub(right).Add(up),
		centre.Sub(right).Sub(up),
		centre.Add(right).Sub(up),
		centre.Add(right).Add(up),
	}
	uv := scene.FitProjection(square, func(corner int) [2]float64 {
		return [...][2]float64{{0, 0}, {0, 1}, {1, 1}, {1, 0}}[corner]
	})
	face := &scene.Face{Normal: square.Normal(), Windings: []geom.Winding{square}, UV: uv, Skin: skin}
	pb.addFace(view, face, b, func(_ *frustum, p *polygon) {
		for k, x := range floor {
			p.light[k] = minBrightness*lightmap.Neutral + (1-minBrightness)*min(x, lightmap.Neutral)
		}
	})
}
