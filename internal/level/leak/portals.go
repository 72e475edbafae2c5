package leak

import "mappipe/internal/base/geom"

// join makes the portals between the empty cells of two branches, within a
// winding on the plane between them. Its normal points from back to front.
func (b *builder) join(back, front branch, w geom.Winding, normal geom.Vec) {
	b.work -= len(w)
	if back == solid || front == solid || len(w) == 0 || !b.goesOn() {
		return
	}
	if back < 0 && front < 0 {
		b.open(back.cell(), front.cell(), w)
		return
	}
	if back < 0 {
		back, front, normal = front, back, normal.Mul(-1)
	}
	n := &b.nodes[back]
	switch least, most := w.Span(n.plane); {
	case least < -onPlane && most > onPlane:
		corners := len(b.corners)
		if n.back != solid {
			b.join(n.back, front, b.clip(w, n.plane), normal)
		}
		if n.front != solid {
			b.join(n.front, front, b.clip(w, n.plane.Flipped()), normal)
		}
		b.corners = b.corners[:corners]
	case most > onPlane, least >= -onPlane && normal.Dot(n.plane.Normal) < 0:
		b.join(n.front, front, w, normal)
	default:
		b.join(n.back, front, w, normal)
	}
}

// open joins two cells, if what they share is more than a crack.
func (b *builder) open(back, front int32, w geom.Winding) {
	first := b.region(back)
	second := b.region(front)
	if first == second && b.detail == regionsOnly {
		return
	}
	// Twice the area over the perimeter is the width of a strip.
	area, perimeter, centre := w.Measure()
	if 2*area <= Crack*perimeter {
		return
	}
	b.joined[max(first, second)] = min(first, second)
	if b.detail == regionsOnly {
		return
	}
	b.portals = append(b.portals, portal{[2]int32{back, front}, area, centre, geom.BoxAround(w...)})
}
