package changes

import (
	"fmt"
	"math"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// minShiftSize is the fewest marks that make a [Shift], unless one of them is the whole world.
const minShiftSize = 40

// Shift is one move of many things, as when a wing or the whole level has been translated. It is shown once, since an
// old shape and an arrow for each thing would hide everything else.
type Shift struct {
	By geom.Vec
	// Bounds encloses all that has moved, where it is now.
	Bounds geom.Box

	marks []*Mark
}

// Description returns the shift in words.
func (s *Shift) Description() string {
	subject := fmt.Sprint(len(s.marks), " brushes or entities")
	if slices.ContainsFunc(s.marks, (*Mark).isWorld) {
		subject = "the world and " + diag.Count(len(s.marks)-1, "entity", "entities")
	}
	return subject + " moved by " + level.FormatVector(s.By)
}

// findShifts takes the moves that many things share out of their marks.
func (s *Set) findShifts() {
	const steps = 64 // to a map unit, which evens out rounding errors
	var all []*Shift
	byOffset := map[[3]int64]*Shift{}
	for _, m := range s.Marks {
		if !m.HasMoved() {
			continue
		}
		var offset [3]int64
		for k, x := range m.By {
			offset[k] = int64(math.Round(x * steps))
		}
		if byOffset[offset] == nil {
			byOffset[offset] = &Shift{By: m.By, Bounds: geom.EmptyBox()}
			all = append(all, byOffset[offset])
		}
		shift := byOffset[offset]
		shift.marks = append(shift.marks, m)
		shift.Bounds = shift.Bounds.Union(m.Bounds)
	}
	for _, shift := range all {
		if len(shift.marks) < minShiftSize && !slices.ContainsFunc(shift.marks, (*Mark).isWorld) {
			continue
		}
		s.Shifts = append(s.Shifts, shift)
		for _, m := range shift.marks {
			m.By = geom.Vec{}
			m.IsCarried = len(m.Messages) == 1
		}
	}
}
