package page

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/view/changes"
	"mappipe/internal/view/overlay"
)

// packedDiff is the changes that a page shows.
type packedDiff struct {
	Kinds   [changes.KindCount]packedKind `json:"kinds"`
	Changes []packedChange                `json:"changes"`
	Shifts  []string                      `json:"shifts"`
	Omitted int                           `json:"omitted"`
}

type packedKind struct {
	Name   string `json:"name"`
	Colour [3]int `json:"colour"`
	Count  int    `json:"count"`
}

type packedChange struct {
	Kind      int          `json:"kind"`
	Body      int          `json:"body"`
	Subject   string       `json:"subject"`
	Messages  []string     `json:"messages"`
	Source    string       `json:"source,omitzero"`
	Box       *[2]geom.Vec `json:"box,omitzero"`
	By        geom.Vec     `json:"by,omitzero"`
	IsPart    bool         `json:"isPart,omitzero"`
	IsCarried bool         `json:"isCarried,omitzero"`
	// Triangles has three corners for each triangle. Edges and Before have two ends for each line.
	Triangles []geom.Vec `json:"triangles,omitzero"`
	Edges     []geom.Vec `json:"edges,omitzero"`
	Before    []geom.Vec `json:"before,omitzero"`
}

// packDiff returns the page's changes. What has only moved with a shift comes last.
func packDiff(source Source) packedDiff {
	set := &source.Changes
	diff := packedDiff{Omitted: set.Omitted}
	for kind := range changes.KindCount {
		c := overlay.ChangeColour(kind)
		diff.Kinds[kind] = packedKind{kind.String(), [3]int{int(c.R), int(c.G), int(c.B)}, set.Counts[kind]}
	}
	for _, shift := range set.Shifts {
		diff.Shifts = append(diff.Shifts, shift.Description())
	}
	isCarried := func(m *changes.Mark) bool { return m.IsCarried }
	marks := slices.DeleteFunc(slices.Clone(set.Marks), isCarried)
	for _, m := range set.Marks {
		if m.IsCarried {
			marks = append(marks, m)
		}
	}
	if len(marks) > maxRecords {
		const format = "the page has only the first %d changes, which is the limit; mapgrep picks changes"
		source.Warn(diag.Errorf(source.Scene.Map.Pos(0), format, maxRecords))
	}
	for _, m := range marks[:min(len(marks), maxRecords)] {
		diff.Changes = append(diff.Changes, packChange(source, m))
	}
	return diff
}

func packChange(source Source, m *changes.Mark) packedChange {
	c := packedChange{
		Kind:      int(m.Kind),
		Body:      bodyIndex(source.Scene, m.ID),
		Subject:   m.Subject(),
		Messages:  m.Messages,
		Source:    m.Source,
		By:        m.By,
		IsPart:    m.Part != "",
		IsCarried: m.IsCarried,
		Edges:     edgeEnds(m.Shapes),
		Before:    edgeEnds(m.Before),
	}
	if m.IsPlaced() {
		c.Box = &[2]geom.Vec{m.Bounds.Min, m.Bounds.Max}
	}
	for i := 0; i < len(m.Shapes) && !m.IsCarried; i++ {
		c.Triangles = append(c.Triangles, triangleCorners(m.Shapes[i].Polygons)...)
	}
	return c
}

// edgeEnds returns the rounded ends of the sharp edges of some shapes.
func edgeEnds(shapes []changes.Shape) (ends []geom.Vec) {
	for _, shape := range shapes {
		for _, edge := range shape.Edges {
			if edge.IsSharp {
				ends = append(ends, edge.Ends[:]...)
			}
		}
	}
	return rounded(ends)
}
