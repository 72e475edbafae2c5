package level

import (
	"fmt"
	"slices"
	"strconv"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
)

// InwardFaces is the faces of a brush that are wound inward.
type InwardFaces struct {
	Faces []int
	// encloses tells that they leave a solid all the same, though not the one that was meant.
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

// NameFaces words some of a brush's faces: "faces 0, 4 and 5".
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

// planePoints returns those that the brush's planes were drawn through.
func (s *Solid) planePoints() (points []geom.Vec) {
	for i := range s.Brush.Faces {
		if face := &s.Brush.Faces[i]; face.Syntax != BrushDef3 && !s.Planes[i].IsZero() {
			points = append(points, face.Points[:]...)
		}
	}
	return points
}

// IsAmbiguous reports whether a solid's spare faces may rather show that others are wound inward.
func (b *BrushBuilder) IsAmbiguous(solid Solid) bool {
	return len(solid.Faces) < len(solid.Planes) && b.polyhedra.HasOtherOrientation(solid.Planes, solid.planePoints())
}

// inwardWarning takes the entity's name too, as finding that is slow if it has very many keys.
func (m *Map) inwardWarning(e *Entity, name string, solid Solid) error {
	return diag.Errorf(m.BrushPos(e, solid.Index), "brush %d of %s %s", solid.Index, name, solid.Inward)
}

// WarnOfInward is for the tools that need no shapes. It tells warn of each brush with faces wound
// inward, but to stay quick, looks only where a face has the points behind it or two parallel ones disagree.
func (m *Map) WarnOfInward(warn func(error)) {
	var builder BrushBuilder
	var planes []geom.Plane
	for _, e := range m.Entities {
		name := ""
		for i := range e.Brushes {
			// Where the planes are measured from changes no shape.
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

// hasFlippedPlane reports whether one of the brush's planes has all its points outside, or nearly on it.
func (b *Brush) hasFlippedPlane(planes []geom.Plane) bool {
	// TrenchBroom states a plane by a corner and two points that are a unit from it.
	const slack = 1.5
	// Of very many points, some will do.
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
