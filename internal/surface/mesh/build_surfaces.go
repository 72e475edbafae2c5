package mesh

import (
	"cmp"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// phongAngle is the compiler's default smoothing angle, in degrees, for an entity that has _phong. Displacements
// use it too.
const phongAngle = 89

// buildSurfaces gives a group of entities their surfaces, which have no cracks between them.
func (mr *Mesher) buildSurfaces(m *Mesh, group []*meshEntity, fixer *tjunctionFixer) {
	w := newWelder(&m.Points)
	first := len(m.Points)
	isWhole := mr.options.All || mr.options.Uncut
	for _, ent := range group {
		smoothing := mr.options.Smooth
		if angle := ent.Entity.Number("_phong_angle"); angle > 0 || ent.Entity.Number("_phong") != 0 {
			smoothing = cmp.Or(max(angle, 0), phongAngle)
		}
		faces := len(ent.modelFaces)
		for _, brush := range ent.brushes {
			faces += len(brush.faces)
		}
		ent.Surfaces = make([]Surface, 0, faces)
		for _, brush := range ent.brushes {
			if isWhole {
				m.addWhole(brush, smoothing)
			} else {
				ent.addPieces(brush.faces, w, smoothing)
			}
		}
		ent.addPieces(ent.modelFaces, w, smoothing)
		for _, c := range ent.curves {
			if c.isDrawn {
				ent.addCurve(w, c)
			}
		}
	}
	surfaces := func(yield func(*Surface) bool) {
		for _, ent := range group {
			for i := range ent.Surfaces {
				if !yield(&ent.Surfaces[i]) {
					return
				}
			}
		}
	}
	if !isWhole {
		fixer.fix(m, surfaces, first)
	}
	m.smooth(surfaces)
}

// addWhole adds a brush's faces uncut. They share the brush's vertices, and are not welded to other brushes.
func (m *Mesh) addWhole(b *brush, smoothing float64) {
	first := len(m.Points)
	polygons := make([]Polygon, len(b.faces))
	// The number of corners follows from Euler's formula.
	points := make(Polygon, 0, 2*(len(b.Vertices)+len(b.Faces)))
	m.Points = append(m.Points, b.Vertices...)
	for i := range b.faces {
		start := len(points)
		for _, corner := range b.Faces[i].Corners {
			points = append(points, int32(first+corner))
		}
		polygons[i] = slices.Clip(points[start:])
		if b.faces[i].isDrawn && b.faces[i].source.Displacement == nil {
			b.entity.addFace(&b.faces[i], polygons[i:i+1], smoothing)
		}
	}
}

func (ent *meshEntity) addPieces(faces []face, w *welder, smoothing float64) {
	for i := range faces {
		var polygons []Polygon
		for _, piece := range faces[i].pieces {
			if p := w.addPolygon(piece); p != nil {
				polygons = append(polygons, p)
			}
		}
		if polygons != nil {
			ent.addFace(&faces[i], polygons, smoothing)
		}
	}
}

func (ent *meshEntity) addFace(f *face, polygons []Polygon, smoothing float64) {
	f.material.Use()
	if f.material.Surface != level.Opaque {
		smoothing = 0
	}
	s := Surface{Material: f.material, Polygons: polygons, face: f.source, normal: &f.plane.Normal, smoothing: smoothing}
	if f.stored != nil {
		s.Light = &f.stored.Light
	}
	ent.Surfaces = append(ent.Surfaces, s)
}

func (ent *meshEntity) addCurve(w *welder, c curvedFace) {
	s := Surface{Material: c.material}
	tile := [2]float64{1, 1}
	c.material.Use()
	if c.brush != nil {
		s.smoothing = phongAngle
		tile = c.material.Size()
	}
	points := make([]int32, len(c.Vertices))
	maxTriangles := 2 * (c.Rows - 1) * (c.Columns - 1)
	s.Polygons = make([]Polygon, 0, maxTriangles)
	s.curve = &patchSurface{c.Vertices, make([][3]int32, 0, maxTriangles), newTiling(tile, c.Vertices[0].UV)}
	for i, v := range c.Vertices {
		points[i] = w.add(v.At)
	}
	for t := range c.Triangles() {
		normal := geom.Winding{c.Vertices[t[0]].At, c.Vertices[t[1]].At, c.Vertices[t[2]].At}.Normal()
		p := Polygon{points[t[0]], points[t[1]], points[t[2]]}.welded()
		if normal == (geom.Vec{}) || p == nil || c.hidden[t] {
			continue
		}
		s.Polygons = append(s.Polygons, p)
		s.curve.triangles = append(s.curve.triangles, [3]int32{int32(t[0]), int32(t[1]), int32(t[2])})
	}
	if len(s.Polygons) > 0 {
		ent.Surfaces = append(ent.Surfaces, s)
	}
}
