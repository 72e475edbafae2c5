// Package mesh turns brushes into textured polygons, and writes them as OBJ.
package mesh

import (
	"iter"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

// Options says what to mesh.
type Options struct {
	// All keeps what the game never draws: triggers, faces with tool textures, and what is hidden in a VMF.
	All bool
	// Warn is told of whatever has to be left out.
	Warn func(error)
}

// Brush is a brush as polygons, with the solid that they bound.
type Brush struct {
	stream.Brush
	Entity *level.Entity
	Solid  level.Solid
	// Corners holds, for each polygon, the indices of its vertices in the solid.
	Corners [][]int
}

// Brushes yields the map's brushes where they were drawn. Each is valid only
// until the next is yielded.
func Brushes(m *level.Map, options Options) iter.Seq[*Brush] {
	return func(yield func(*Brush) bool) {
		m.WarnOfCurves(options.Warn)
		shaper := level.Shaper{Warn: options.Warn}
		var b Brush
		var vertices []geom.Vec
		var uv [][2]float64
		for _, e := range m.Entities {
			class, origin := e.Class(), e.PlaneOrigin()
			if !options.All && (e.Hidden || classes.IsHidden(class)) {
				continue
			}
			for solid := range shaper.Solids(m, e) {
				if solid.Brush.Hidden && !options.All {
					continue
				}
				b.Brush = stream.Brush{File: m.File, ID: e.ID, Brush: solid.Index, Line: solid.Brush.Line, Classname: class, Faces: b.Faces[:0]}
				b.Entity, b.Solid, b.Corners = e, solid, b.Corners[:0]
				vertices, uv = vertices[:0], uv[:0]
				for _, polygon := range solid.Faces {
					face := &solid.Brush.Faces[polygon.Plane]
					if !options.All && face.Surface(m.Game) == level.Tool {
						continue
					}
					first, projection := len(vertices), face.Projection(origin)
					for _, corner := range polygon.Corners {
						vertices = append(vertices, solid.Vertices[corner])
						uv = append(uv, projection.UV(solid.Vertices[corner]))
					}
					b.Corners = append(b.Corners, polygon.Corners)
					b.Faces = append(b.Faces, stream.Polygon{
						Face: polygon.Plane, Texture: face.Texture, Normal: solid.Planes[polygon.Plane].Normal,
						Vertices: vertices[first:], UV: uv[first:],
					})
				}
				if len(b.Faces) > 0 && !yield(&b) {
					return
				}
			}
		}
	}
}

// WriteRecords writes a brush record for each of the map's brushes.
func WriteRecords(out *stream.Encoder, m *level.Map, options Options) error {
	for b := range Brushes(m, options) {
		if err := out.Brush(&b.Brush); err != nil {
			return err
		}
	}
	return nil
}
