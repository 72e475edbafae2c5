// Package render draws a level by casting a ray for each pixel at its brushes.
//
// A map goes in, and becomes a [Scene] of convex solids and lights, each under
// a spatial index. A [Camera] then gives a picture. No game asset is read:
// surfaces get a colour from their texture's name. Every pixel depends only on
// the scene and the camera, so a picture is the same on any number of cores.
package render

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/material"
)

// Options says what goes into a scene.
type Options struct {
	Mode       classes.Modes
	NoEntities bool // leaves out the markers of monsters and items
	// Warn is told of whatever has to be left out.
	Warn func(error)
}

// Scene is a level ready to be drawn. It does not change, so goroutines can share it.
type Scene struct {
	solids []solid
	faces  []face
	index  *geom.BVH
	boxes  []geom.Box // of the solids
	lights lights
}

// solid is a brush, or the marker of a point entity.
type solid struct {
	planes []geom.Plane
	first  int32 // its face for each plane starts here
	liquid bool
	shades bool // it casts shadows
}

// face is how one side of a solid looks.
type face struct {
	surface    level.Surface
	normal     geom.Vec
	material   material.StandIn
	projection level.Projection
}

// NewScene gathers what the game would show of a map.
func NewScene(m *level.Map, options Options) *Scene {
	s := &Scene{lights: gatherLights(m)}
	m.WarnOfCurves(options.Warn)
	shaper, materials := level.Shaper{Warn: options.Warn}, map[string]material.StandIn{}
	add := func(shape solid, faces []face, box geom.Box) {
		shape.first = int32(len(s.faces))
		s.solids, s.faces, s.boxes = append(s.solids, shape), append(s.faces, faces...), append(s.boxes, box)
	}
	for _, e := range m.Entities {
		class := e.Class()
		if classes.IsHidden(class) || classes.ModesOf(m.Game, e)&options.Mode == 0 {
			continue
		}
		shift := m.Shift(e)
		for brush := range shaper.Solids(m, e) {
			shape, faces := fromBrush(m, e, brush, shift, materials)
			if !brush.Brush.Hidden && slices.ContainsFunc(faces, func(f face) bool { return f.surface != level.Tool }) {
				add(shape, faces, brush.Bounds().Moved(shift))
			}
		}
		if shape, faces, box := marker(e); faces != nil && !options.NoEntities {
			add(shape, faces, box)
		}
	}
	s.index = geom.NewBVH(s.boxes)
	return s
}

// IsEmpty reports whether there is nothing to see from anywhere.
func (s *Scene) IsEmpty() bool { return len(s.solids) == 0 }

func fromBrush(m *level.Map, e *level.Entity, brush level.Solid, shift geom.Vec, materials map[string]material.StandIn) (shape solid, faces []face) {
	// As in the light compiler, only the world's solid brushes cast shadows.
	shape.shades = classes.IsWorldGeometry(e.Class())
	origin := e.PlaneOrigin()
	for _, polygon := range brush.Faces {
		source, plane := &brush.Brush.Faces[polygon.Plane], brush.Planes[polygon.Plane]
		look, known := materials[source.Texture]
		if !known {
			look = material.StandInFor(source.Texture)
			materials[source.Texture] = look
		}
		f := face{source.Surface(m.Game), plane.Normal, look, source.Projection(origin)}
		for k, axis := range f.projection.Axes {
			f.projection.Offset[k] -= axis.Dot(shift)
		}
		plane.Dist += plane.Normal.Dot(shift)
		shape.planes, faces = append(shape.planes, plane), append(faces, f)
		shape.liquid = shape.liquid || f.surface == level.Liquid
		shape.shades = shape.shades && f.surface != level.Liquid && f.surface != level.Sky
	}
	return shape, faces
}
