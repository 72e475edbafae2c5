package mesh

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// Records calls write for each brush and patch that has something visible left, in the whole map or in a part of
// the map. Each face of a compiled level counts as a brush, with its number in the level. Coordinates are as drawn in
// the editor. A record is valid only during the call.
func (mr *Mesher) Records(m *level.Map, write func(*record.Brush) error) error {
	entities, err := mr.visible(m)
	if err != nil {
		return err
	}
	var builder recordBuilder
	for _, entity := range entities {
		e, curves := entity.Entity, entity.curves
		for _, b := range entity.brushes {
			builder.begin(m, e, b.Index, b.Brush.Line, false)
			if mr.options.All {
				b.makeWindings()
			}
			for i := range b.faces {
				builder.addFace(&b.faces[i], b.Faces[i].Plane)
			}
			for ; len(curves) > 0 && curves[0].brush == b; curves = curves[1:] {
				// With Options.All a brush is the closed solid of its planes, without its displacements.
				if !mr.options.All {
					builder.addCurve(curves[0], b.Brush.Faces[curves[0].index].Texture, [2]float64{1, 1})
				}
			}
			if err := builder.end(write); err != nil {
				return err
			}
		}
		for i := range entity.modelFaces {
			f := &entity.modelFaces[i]
			builder.begin(m, e, f.stored.Index, e.Line, false)
			builder.addFace(f, 0)
			builder.move(entity.Shift)
			if err := builder.end(write); err != nil {
				return err
			}
		}
		for _, c := range curves {
			patch := &e.Patches[c.index]
			builder.begin(m, e, c.index, patch.Line, true)
			if c.isDrawn {
				builder.addCurve(c, patch.Texture, c.material.Size())
			}
			if err := builder.end(write); err != nil {
				return err
			}
		}
	}
	return nil
}

// recordBuilder puts one record together at a time.
type recordBuilder struct {
	record.Brush
	uv [][2]float64
}

func (b *recordBuilder) begin(m *level.Map, e *level.Entity, index, line int, isPatch bool) {
	b.Brush = record.Brush{
		File:      m.File,
		ID:        e.ID,
		Brush:     index,
		IsPatch:   isPatch,
		Line:      line,
		Classname: e.Class(),
		Faces:     b.Faces[:0],
	}
	b.uv = b.uv[:0]
}

func (b *recordBuilder) end(write func(*record.Brush) error) error {
	if len(b.Faces) == 0 {
		return nil
	}
	return write(&b.Brush)
}

func (b *recordBuilder) addFace(f *face, index int) {
	for _, piece := range f.pieces {
		first := len(b.uv)
		projection := projectionOf(f.source, f.material)
		for _, corner := range piece {
			b.uv = append(b.uv, projection.UV(corner))
		}
		b.Faces = append(b.Faces, record.Polygon{
			Face:     index,
			Texture:  f.source.Texture,
			Normal:   f.plane.Normal,
			Vertices: piece,
			UV:       b.uv[first:],
		})
	}
}

// move moves the record's polygons, and their textures with them.
func (b *recordBuilder) move(by geom.Vec) {
	for i := range b.Faces {
		b.Faces[i].Vertices = geom.Winding(b.Faces[i].Vertices).Moved(by)
	}
}

// addCurve adds a polygon for each triangle. Texels is the number of texels in one unit of the surface's UVs.
func (b *recordBuilder) addCurve(c curvedFace, texture string, texels [2]float64) {
	for t := range c.Triangles() {
		first := len(b.uv)
		corners := make(geom.Winding, len(t))
		for k, i := range t {
			v := &c.Vertices[i]
			corners[k] = v.At
			b.uv = append(b.uv, [2]float64{v.UV[0] * texels[0], v.UV[1] * texels[1]})
		}
		if normal := corners.Normal(); normal != (geom.Vec{}) && c.isDrawn && !c.hidden[t] {
			b.Faces = append(b.Faces, record.Polygon{
				Face:     c.index,
				Texture:  texture,
				Normal:   normal,
				Vertices: corners,
				UV:       b.uv[first:],
			})
		}
	}
}
