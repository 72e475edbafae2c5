package match

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Geometry is a primitive in full. It takes ten times the memory, and so is kept for only the last few
// primitives. It must not be changed.
type Geometry struct {
	// IsBroken tells that the brush encloses nothing.
	IsBroken bool
	// Points holds a brush's vertices, a patch's control points, or a point at each plane of a broken brush.
	Points []geom.Vec
	// Surfaces holds a patch, or those of a brush's faces that bound it.
	Surfaces []Surface
}

// Surface is a face or a patch.
type Surface struct {
	// Face is the index of the face in its brush.
	Face    int
	Plane   geom.Plane
	Texture string
	// Corners are a face's winding or a patch's control points.
	Corners []geom.Vec
	// Projection lays the texture on a face.
	Projection level.Projection
	// Flags holds the surface's extra numbers and lighting keys in canonical form.
	Flags string

	texels    [][2]float64 // the texture coordinates at a patch's control points
	curveHash hash         // a face's displacement, or a patch's curve
}

// Geometry returns the primitive's geometry.
func (p *Primitive) Geometry() Geometry {
	s := p.Owner.solids
	for _, kept := range s.recent {
		if kept.of == p {
			return kept.Geometry
		}
	}
	geo := p.buildGeometry()
	copy(s.recent[1:], s.recent[:])
	s.recent[0] = keptGeometry{p, geo}
	return geo
}

type keptGeometry struct {
	of *Primitive
	Geometry
}

func (p *Primitive) buildGeometry() Geometry {
	if p.Patch != nil {
		return patchGeometry(p.Patch)
	}
	solid, isSolid := p.solid()
	origin := p.Owner.planeOrigin
	if !isSolid {
		return brokenGeometry(solid, origin)
	}
	count := 0
	for _, face := range solid.Faces {
		count += len(face.Corners)
	}
	geo := Geometry{Points: solid.Vertices, Surfaces: make([]Surface, len(solid.Faces))}
	corners := make([]geom.Vec, 0, count)
	for i, face := range solid.Faces {
		first := len(corners)
		for _, corner := range face.Corners {
			corners = append(corners, solid.Vertices[corner])
		}
		geo.Surfaces[i] = faceSurface(p.Brush, face.Plane, origin, slices.Clip(corners[first:]))
	}
	return geo
}

func brokenGeometry(solid level.Solid, origin geom.Vec) Geometry {
	geo := Geometry{IsBroken: true}
	for i, plane := range solid.Planes {
		if !plane.IsZero() {
			// The point is just outside, so that it tells which way the plane faces.
			point := plane.Normal.Mul(plane.Dist + 1)
			geo.Points = append(geo.Points, point)
			geo.Surfaces = append(geo.Surfaces, faceSurface(solid.Brush, i, origin, []geom.Vec{point}))
		}
	}
	return geo
}

// Moved returns the geometry of a copy of the brush that has moved by an offset, and whose plane equations are measured
// from 0 0 0.
func (g *Geometry) Moved(brush *level.Brush, by geom.Vec) Geometry {
	moved := Geometry{
		IsBroken: g.IsBroken,
		Points:   geom.Winding(g.Points).Moved(by),
		Surfaces: make([]Surface, len(g.Surfaces)),
	}
	for i := range g.Surfaces {
		corners := geom.Winding(g.Surfaces[i].Corners).Moved(by)
		moved.Surfaces[i] = faceSurface(brush, g.Surfaces[i].Face, geom.Vec{}, corners)
	}
	return moved
}

func faceSurface(b *level.Brush, face int, origin geom.Vec, corners []geom.Vec) Surface {
	f := &b.Faces[face]
	s := Surface{
		Face:       face,
		Plane:      f.Plane(origin),
		Texture:    f.Texture,
		Corners:    corners,
		Projection: f.Projection(origin),
		Flags:      CanonicalFlags(f.Extras) + lightingOf(f.VMF),
	}
	if f.Displacement != nil {
		s.curveHash = hashDisplacement(f.Displacement, geom.BoxAround(corners...).Min)
	}
	return s
}

