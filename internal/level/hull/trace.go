package hull

import "mappipe/internal/base/geom"

// tracer is the state of one trace.
type tracer struct {
	hull        *Hull
	matter      geom.Kinds // the contents that stop the trace
	from, delta geom.Vec
	hit         geom.Hit
}

// Trace returns how far a point gets along a line before it enters some kinds of matter. Its results are the engine's.
func (h *Hull) Trace(from, delta geom.Vec, matter geom.Kinds) geom.Hit {
	t := tracer{hull: h, matter: matter, from: from, delta: delta, hit: geom.Hit{Fraction: 1, AllSolid: true}}
	t.passes(h.Root, 0, 1)
	return t.hit
}

func (t *tracer) pointAt(fraction float64) geom.Vec { return t.from.Add(t.delta.Mul(fraction)) }

func (t *tracer) isInMatter(below Child, fraction float64) bool {
	p := t.pointAt(fraction)
	return t.hull.contentsBelow(below, &p)&t.matter != 0
}

// passes takes the stretch between two fractions of the line through a subtree, and reports whether the trace goes on.
func (t *tracer) passes(child Child, first, last float64) bool {
	start, end := t.pointAt(first), t.pointAt(last)
	for !child.IsLeaf() {
		node := &t.hull.Nodes[child]
		startHeight, endHeight := node.heightOf(&start), node.heightOf(&end)
		near := sideOf(startHeight)
		if near == sideOf(endHeight) {
			child = node.Children[near]
			continue
		}
		margin := [2]float64{geom.StopDistance, -geom.StopDistance}[near]
		share := min(max((startHeight-margin)/(startHeight-endHeight), 0), 1)
		cut := first + share*(last-first)
		if !t.passes(node.Children[near], first, cut) {
			return false
		}
		child = node.Children[1-near]
		if t.isInMatter(child, cut) {
			t.stop(node.facing(near), cut, first, last)
			return false
		}
		first = cut
		start = t.pointAt(cut)
	}
	if child.Contents()&t.matter != 0 {
		t.hit.StartSolid = true
	} else {
		t.hit.AllSolid = false
	}
	return true
}

// stop ends the trace at a cut in a stretch. A trace that has never been out of matter has hit nothing.
func (t *tracer) stop(normal geom.Vec, cut, first, last float64) {
	if t.hit.AllSolid {
		return
	}
	// Near a corner the cut may lie in another solid.
	step := (last - first) / 10
	for cut-step >= first && step > 0 && t.isInMatter(t.hull.Root, cut) {
		cut -= step
	}
	t.hit.Fraction = cut
	t.hit.Normal = normal
}
