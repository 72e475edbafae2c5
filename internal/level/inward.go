package level

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
)

// InwardError is the fault of a brush that would enclose something if these faces were turned round.
type InwardError struct{ Faces []int }

// Error completes "the brush …".
func (e *InwardError) Error() string {
	verb, pronoun := "are", "them"
	if len(e.Faces) == 1 {
		verb, pronoun = "is", "it"
	}
	return fmt.Sprintf("encloses nothing: %s %s wound inward; mapcat --repair turns %s", NameFaces(e.Faces), verb, pronoun)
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

// shape works out one of an entity's brushes, and if that fails, which faces are to blame.
func (s *Shaper) shape(e *Entity, index int, origin geom.Vec) (one shaped) {
	one.Index, one.Brush = index, &e.Brushes[index]
	one.Planes = one.Brush.appendPlanes(make([]geom.Plane, 0, len(one.Brush.Faces)), origin)
	one.Polyhedron, one.fault = s.builder.Enclose(one.Planes)
	if !errors.Is(one.fault, geom.ErrEmpty) && !errors.Is(one.fault, geom.ErrUnbounded) {
		return one
	}
	var points []geom.Vec
	for i := range one.Brush.Faces {
		if face := &one.Brush.Faces[i]; face.Syntax != BrushDef3 && !one.Planes[i].IsZero() {
			points = append(points, face.Points[:]...)
		}
	}
	if inward := s.builder.Inward(one.Planes, points); inward != nil {
		one.fault = &InwardError{inward}
	}
	return one
}

func (b *Brush) appendPlanes(planes []geom.Plane, origin geom.Vec) []geom.Plane {
	for k := range b.Faces {
		planes = append(planes, b.Faces[k].Plane(origin))
	}
	return planes
}

// WarnOfInward is for the tools that need no shapes. It tells warn of each brush with
// faces wound inward, but to stay quick, looks only where two parallel faces disagree.
func (m *Map) WarnOfInward(warn func(error)) {
	var shaper Shaper
	var planes []geom.Plane
	for _, e := range m.Entities {
		for i := range e.Brushes {
			// Where the planes are measured from changes no shape.
			if planes = e.Brushes[i].appendPlanes(planes[:0], geom.Vec{}); !disagree(planes) {
				continue
			}
			if inward, ok := errors.AsType[*InwardError](shaper.shape(e, i, geom.Vec{}).fault); ok {
				warn(diag.Errorf(m.BrushPos(e, i), "brush %d of %s %v", i, e, inward))
			}
		}
	}
}

// disagree reports whether two parallel planes face the same way, or leave nothing between them.
func disagree(planes []geom.Plane) bool {
	const parallel, most = 1 - 1e-9, 32
	planes = planes[:min(len(planes), most)]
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

// Turn makes a face look the other way, and leaves its texture's numbers as they are.
func (f *Face) Turn() {
	switch f.Syntax {
	case BrushDef3:
		for k, x := range f.Equation {
			f.Equation[k] = 0 - x
		}
	case QuArK1, QuArK2:
		// The first point is the texture's corner, and the other two are its axes.
		f.Points[1], f.Points[2], f.Syntax = f.Points[2], f.Points[1], QuArK1+QuArK2-f.Syntax
	default:
		f.Points[0], f.Points[2] = f.Points[2], f.Points[0]
	}
}
