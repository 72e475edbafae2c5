package hull

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
)

// The fractions at which a span begins and ends if the line does so in matter.
const beforeLine, afterLine = -1, 2

// spanFinder is the state of a walk along a line, from its start to its end.
type spanFinder struct {
	hull        *Hull
	matter      geom.Kinds
	from, delta geom.Vec
	spans       []geom.Span
	isInMatter  bool // the last span has not ended
}

// Spans appends the parts of a line that lie in some kinds of matter, in order.
func (h *Hull) Spans(spans []geom.Span, from, delta geom.Vec, matter geom.Kinds) []geom.Span {
	f := spanFinder{hull: h, matter: matter, from: from, delta: delta, spans: spans}
	f.walk(h.Root, 0, 1, geom.Vec{})
	return f.spans
}

// walk visits the leaves of a subtree between two fractions of the line. Entry is the normal of the plane at the first.
func (f *spanFinder) walk(child Child, first, last float64, entry geom.Vec) {
	for !child.IsLeaf() {
		node := &f.hull.Nodes[child]
		height, rise := node.heightOf(&f.from), node.Plane.Normal.Dot(f.delta)
		crossing := -height / rise
		if !(crossing > first && crossing < last) {
			child = node.Children[sideOf(height+rise*(first+last)/2)]
			continue
		}
		near := sideOf(-rise)
		f.walk(node.Children[near], first, crossing, entry)
		child = node.Children[1-near]
		first = crossing
		entry = node.facing(near)
	}
	isMatter := child.Contents()&f.matter != 0
	switch {
	case isMatter == f.isInMatter:
	case isMatter && first == 0:
		f.spans = append(f.spans, geom.Span{Enter: beforeLine, Leave: afterLine})
	case isMatter:
		f.spans = append(f.spans, geom.Span{Enter: first, Leave: afterLine, Normal: entry})
	default:
		f.spans[len(f.spans)-1].Leave = first
	}
	f.isInMatter = isMatter
}

// maxNearSteps bounds the nodes that one search round a line visits, since shared subtrees may give it countless ways.
const maxNearSteps = 1 << 16

// nearFinder is the state of a search for the leaves that come near a line.
type nearFinder struct {
	hull               *Hull
	isSought           func(geom.Kinds) bool
	from, delta, reach geom.Vec
	found              []geom.Span
	steps              int
}

// SpansNear appends the parts of a line from which matter is within a reach along each axis, in order. They may be
// longer than the true parts, and have no normals.
func (h *Hull) SpansNear(spans []geom.Span, from, delta, reach geom.Vec, matter geom.Kinds) []geom.Span {
	return append(spans, h.near(from, delta, reach, func(contents geom.Kinds) bool { return contents&matter != 0 })...)
}

// SpansDeepIn appends the parts of a line from which there is nothing but matter within a reach along each axis, in
// order. They may be shorter than the true parts, and have no normals.
func (h *Hull) SpansDeepIn(spans []geom.Span, from, delta, reach geom.Vec, matter geom.Kinds) []geom.Span {
	enter := float64(beforeLine)
	for _, open := range h.near(from, delta, reach, func(contents geom.Kinds) bool { return contents&matter == 0 }) {
		if open.Enter > enter {
			spans = append(spans, geom.Span{Enter: enter, Leave: open.Enter})
		}
		enter = open.Leave
	}
	if enter < afterLine {
		spans = append(spans, geom.Span{Enter: enter, Leave: afterLine})
	}
	return spans
}

// near returns the parts of a line that may come within a reach of a sought leaf. They are in order, and apart.
func (h *Hull) near(from, delta, reach geom.Vec, isSought func(geom.Kinds) bool) []geom.Span {
	f := nearFinder{hull: h, isSought: isSought, from: from, delta: delta, reach: reach}
	f.walk(h.Root, 0, 1)
	slices.SortFunc(f.found, func(a, b geom.Span) int { return cmp.Compare(a.Enter, b.Enter) })
	joined := f.found[:0]
	for _, s := range f.found {
		if n := len(joined); n > 0 && s.Enter <= joined[n-1].Leave {
			joined[n-1].Leave = max(joined[n-1].Leave, s.Leave)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

func (f *nearFinder) walk(child Child, first, last float64) {
	f.steps++
	if child.IsLeaf() || f.steps > maxNearSteps {
		if !child.IsLeaf() || f.isSought(child.Contents()) {
			f.add(first, last)
		}
		return
	}
	node := &f.hull.Nodes[child]
	normal := &node.Plane.Normal
	height, rise := node.heightOf(&f.from), normal.Dot(f.delta)
	radius := math.Abs(normal[0])*f.reach[0] + math.Abs(normal[1])*f.reach[1] + math.Abs(normal[2])*f.reach[2]
	for side, sign := range [2]float64{1, -1} {
		// The box round the line reaches this side where depth + slope × fraction is not negative.
		depth, slope := sign*height+radius, sign*rise
		low, high := first, last
		switch {
		case slope > 0:
			low = max(low, -depth/slope)
		case slope < 0:
			high = min(high, -depth/slope)
		case depth < 0:
			continue
		}
		if low <= high {
			f.walk(node.Children[side], low, high)
		}
	}
}

func (f *nearFinder) add(first, last float64) {
	if first == 0 {
		first = beforeLine
	}
	if last == 1 {
		last = afterLine
	}
	f.found = append(f.found, geom.Span{Enter: first, Leave: last})
}
