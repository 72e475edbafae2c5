// Package shapediff compares the shape of the world, or of a brush entity, with a compiled model. Two shapes go in, of
// which one may be brushes, and a list of differences comes out.
//
// Nothing is compiled, since no two compilers split faces alike. Instead the package checks what holds for them all:
//
//   - Each compiled face lies on faces of the other shape that have its texture and alignment.
//   - Where a brush's face borders on what the model's first hull leaves open, the model has a face.
//   - A brush that blocks but is not drawn is solid in the player's hull.
//   - Each wall of the player's hull lies on a brush that has been grown by the player's box.
//
// So a change is missed only if it leaves no trace in the faces or in that hull, as in the void. Where flush faces
// overlap, any of them may be the one that shows. The work is bounded by a multiple of the levels' size.
package shapediff

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Kind is how two shapes differ in one place.
type Kind uint8

// The kinds of difference.
const (
	OnlyInFirst Kind = iota
	OnlyInSecond
	Reshaped
	Repainted
)

// Difference is a brush that differs from a model, or some touching faces of a model that no brush accounts for.
type Difference struct {
	Kind Kind
	// Entity has the brush with the index Brush, or is nil. If IsBeside is set, the difference is a model's, and that
	// brush is only the one that most likely has been cut back from there.
	Entity   *level.Entity
	Brush    int
	IsBeside bool
	Box      geom.Box
	// Polygons are the brush's faces, or the parts of the model's. They are nil if only the player's hull differs.
	Polygons []geom.Winding
	// Paints lists a repainted face's textures in the first shape and in the second. Equal ones differ in alignment,
	// and "" stands for a face that is not drawn.
	Paints [][2]string
}

// Comparer compares the shapes of two levels. Its zero value is ready to use. It is not safe for concurrent use.
type Comparer struct {
	builder level.BrushBuilder
	// stepsLeft is the work that may still be done, and allowed marks the models that have added to it.
	stepsLeft int
	allowed   map[*level.Model]bool
	isCut     bool
}

// stepsPerItem is the work that each face and each node allows. Real levels take under a tenth of it.
const stepsPerItem = 4000

// IsComplete reports whether all has been compared. A hull with countless ways through it uses the work up.
func (c *Comparer) IsComplete() bool { return !c.isCut }

// step counts some work, and reports whether it may be done.
func (c *Comparer) step(count int) bool {
	c.stepsLeft -= count
	c.isCut = c.isCut || c.stepsLeft < 0
	return !c.isCut
}

// allow adds the work that a shape is worth. All of a level's models share their nodes, so the world stands for those.
func (c *Comparer) allow(s *Shape) {
	if c.allowed[s.model] {
		return
	}
	c.stepsLeft += stepsPerItem * (1 + len(s.faces))
	if s.model == nil {
		return
	}
	if c.allowed == nil {
		c.allowed = map[*level.Model]bool{}
		c.stepsLeft += stepsPerItem * len(s.model.Hulls[playerHull].Nodes)
	}
	c.allowed[s.model] = true
}

// Compare lists the differences between two shapes, of which at least one is a model's.
func (c *Comparer) Compare(first, second *Shape) []Difference {
	shapes := [2]*Shape{first, second}
	c.allow(first)
	c.allow(second)
	var flaws []flaw
	// A model's faces go first, since they mark the brushes that they lie on.
	sides := [2]int{0, 1}
	if first.model == nil {
		sides = [2]int{1, 0}
	}
	for _, side := range sides {
		check := check{Comparer: c, side: side, own: shapes[side], other: shapes[1-side]}
		if check.own.model != nil {
			check.findStrayFaces()
			check.findStrayWalls()
		} else {
			check.findAbsentFaces()
			check.findAbsentClips()
		}
		flaws = append(flaws, check.flaws...)
	}
	if c.isCut {
		return nil
	}
	return gather(flaws, shapes)
}

// check looks for what one shape has and the other lacks.
type check struct {
	*Comparer
	// side is 0 if own is the first shape, and else 1.
	side       int
	own, other *Shape
	flaws      []flaw
}

// flaw is a part of a face, or of a wall of the player's hull, that only one shape has.
type flaw struct {
	side  int
	plane geom.Plane
	box   geom.Box
	// face and piece are nil for a wall.
	face  *face
	piece geom.Winding
	// overpaint is the face that the other shape has there with another texture or alignment, if any.
	overpaint *face
	// isBare tells that the other shape has the brush's matter there, but no face.
	isBare bool
}

func (c *check) note(f *face, piece geom.Winding, overpaint *face) {
	c.flaws = append(c.flaws, flaw{
		side: c.side, plane: f.plane, box: geom.BoxAround(piece...), face: f, piece: piece, overpaint: overpaint,
	})
}
