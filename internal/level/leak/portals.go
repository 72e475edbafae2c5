package leak

import "mappipe/internal/base/geom"

// makePortals makes the portals between the empty cells of two subtrees, within a winding on the plane between
// the subtrees. The normal points from back to front.
func (b *builder) makePortals(back, front nodeRef, w geom.Winding, normal geom.Vec) {
	b.work -= len(w)
	if back == solid || front == solid || len(w) == 0 || !b.withinLimits() {
		return
	}
	if back < 0 && front < 0 {
		b.addPortal(back.cell(), front.cell(), w)
		return
	}
	if back < 0 {
		back, front = front, back
		normal = normal.Mul(-1)
	}
	n := &b.nodes[back]
	switch minDist, maxDist := w.DistanceRange(n.plane); {
	case minDist < -onEpsilon && maxDist > onEpsilon:
		corners := len(b.corners)
		if n.back != solid {
			b.makePortals(n.back, front, b.clip(w, n.plane), normal)
		}
		if n.front != solid {
			b.makePortals(n.front, front, b.clip(w, n.plane.Flipped()), normal)
		}
		b.corners = b.corners[:corners]
	case maxDist > onEpsilon, minDist >= -onEpsilon && normal.Dot(n.plane.Normal) < 0:
		b.makePortals(n.front, front, w, normal)
	default:
		b.makePortals(n.back, front, w, normal)
	}
}

// addPortal connects two cells, if the winding that they share is wider than [MaxCrack].
func (b *builder) addPortal(back, front int32, w geom.Winding) {
	first := b.findRegion(back)
	second := b.findRegion(front)
	if first == second && b.detail == regionsOnly {
		return
	}
	// Twice the area over the perimeter is the width of a strip.
	area, perimeter, centre := w.Measure()
	if 2*area <= MaxCrack*perimeter {
		return
	}
	b.parent[max(first, second)] = min(first, second)
	if b.detail == regionsOnly {
		return
	}
	b.portals = append(b.portals, portal{[2]int32{back, front}, area, centre, geom.BoxAround(w...)})
}
