package mesh

import (
	"math"

	"mappipe/internal/base/geom"
)

// thinHeight is the height, in map units, under which a triangle may be only the effect of welding.
const thinHeight = 2 * weldEpsilon

// flatHeight is the height under which a triangle has no area.
const flatHeight = 1e-6

// longRing is the number of corners from which a polygon is cut from one place on.
const longRing = 256

// Triangulator cuts a mesh's polygons into triangles. It keeps its working space from call to call.
type Triangulator struct {
	Mesh *Mesh

	ring      geom.Winding
	normal    geom.Vec
	ears      []ear
	triangles [][3]int
}

// ear is a corner that is left, with how good a triangle it makes with its neighbours.
type ear struct {
	before, after int
	score         float64
}

func (t *Triangulator) load(p Polygon) {
	t.ring = t.ring[:0]
	for _, point := range p {
		t.ring = append(t.ring, t.Mesh.Points[point])
	}
	t.normal = t.ring.Normal()
}

func (t *Triangulator) bulge(before, corner, after int) float64 {
	return bulge(&t.ring[before], &t.ring[corner], &t.ring[after], &t.normal)
}

// IsStrictlyConvex reports whether any way of cutting the polygon gives triangles that have area.
func (t *Triangulator) IsStrictlyConvex(p Polygon) bool {
	t.load(p)
	before, corner := len(p)-2, len(p)-1
	for after := range p {
		if t.bulge(before, corner, after) < thinHeight {
			return false
		}
		before = corner
		corner = after
	}
	return true
}

// Triangles returns a polygon's as indices of its corners, until the next call.
// Every corner is used, and no triangle is without area.
func (t *Triangulator) Triangles(p Polygon) [][3]int {
	t.load(p)
	t.ears = t.ears[:0]
	t.triangles = t.triangles[:0]
	for i := range p {
		t.ears = append(t.ears, ear{before: (i + len(p) - 1) % len(p), after: (i + 1) % len(p)})
	}
	for i := 0; len(p) > 3 && i < len(p); i++ {
		t.scoreEar(i)
	}
	at := 0
	for left := len(p); left > 3; left-- {
		for i, looked := t.ears[at].after, 1; looked < left && !isGoodEnough(t.ears[at].score, looked); i, looked = t.ears[i].after, looked+1 {
			if t.ears[i].score > t.ears[at].score {
				at = i
			}
		}
		t.emitEar(at)
		before := t.ears[at].before
		after := t.ears[at].after
		t.ears[before].after, t.ears[after].before = after, before
		at = t.ears[after].after
		if left > 4 {
			for _, changed := range [...]int{t.ears[before].before, before, after, at} {
				t.scoreEar(changed)
			}
		}
		// Along a line of points the only sound ears are beside the last cut, and going round to them would be quadratic.
		if left > longRing {
			at = t.ears[before].before
		}
	}
	t.emitEar(at)
	return t.triangles
}

// isGoodEnough reports whether the best of so many ears is good enough. The more have been looked at, the less is asked.
func isGoodEnough(score float64, looked int) bool {
	const few = 16
	return looked >= few && score >= thinHeight || looked >= longRing && score > flatHeight
}

func (t *Triangulator) emitEar(at int) {
	if e := t.ears[at]; t.bulge(e.before, at, e.after) > flatHeight {
		t.triangles = append(t.triangles, [3]int{e.before, at, e.after})
	}
}

// scoreEar prefers a stout triangle. One that is flat, or would leave the rest in a line, comes last.
func (t *Triangulator) scoreEar(at int) {
	e := &t.ears[at]
	height := t.bulge(e.before, at, e.after)
	e.score = min(height, t.bulge(e.after, t.ears[e.after].after, e.before), t.bulge(e.after, t.ears[e.before].before, e.before))
	if e.score >= thinHeight {
		before := &t.ring[e.before]
		corner := &t.ring[at]
		after := &t.ring[e.after]
		chord := distanceSquared(before, after)
		e.score = thinHeight + height*math.Sqrt(chord)/(chord+distanceSquared(before, corner)+distanceSquared(corner, after))
	}
}
