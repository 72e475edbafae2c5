package mesh

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/curve"
	"mappipe/internal/surface/material"
)

// Surface is what is left of a face, or a curved surface.
type Surface struct {
	Material *material.Material
	Polygons []Polygon

	// Both are nil if it is curved.
	face   *level.Face
	normal *geom.Vec
	curve  *patchSurface // nil if it is flat
	// corners go with the polygons. They are nil, all or each, as long as they follow from the face or the curve, which saves most of a mesh's memory.
	corners [][]Corner
	// smoothing is the greatest angle, in degrees, across which its normals are smoothed.
	smoothing float64
}

// patchSurface is what the corners of a curved surface follow from.
type patchSurface struct {
	vertices  []curve.Vertex
	triangles [][3]int32 // of those, one for each polygon
	tiles     tiling
}

func (p *patchSurface) appendCorners(corners []Corner, polygon int) []Corner {
	t := p.triangles[polygon]
	normal := geom.Winding{p.vertices[t[0]].At, p.vertices[t[1]].At, p.vertices[t[2]].At}.Normal()
	for _, i := range t {
		v := &p.vertices[i]
		c := Corner{v.Normal, p.tiles.at(v.UV), v.Flat}
		// Where the surface has no normal, or folds over, the triangle's own serves.
		if v.Normal.Dot(normal) <= 0 {
			c.Normal = normal
		}
		corners = append(corners, c)
	}
	return corners
}

// Polygon is some of a mesh's points. It is convex and runs counter-clockwise, and some of them may lie in a line.
type Polygon []int32

// Corner is what one polygon has at one of its points.
type Corner struct {
	Normal geom.Vec
	// UV is in tiles from the image's top left, and Lightmap runs from 0 to 1.
	UV, Lightmap [2]float64
}

// AppendCorners appends those of one of a surface's polygons.
func (m *Mesh) AppendCorners(corners []Corner, s *Surface, polygon int) []Corner {
	switch {
	case s.corners != nil && s.corners[polygon] != nil:
		return append(corners, s.corners[polygon]...)
	case s.curve != nil:
		return s.curve.appendCorners(corners, polygon)
	}
	projection := projectionOf(s.face, s.Material)
	tiles := newTiling(s.Material.Size(), projection.UV(m.Points[s.Polygons[0][0]]))
	for _, point := range s.Polygons[polygon] {
		corners = append(corners, Corner{Normal: *s.normal, UV: tiles.at(projection.UV(m.Points[point]))})
	}
	return corners
}

// cornersOf returns a surface's corners, to be changed.
func (m *Mesh) cornersOf(s *Surface) [][]Corner {
	for i, p := range s.Polygons {
		if s.corners == nil || s.corners[i] == nil {
			s.setCorners(i, m.AppendCorners(make([]Corner, 0, len(p)), s, i))
		}
	}
	return s.corners
}

func (s *Surface) setCorners(polygon int, corners []Corner) {
	if s.corners == nil {
		s.corners = make([][]Corner, len(s.Polygons))
	}
	s.corners[polygon] = corners
}

// projectionOf returns a face's projection. A texture matrix needs the size of its image for that.
func projectionOf(f *level.Face, mat *material.Material) level.Projection {
	if !f.Syntax.HasMatrix() {
		return f.Projection(geom.Vec{})
	}
	sized := f.ForImage(mat.Size())
	return sized.Projection(geom.Vec{})
}

// Flat returns the normal of a surface that is not curved, and its texture's projection in texels.
func (s *Surface) Flat() (normal geom.Vec, texels level.Projection, isFlat bool) {
	if s.face == nil {
		return normal, texels, false
	}
	return *s.normal, projectionOf(s.face, s.Material), true
}

// IsSmoothed reports whether the normals at a surface's corners may differ from its own.
func (s *Surface) IsSmoothed() bool { return s.face == nil || s.smoothing > 0 }
