package mesh

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/geom"
	"mappipe/internal/level"
)

const (
	// phongAngle is the compiler's for an entity that has _phong, and also that of displacements.
	phongAngle = 89
	// Whole multiples of tileStep are taken off a surface's coordinates, so that they
	// stay precise in 32 bits. Neighbours mostly lose the same, and can still share vertices.
	tileStep = 32
	maxTiles = 1e9
)

// join gives a group of bodies their surfaces, which have no cracks between them.
func (r *Mesher) join(mesh *Mesh, group []*body) {
	w, first := newWelder(&mesh.Points), len(mesh.Points)
	var surfaces []*Surface
	for _, b := range group {
		smoothing := r.options.Smooth
		if angle := b.Entity.Number("_phong_angle"); b.Entity.Number("_phong") != 0 {
			smoothing = cmp.Or(max(angle, 0), phongAngle)
		}
		for _, brush := range b.brushes {
			r.addFaces(w, brush, smoothing)
		}
		for _, c := range b.curves {
			if c.isDrawn {
				b.addCurve(w, c)
			}
		}
		for i := range b.Surfaces {
			surfaces = append(surfaces, &b.Surfaces[i])
		}
	}
	if !r.options.All {
		mend(surfaces, mesh.Points, first)
	}
	for _, s := range surfaces {
		s.layTexture(mesh.Points)
	}
	smooth(surfaces, mesh.Points)
}

func (r *Mesher) addFaces(w *welder, b *brush, smoothing float64) {
	count := 0
	for i := range b.faces {
		for _, piece := range b.faces[i].pieces {
			count += len(piece)
		}
	}
	corners, first := make([]Corner, 0, count), len(*w.points)
	if r.options.All {
		*w.points = append(*w.points, b.Vertices...)
	}
	for i := range b.faces {
		f, s := &b.faces[i], Surface{Material: b.faces[i].material, normal: b.faces[i].plane.Normal}
		if f.source.Displacement != nil {
			continue
		}
		for _, piece := range f.pieces {
			start := len(corners)
			for k, at := range piece {
				corner := Corner{Normal: f.plane.Normal}
				if r.options.All {
					corner.Point = int32(first + b.Faces[i].Corners[k])
				} else {
					corner.Point = w.add(at)
				}
				corners = append(corners, corner)
			}
			s.add(corners[start:])
		}
		if s.Material.Surface == level.Opaque {
			s.smoothing = smoothing
		}
		if len(s.Polygons) > 0 {
			s.projection = new(f.texels(b.body.Entity))
			b.body.Surfaces = append(b.body.Surfaces, s)
		}
	}
}

func (b *body) addCurve(w *welder, c curved) {
	s, tile := Surface{Material: c.material}, [2]float64{1, 1}
	if size := c.material.Size(); c.brush != nil {
		s.smoothing, tile = phongAngle, size
	}
	corners := make([]Corner, len(c.Vertices))
	for i, v := range c.Vertices {
		corners[i] = Corner{w.add(v.At), v.Normal, [2]float64{v.UV[0] / tile[0], v.UV[1] / tile[1]}, v.Flat}
	}
	for t := range c.Triangles() {
		normal := geom.Winding{c.Vertices[t[0]].At, c.Vertices[t[1]].At, c.Vertices[t[2]].At}.Normal()
		if normal == (geom.Vec{}) {
			continue
		}
		triangle := Polygon{corners[t[0]], corners[t[1]], corners[t[2]]}
		for k := range triangle {
			// Where the surface has no normal, or folds over, the triangle's own serves.
			if triangle[k].Normal.Dot(normal) <= 0 {
				triangle[k].Normal = normal
			}
		}
		s.add(triangle)
	}
	if len(s.Polygons) > 0 {
		b.Surfaces = append(b.Surfaces, s)
	}
}

// add appends a polygon, without the corners that welding has made one.
func (s *Surface) add(p Polygon) {
	p = slices.CompactFunc(p, func(a, b Corner) bool { return a.Point == b.Point })
	if len(p) > 1 && p[0].Point == p[len(p)-1].Point {
		p = p[:len(p)-1]
	}
	if len(p) >= 3 {
		s.Polygons = append(s.Polygons, slices.Clip(p))
	}
}

func (s *Surface) layTexture(points []geom.Vec) {
	size, whole := s.Material.Size(), [2]float64{}
	for i, p := range s.Polygons {
		for j := range p {
			uv := &p[j].UV
			if s.projection != nil {
				*uv = s.projection.UV(points[p[j].Point])
				uv[0], uv[1] = uv[0]/size[0], uv[1]/size[1]
			}
			for k := range uv {
				if i+j == 0 {
					whole[k] = tileStep * math.Round(uv[k]/tileStep)
				}
				if uv[k] -= whole[k]; !(math.Abs(uv[k]) < maxTiles) {
					uv[k] = 0
				}
			}
		}
	}
}
