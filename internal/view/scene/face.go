package scene

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/mesh"
)

// Face is what can be seen of a brush's face, or one triangle of a curved surface or a model.
type Face struct {
	Normal   geom.Vec
	Windings []geom.Winding
	// Normals has one for each corner of each piece, or is nil if the face is not smoothed.
	Normals [][]geom.Vec
	// UV gives tiles, not texels.
	UV   level.Projection
	Skin *Skin

	// The faces of a figure have none of these.
	Body   *Body
	Index  int // among all the faces of bodies
	Bounds geom.Box
}

// Plane returns that of a piece, which may be set back a little from the others.
func (f *Face) Plane(winding int) geom.Plane {
	return geom.Plane{Normal: f.Normal, Dist: f.Normal.Dot(f.Windings[winding][0])}
}

// Axes returns the two coordinates along which the face spreads most, and the third.
func (f *Face) Axes() (first, second, normalAxis int) {
	// The slight preference keeps faces at 45° from differing by rounding.
	x := math.Abs(f.Normal[0]) * 1.0001
	y := math.Abs(f.Normal[1])
	z := math.Abs(f.Normal[2]) * 1.0002
	switch {
	case z >= x && z >= y:
		return 0, 1, 2
	case x >= y:
		return 1, 2, 0
	}
	return 0, 2, 1
}

func (s *Scene) addSurfaces(b *Body, m *mesh.Mesh, object *mesh.Object) {
	var corners []mesh.Corner
	b.Faces = make([]Face, 0, len(object.Surfaces))
	for i := range object.Surfaces {
		surface := &object.Surfaces[i]
		skin := s.skinOf(surface.Material, b)
		normal, texels, isFlat := surface.Flat()
		for k, polygon := range surface.Polygons {
			winding := make(geom.Winding, len(polygon))
			for n, point := range polygon {
				winding[n] = m.Points[point].Add(object.Shift)
			}
			if surface.IsSmoothed() {
				corners = m.AppendCorners(corners[:0], surface, k)
			}
			switch {
			case !isFlat:
				uv := func(corner int) [2]float64 { return corners[corner].UV }
				b.Faces = append(b.Faces, Face{Normal: winding.Normal(), UV: FitProjection(winding, uv), Skin: skin})
			case k == 0:
				b.Faces = append(b.Faces, Face{Normal: normal, UV: normalizeProjection(texels, skin.Size, object.Shift), Skin: skin})
			}
			f := &b.Faces[len(b.Faces)-1]
			f.Windings = append(f.Windings, winding)
			if surface.IsSmoothed() {
				normals := make([]geom.Vec, len(corners))
				for n := range corners {
					normals[n] = corners[n].Normal
				}
				f.Normals = append(f.Normals, normals)
			}
			if !isFlat {
				b.Bounds = b.Bounds.Union(geom.BoxAround(winding...))
				b.addPatchSolid(f)
			}
		}
	}
	b.Faces = slices.DeleteFunc(b.Faces, func(f Face) bool { return f.Normal == geom.Vec{} })
}

// normalizeProjection returns a projection in texels as one in tiles, for a face that has been shifted.
func normalizeProjection(pr level.Projection, size [2]float64, shift geom.Vec) level.Projection {
	for k, axis := range pr.Axes {
		pr.Axes[k], pr.Offset[k] = axis.Mul(1/size[k]), (pr.Offset[k]-axis.Dot(shift))/size[k]
	}
	return pr
}

// FitProjection returns the projection that gives two values at the corners of a triangle, which may have further corners along its sides.
func FitProjection(corners geom.Winding, valuesAt func(corner int) [2]float64) (pr level.Projection) {
	second, third, largest := 1, 2, 0.0
	for i := 1; i < len(corners); i++ {
		for k := i + 1; k < len(corners); k++ {
			if area := corners[i].Sub(corners[0]).Cross(corners[k].Sub(corners[0])).LenSqr(); area > largest {
				second = i
				third = k
				largest = area
			}
		}
	}
	a := corners[second].Sub(corners[0])
	b := corners[third].Sub(corners[0])
	first := valuesAt(0)
	n := a.Cross(b).Mul(1 / max(largest, math.SmallestNonzeroFloat32))
	for k := range pr.Axes {
		pr.Axes[k] = b.Cross(n).Mul(valuesAt(second)[k] - first[k]).Add(n.Cross(a).Mul(valuesAt(third)[k] - first[k]))
		pr.Offset[k] = first[k] - pr.Axes[k].Dot(corners[0])
	}
	return pr
}
