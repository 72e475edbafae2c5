package shapediff

import (
	"math"
	"path"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// This file compares the texture of a compiled face with that of another face.

// hasPaintOf reports whether a compiled face has the texture and the alignment of another face.
func hasPaintOf(compiled, other *face) bool {
	if compiled.hasNoName() || other.hasNoName() {
		return true
	}
	return hasTextureOf(compiled, other) && isAlignedAs(compiled, other)
}

// hasNoName reports whether a compiled face's texture tells nothing of its source: it is lost, or Half-Life's light
// compiler has baked the light into a copy.
func (f *face) hasNoName() bool {
	return f.image != nil && (f.image.IsLost || f.Texture == "" || strings.HasPrefix(f.Texture[1:], "_rad"))
}

func hasTextureOf(compiled, other *face) bool {
	// maxName is the most bytes in a compiled texture's name, without the zero that ends it.
	const maxName = 15
	cut := func(name string) string { return name[:min(len(name), maxName)] }
	name := cut(compiled.Texture)
	return strings.EqualFold(name, cut(other.Texture)) || strings.EqualFold(name, cut(path.Base(other.Texture)))
}

// isAlignedAs reports whether a compiled face shows its texture as another face does, by some compiler's reading.
func isAlignedAs(compiled, other *face) bool {
	if other.surface == level.Sky || other.surface == level.Tool || other.brush != nil && !other.hasKnownAlignment() {
		return true
	}
	if showsAs(compiled, other.Face) {
		return true
	}
	fits := func(reading level.Face) bool { return showsAs(compiled, &reading) }
	return other.brush != nil && slices.ContainsFunc(other.readings(), fits)
}

// readings lists the ways in which compilers take a brush's face. id's reads the offsets and the rotation as whole
// numbers, and they differ in which axes they pick for a face at 45°.
func (f *face) readings() []level.Face {
	const epsilon = 1e-3
	whole := *f.Face
	whole.Offset = [2]float64{math.Trunc(whole.Offset[0]), math.Trunc(whole.Offset[1])}
	whole.Rotation = math.Trunc(whole.Rotation)
	readings := []level.Face{whole}
	normal := f.plane.Normal
	greatest := max(math.Abs(normal[0]), math.Abs(normal[1]), math.Abs(normal[2]))
	for k := range normal {
		if f.Syntax != level.Standard || math.Abs(normal[k]) < greatest-epsilon {
			continue
		}
		// The points of a plane across an axis pick the texture's axes for it.
		var points [3]geom.Vec
		points[0][(k+1)%3] = 1
		points[2][(k+2)%3] = 1
		for _, reading := range []level.Face{*f.Face, whole} {
			reading.Points = points
			readings = append(readings, reading)
		}
	}
	return readings
}

// hasKnownAlignment reports whether it is known how a compiler aligns a brush's face. Some replace a projection that
// smears the texture.
func (f *face) hasKnownAlignment() bool {
	const minCosine = 0.02
	axes := f.Projection(geom.Vec{}).Axes
	isSmeared := !(math.Abs(geom.Unit(axes[0].Cross(axes[1])).Dot(f.plane.Normal)) > minCosine)
	return f.brush.hasOwnAlignment && !f.Syntax.HasMatrix() && !isSmeared
}

// showsAs reports whether another face's projection gives a compiled face's texels, but for whole tiles of the image.
func showsAs(compiled *face, other *level.Face) bool {
	const maxSlip = 0.5 // texels
	own, projection := compiled.Projection(geom.Vec{}), other.Projection(geom.Vec{})
	size := [2]float64{float64(compiled.image.Width), float64(compiled.image.Height)}
	var tiles [2]float64
	for i, corner := range compiled.winding {
		has, wants := own.UV(corner), projection.UV(corner)
		for k := range has {
			slip := has[k] - wants[k]
			if i == 0 {
				tiles[k] = math.Round(slip / size[k])
			}
			if math.Abs(slip-tiles[k]*size[k]) > maxSlip {
				return false
			}
		}
	}
	return true
}
