package record

import "mappipe/internal/base/geom"

// Brush is the record of a brush or a patch as polygons, in map coordinates.
type Brush struct {
	File      string
	ID        int // the id of the brush's entity
	Brush     int // the index among the entity's brushes, or among its patches
	IsPatch   bool
	Line      int
	Classname string
	Faces     []Polygon
}

// Polygon is a face of a brush, a part of a face, or a triangle of a curved surface.
type Polygon struct {
	Face     int // the index among the brush's faces
	Texture  string
	Normal   geom.Vec
	Vertices []geom.Vec   // counter-clockwise seen from outside
	UV       [][2]float64 // in texels
}

// Brush writes a brush record, or a patch record.
func (w *Encoder) Brush(b *Brush) error {
	begin := `{"type":"brush","file":`
	indexName := `,"brush":`
	if b.IsPatch {
		begin = `{"type":"patch","file":`
		indexName = `,"patch":`
	}
	w.text(begin, b.File)
	w.number(`,"id":`, float64(b.ID))
	w.number(indexName, float64(b.Brush))
	if b.Line > 0 {
		w.number(`,"line":`, float64(b.Line))
	}
	w.text(`,"classname":`, b.Classname)
	w.raw(`,"faces":`)
	w.array(len(b.Faces), func(i int) {
		f := &b.Faces[i]
		if b.IsPatch {
			w.text(`{"texture":`, f.Texture)
		} else {
			w.number(`{"face":`, float64(f.Face))
			w.text(`,"texture":`, f.Texture)
		}
		// Adding 0 turns -0 into 0.
		w.numbers(`,"normal":`, []float64{f.Normal[0] + 0, f.Normal[1] + 0, f.Normal[2] + 0})
		w.raw(`,"vertices":`)
		w.array(len(f.Vertices), func(k int) { w.rounded("", f.Vertices[k][:]) })
		w.raw(`,"uv":`)
		w.array(len(f.UV), func(k int) { w.rounded("", f.UV[k][:]) })
		w.raw("}")
	})
	w.raw("}")
	return w.endLine()
}
