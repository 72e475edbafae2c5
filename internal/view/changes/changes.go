// Package changes finds what to mark in a level for the change records of mapcat --diff --pass.
//
// The new map and its records go in. Out comes a [Set] of marks: one for each entity, brush or patch that was added,
// removed or changed, with its shape now and its shape before. Shapes come from the map and the records, and not from
// the scene's faces, so what a picture leaves out is marked too. The package draws nothing.
package changes

import (
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/view/scene"
)

// Kind is what has happened to an entity, a brush or a patch. An entity that has gained or lost a key has changed.
type Kind uint8

// The kinds of mark.
const (
	Added Kind = iota
	Removed
	Changed
	KindCount
)

func (k Kind) String() string { return [KindCount]string{"added", "removed", "changed"}[k] }

// Set is the marks of one level. Its zero value has none.
type Set struct {
	// Marks are in the order of their first records.
	Marks []*Mark
	// Shifts are the offsets by which many things have moved together.
	Shifts []*Shift
	// Counts has the number of marks of each kind.
	Counts [KindCount]int
	// Omitted counts the changes to what is not exported, which have no marks.
	Omitted int
	// Malformed counts the records of no known kind.
	Malformed int
}

// Mark is all the changes to one entity, brush or patch, or one change that has no place.
type Mark struct {
	Kind Kind
	// ID is the entity's id in the new map, or -1.
	ID int
	// Class is the entity's classname, with the name of a layer or a group. Part names the brush or patch, and is "" for
	// a whole entity.
	Class, Part string
	// Keys are the keys and outputs that differ.
	Keys     []string
	Messages []string
	// Source is the file and line of the first change, or "".
	Source string

	// Shapes has a shape for each brush or patch: where it is, or where it was if it has been removed.
	Shapes []Shape
	// Before has the shapes from before a move or a change of shape.
	Before []Shape
	// Bounds encloses the shapes, or a point entity's box. It is empty if the change has no place.
	Bounds geom.Box
	// By is how far the thing has moved. It is zero if the move is part of a [Shift].
	By geom.Vec
	// IsCarried is set if the only change is a move that is part of a [Shift].
	IsCarried bool
}

// IsEmpty reports whether the level has no changes.
func (s *Set) IsEmpty() bool { return len(s.Marks) == 0 && s.Omitted == 0 }

// Extent yields points that a picture must hold to show all the marks.
func (s *Set) Extent(yield func(geom.Vec) bool) {
	for _, m := range s.Marks {
		if !m.IsPlaced() {
			continue
		}
		for _, box := range [...]geom.Box{m.Bounds, m.Bounds.Moved(m.By.Mul(-1)), boundsOf(m.Before)} {
			if box.IsEmpty() {
				continue
			}
			for _, corner := range append(scene.Corners(box), box.Centre()) {
				if !yield(corner) {
					return
				}
			}
		}
	}
}

// IsPlaced reports whether the mark has a place in the level.
func (m *Mark) IsPlaced() bool { return !m.Bounds.IsEmpty() }

// HasMoved reports whether the mark shows where it came from.
func (m *Mark) HasMoved() bool { return m.By != geom.Vec{} }

func (m *Mark) isWorld() bool { return m.Class == "worldspawn" && m.Part == "" }

// Subject returns the words for what has changed, such as "func_door brush 2".
func (m *Mark) Subject() string {
	if m.Class == "worldspawn" && m.Part != "" {
		return m.Part
	}
	return strings.TrimSpace(m.Class + " " + m.Part)
}

// Description returns the subject and the messages, for a tooltip.
func (m *Mark) Description() string {
	const maxLength = 1000
	return diag.Shorten(m.Subject()+": "+strings.Join(m.Messages, "; "), maxLength)
}
