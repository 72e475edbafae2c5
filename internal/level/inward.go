package level

import (
	"fmt"
	"slices"
	"strconv"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// InwardFaces lists the faces of a brush that are wound inward, so that their normals point into the brush.
type InwardFaces struct {
	Faces []int
	// encloses is set if the brush still encloses a solid, though not the solid that its points outline.
	encloses bool
}

// String completes "the brush …".
func (in *InwardFaces) String() string {
	effect := "encloses nothing"
	verb := "are"
	pronoun := "them"
	if in.encloses {
		effect = "is not the solid that its points outline"
	}
	if len(in.Faces) == 1 {
		verb = "is"
		pronoun = "it"
	}
	return fmt.Sprintf("%s: %s %s wound inward; mapcat --repair turns %s", effect, NameFaces(in.Faces), verb, pronoun)
}

// NameFaces names some of a brush's faces for a message: "faces 0, 4 and 5".
func NameFaces(faces []int) string {
	words := make([]string, len(faces))
	for i, face := range faces {
		words[i] = strconv.Itoa(face)
	}
	if len(words) == 1 {
		return "face " + words[0]
	}
	return "faces " + diag.List(words)
}

// planePoints returns the points that define the brush's planes.
func (s *Solid) planePoints() (points []geom.Vec) {
	for i := range s.Brush.Faces {
		if face := &s.Brush.Faces[i]; face.Syntax != BrushDef3 && !s.Planes[i].IsZero() {
			points = append(points, face.Points[:]...)
		}
	}
	return points
}

// IsAmbiguous reports whether a solid's redundant faces could also be explained by other faces being wound inward.
func (b *BrushBuilder) IsAmbiguous(solid Solid) bool {
	return len(solid.Faces) < len(solid.Planes) && b.polyhedra.HasOtherOrientation(solid.Planes, solid.planePoints())
}

// inwardWarning returns the warning for a solid with inward faces. The caller passes the entity's name, which is slow
// to look up if the entity has very many keys.
func (m *Map) inwardWarning(e *Entity, name string, solid Solid) error {
	return diag.Errorf(m.BrushPos(e, solid.Index), "brush %d of %s %s", solid.Index, name, solid.Inward)
}

// WarnOfInward warns of each brush with faces that are wound inward. It is for the tools that do not build solids. To
// stay fast, it builds only the brushes that have a flipped plane or two conflicting parallel planes.
func (m *Map) WarnOfInward(warn func(error)) {
	var builder BrushBuilder
	var planes []geom.Plane
	for _, e := range m.Entities {
		name := ""
		for i := range e.Brushes {
			// The origin of the planes does not affect the shape.
			planes = e.Brushes[i].appendPlanes(planes[:0], geom.Vec{})
			if !hasParallelConflict(planes) && !e.Brushes[i].hasFlippedPlane(planes) {
				continue
			}
			if solid := builder.build(e, i, geom.Vec{}).Solid; solid.Inward != nil {
				if name == "" {
					name = e.String()
				}
				warn(m.inwardWarning(e, name, solid))
			}
		}
	}
}

// hasFlippedPlane reports whether one of the brush's planes has all the brush's points outside it, or nearly on it.
func (b *Brush) hasFlippedPlane(planes []geom.Plane) bool {
	// TrenchBroom states a plane by a corner and two points that are a unit from it.
	const slack = 1.5
	// A brush with very many faces is only sampled.
	step := 1 + len(b.Faces)/128
	for _, plane := range planes {
		outside, inside := false, false
		for i := 0; i < len(b.Faces) && !inside; i += step {
			distance := plane.Distance(b.Faces[i].Points[1])
			outside = outside || distance > slack
			inside = distance < -slack
		}
		if outside && !inside {
			return true
		}
	}
	return false
}

// hasParallelConflict reports whether two parallel planes face the same way, or leave nothing between them.
func hasParallelConflict(planes []geom.Plane) bool {
	const parallel, maxPlanes = 1 - 1e-9, 32
	planes = planes[:min(len(planes), maxPlanes)]
	for i := range planes {
		n, dist := &planes[i].Normal, planes[i].Dist
		if slices.ContainsFunc(planes[:i], func(other geom.Plane) bool {
			cos := n[0]*other.Normal[0] + n[1]*other.Normal[1] + n[2]*other.Normal[2]
			return cos > parallel || cos < -parallel && dist+other.Dist < 0
		}) {
			return true
		}
	}
	return false
}