// CanonicalFlags formats a face's extra numbers. All zeros count as no numbers, and a mask is the same whether signed
// or not.
func CanonicalFlags(extras []float64) string {
	extras = slices.Clone(extras)
	for i, x := range extras[:min(len(extras), 2)] {
		if len(extras) > 1 {
			extras[i] = float64(level.Bits(x))
		} else if x == -1 {
			extras[i] = 0
		}
	}
	if !slices.ContainsFunc(extras, func(x float64) bool { return x != 0 }) {
		return ""
	}
	return canonicalNumbers(extras, false)
}

// lightingOf formats the lighting keys of a VMF side that differ from their defaults.
func lightingOf(side *level.Node) (text string) {
	for _, usual := range [...]level.Pair{{Key: "lightmapscale", Value: "16"}, {Key: "smoothing_groups", Value: "0"}} {
		if pair := side.Last(usual.Key); pair != nil && pair.Value != usual.Value {
			text += " " + usual.Key + " " + pair.Value
		}
	}
	return strings.TrimSpace(text)
}

// hashDisplacement returns a hash of a displacement, with its start measured from a point.
func hashDisplacement(d *level.Displacement, from geom.Vec) hash {
	sum := hashPoint(d.Start.Sub(from)) + hashOf([2]float64{float64(d.Power), quantize(d.Elevation)})
	for _, g := range d.Grids {
		sum += hashGrid(g)
	}
	return sum
}

// hashGrid returns a hash of one of a displacement's grids, which is 0 if the grid does nothing.
func hashGrid(g level.Grid) (sum hash) {
	// The grids triangle_tags and offset_normals matter only to the editor.
	name := strings.ToLower(g.Name)
	if name == "triangle_tags" || name == "offset_normals" {
		return 0
	}
	named := hashOf(name)
	for i, x := range slices.Concat(g.Rows...) {
		if quantize(x) != quantize(0) {
			sum += named.then(float64(i), quantize(x))
		}
	}
	return sum
}

// SameDisplacement reports whether two displacements, either of which may be nil, mean the same.
func SameDisplacement(a, b *level.Displacement) bool {
	if a == nil || b == nil {
		return a == b
	}
	return hashDisplacement(a, a.Start) == hashDisplacement(b, b.Start) && IsNear(a.Start, b.Start)
}

func patchGeometry(patch *level.Patch) Geometry {
	s := Surface{Texture: patch.Texture, Flags: CanonicalFlags(patch.Extras[:])}
	for _, point := range patch.Points {
		s.Corners = append(s.Corners, geom.Vec(point[:3]))
		s.texels = append(s.texels, [2]float64{point[3] * level.GuessedImageSize, point[4] * level.GuessedImageSize})
	}
	// The order of the points shapes the curve, and picks the side that is seen.
	for _, point := range s.Corners {
		s.curveHash = hashOf([2]hash{s.curveHash, hashPoint(point.Sub(s.Corners[0]))})
	}
	s.curveHash += hashOf(patch.Width)
	if patch.Steps != nil {
		s.curveHash += hashOf(*patch.Steps)
	}
	return Geometry{Points: s.Corners, Surfaces: []Surface{s}}
}

// Parallel returns the surface whose normal is nearest to another surface's, or nil if no normal is close. This is how
// the faces of paired brushes are paired.
func (g *Geometry) Parallel(other *Surface) (nearest *Surface) {
	minDistance := 1e-3
	for i := range g.Surfaces {
		if apart := g.Surfaces[i].Plane.Normal.Sub(other.Plane.Normal).Len(); apart < minDistance {
			nearest = &g.Surfaces[i]
			minDistance = apart
		}
	}
	return nearest
}

// TexelTolerance is how far, in texels, a texture may slip and still count as unchanged.
const TexelTolerance = 0.05

// IsAlignedAs reports whether the texture lies as it did on an earlier surface, which has since moved by an offset.
func (s *Surface) IsAlignedAs(earlier *Surface, by geom.Vec) bool {
	for i, corner := range s.Corners {
		uv, was := s.Projection.UV(corner), earlier.Projection.UV(corner.Sub(by))
		if s.texels != nil && earlier.texels != nil {
			uv = s.texels[i]
			was = earlier.texels[min(i, len(earlier.texels)-1)]
		}
		if math.Hypot(uv[0]-was[0], uv[1]-was[1]) > TexelTolerance {
			return false
		}
	}
	return true
}

// HasCurveOf reports whether two surfaces have the same displacement, or are patches that curve alike.
func (s *Surface) HasCurveOf(other *Surface) bool { return s.curveHash == other.curveHash }
