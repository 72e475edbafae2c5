package mesh

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/curve"
	"mappipe/internal/surface/material"
)

// Surface is the visible part of a face, or a curved surface.
type Surface struct {
	Material *material.Material
	Polygons []Polygon
	// Light is the stored light of a compiled level's face, and nil for any other surface.
	Light *level.Lightmap

	// face and normal are nil if the surface is curved.
	face   *level.Face
	normal *geom.Vec
	curve  *patchSurface // nil if the surface is flat
	// corners holds the corners of each polygon. The whole slice, or a polygon's entry, stays nil as long as the
	// corners can be computed from the face or the curve, which saves most of a mesh's memory.
	corners [][]Corner
	// smoothing is the greatest angle, in degrees, across which the surface's normals are smoothed.
	smoothing float64
}

// patchSurface holds the data from which the corners of a patch or a displacement are computed.
type patchSurface struct {
	vertices  []curve.Vertex
	triangles [][3]int32 // indices into vertices, a triangle for each polygon
	tiles     tiling
}

func (p *patchSurface) appendCorners(corners []Corner, polygon int) []Corner {
	t := p.triangles[polygon]
	normal := geom.Winding{p.vertices[t[0]].At, p.vertices[t[1]].At, p.vertices[t[2]].At}.Normal()
	for _, i := range t {
		v := &p.vertices[i]
		c := Corner{v.Normal, p.tiles.at(v.UV), v.Flat}
		// Where the surface has no normal, or folds over, the triangle's own normal is used.
		if v.Normal.Dot(normal) <= 0 {
			c.Normal = normal
		}
		corners = append(corners, c)
	}
	return corners
}

// Polygon is a list of indices into Mesh.Points. It is convex and runs counter-clockwise, and some of its points
// may be collinear.
type Polygon []int32

// Corner is the vertex attributes of one polygon at one of its points.
type Corner struct {
	Normal geom.Vec
	// UV is in tiles from the image's top left, and Lightmap runs from 0 to 1.
	UV, Lightmap [2]float64
}

// AppendCorners appends the corners of the surface's polygon with the given index.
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

// cornersOf computes and stores all of a surface's corners, and returns them for the caller to modify.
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

// projectionOf returns a face's texture projection, in texels. For a texture matrix the projection depends on
// the size of the image.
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

// IsSmoothed reports whether the normals at a surface's corners may differ from the normal of its plane.
func (s *Surface) IsSmoothed() bool { return s.face == nil || s.smoothing > 0 }
