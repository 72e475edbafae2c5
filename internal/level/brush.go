package level

import "mappipe/internal/base/geom"

// Brush is the convex solid inside the planes of its faces.
type Brush struct {
	Line   int
	Faces  []Face
	Notes  []Pair // the editor's key-value pairs inside a brushDef
	Hidden bool   // hidden in Hammer, so the compiler leaves the brush out

	Text    Trivia
	VMF     *Node
	Unknown UnknownFields
}

// Syntax is the form in which a face states its plane and its texture alignment.
type Syntax uint8

// The face syntaxes. Each comment gives the form of the plane, and then the form of the alignment.
const (
	Standard  Syntax = iota // points; offset, rotation and scale on axes picked by the normal
	Valve                   // points; offset and scale on stated axes
	QuArK1                  // points, which also place the texture (//TX1)
	QuArK2                  // like QuArK1, with the last two points swapped (//TX2)
	BrushDef                // points; a texture matrix (Quake 3)
	BrushDef3               // a plane equation; a texture matrix (Doom 3)
)

// HasMatrix reports whether faces of this syntax have a texture matrix.
func (s Syntax) HasMatrix() bool { return s == BrushDef || s == BrushDef3 }

// Face is one plane of a brush, with its texture.
type Face struct {
	Syntax Syntax
	// Points lie on the plane, clockwise seen from outside.
	Points [3]geom.Vec
	// Equation replaces Points in a BrushDef3 face. The inside is where ax + by + cz + d ≤ 0, measured from the entity's
	// origin.
	Equation [4]float64

	Texture string
	// Axes are a Valve face's u and v axes, or the two rows of a texture matrix.
	Axes     [2]geom.Vec
	Offset   [2]float64
	Rotation float64
	Scale    [2]float64
	// Extras are the numbers that end the face's line: Quake 2's contents, flags and value, Hexen 2's light level, or
	// Quake 2's three numbers followed by Daikatana's colour.
	Extras       []float64
	Displacement *Displacement

	Text    string
	VMF     *Node
	Unknown UnknownFields
}

// Plane returns the face's plane, or the zero plane if it has none. Only a
// BrushDef3 face is measured from origin, which is [Entity.PlaneOrigin].
func (f *Face) Plane(origin geom.Vec) geom.Plane {
	if f.Syntax != BrushDef3 {
		return geom.PlaneThrough(f.Points)
	}
	normal := geom.Vec(f.Equation[:3])
	return geom.NewPlane(normal, normal.Dot(origin)-f.Equation[3])
}

// PlaneOrigin returns the point from which the entity's plane equations are measured.
func (e *Entity) PlaneOrigin() geom.Vec {
	if e.IsWorld() {
		return geom.Vec{}
	}
	origin, _ := e.Vector("origin")
	return origin
}

// ShiftPlaneOrigin restates the brush's plane equations for a [Entity.PlaneOrigin] that has moved by an offset, so that
// the brush stays where it is.
func (b *Brush) ShiftPlaneOrigin(by geom.Vec) {
	for k := range b.Faces {
		if f := &b.Faces[k]; f.Syntax == BrushDef3 && by != (geom.Vec{}) {
			f.Equation[3] += geom.Vec(f.Equation[:3]).Dot(by)
		}
	}
}

// Flip reverses the face's normal, and leaves its alignment numbers unchanged.
func (f *Face) Flip() {
	switch f.Syntax {
	case BrushDef3:
		for k, x := range f.Equation {
			f.Equation[k] = 0 - x
		}
	case QuArK1, QuArK2:
		// The first point is the texture's corner, and the other two are its axes.
		f.Points[1], f.Points[2] = f.Points[2], f.Points[1]
		f.Syntax = QuArK1 + QuArK2 - f.Syntax
	default:
		f.Points[0], f.Points[2] = f.Points[2], f.Points[0]
	}
}
