package scene

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/mesh"
)

// Face is the visible part of a brush face, or one triangle of a curved surface or a model.
type Face struct {
	Normal   geom.Vec
	Windings []geom.Winding
	// Normals has a normal for each corner of each winding, or is nil if the face is not smoothed.
	Normals [][]geom.Vec
	// UV gives texture coordinates in repeats of the texture, not in texels.
	UV   level.Projection
	Skin *Skin
	// Light is the stored light of a compiled level's face, and nil for any other face.
	Light *level.Lightmap

	// Body, Index and Bounds are not set in the faces of a [Model].
	Body   *Body
	Index  int // among the faces of all bodies
	Bounds geom.Box
}

// Plane returns the plane of one of the face's windings, which may be set back a little from the other windings.
func (f *Face) Plane(winding int) geom.Plane {
	return geom.Plane{Normal: f.Normal, Dist: f.Normal.Dot(f.Windings[winding][0])}
}

// IsFullbright reports whether the game shows the face as it was painted.
func (f *Face) IsFullbright() bool {
	if f.Light != nil {
		return f.Light.IsFullbright
	}
	return f.Skin.Surface == level.Liquid || f.Skin.Surface == level.Sky
}

// Axes returns the two world axes along which the face extends most, and the axis that is nearest to its normal.
func (f *Face) Axes() (first, second, normalAxis int) {
	// The slight bias keeps rounding from giving different axes to faces at 45°.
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

// addSurfaces gives a body the faces of its object in the mesh, and the solids and bounds of its curved surfaces.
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
				uv := normalizeProjection(texels, skin.Size, object.Shift)
				light := storedLightOf(surface.Light, skin, object.Shift)
				b.Faces = append(b.Faces, Face{Normal: normal, UV: uv, Skin: skin, Light: light})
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

// normalizeProjection converts a projection from texels to repeats of the texture, for a face that has been shifted.
func normalizeProjection(pr level.Projection, size [2]float64, shift geom.Vec) level.Projection {
	for k, axis := range pr.Axes {
		pr.Axes[k] = axis.Mul(1 / size[k])
		pr.Offset[k] = (pr.Offset[k] - axis.Dot(shift)) / size[k]
	}
	return pr
}

// FitProjection returns the projection that takes each corner of a triangle to a given pair of values. The triangle
// may have further corners along its sides.
func FitProjection(corners geom.Winding, valuesAt func(corner int) [2]float64) (pr level.Projection) {
	second, third := 1, 2
	largest := 0.0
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
