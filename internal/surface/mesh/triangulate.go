package mesh

import (
	"math"

	"mappipe/internal/base/geom"
)

// thinHeight is the height, in map units, under which a triangle may be only the effect of welding.
const thinHeight = 2 * weldEpsilon

// flatHeight is the height under which a triangle has no area.
const flatHeight = 1e-6

// longRing is the number of corners above which the search for the next ear resumes beside the last cut.
const longRing = 256

// Triangulator cuts a mesh's polygons into triangles by ear clipping. It keeps its working space from call to call.
type Triangulator struct {
	Mesh *Mesh

	ring      geom.Winding
	normal    geom.Vec
	ears      []ear
	triangles [][3]int
}

// ear is a remaining corner, with the score of the triangle that it makes with its neighbours.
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

// IsStrictlyConvex reports whether the polygon has no collinear corners, so that every triangulation gives
// triangles that have area.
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

// Triangles returns a polygon's triangles, as indices of its corners. The result is valid until the next call.
// Every corner is used, and every triangle has area.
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
		i := t.ears[at].after
		for looked := 1; looked < left && !isGoodEnough(t.ears[at].score, looked); looked++ {
			if t.ears[i].score > t.ears[at].score {
				at = i
			}
			i = t.ears[i].after
		}
		t.emitEar(at)
		before := t.ears[at].before
		after := t.ears[at].after
		t.ears[before].after = after
		t.ears[after].before = before
		at = t.ears[after].after
		if left > 4 {
			for _, changed := range [...]int{t.ears[before].before, before, after, at} {
				t.scoreEar(changed)
			}
		}
		// Along a line of points the only valid ears are beside the last cut, and going round to them would be quadratic.
		if left > longRing {
			at = t.ears[before].before
		}
	}
	t.emitEar(at)
	return t.triangles
}

// isGoodEnough reports whether the best score so far ends the search for an ear. The more ears have been looked
// at, the lower the required score.
func isGoodEnough(score float64, looked int) bool {
	const few = 16
	return looked >= few && score >= thinHeight || looked >= longRing && score > flatHeight
}

func (t *Triangulator) emitEar(at int) {
	if e := t.ears[at]; t.bulge(e.before, at, e.after) > flatHeight {
		t.triangles = append(t.triangles, [3]int{e.before, at, e.after})
	}
}

// scoreEar scores an ear, and prefers a stout triangle. An ear that is flat, or would leave the remaining
// corners collinear, scores lowest.
func (t *Triangulator) scoreEar(at int) {
	e := &t.ears[at]
	height := t.bulge(e.before, at, e.after)
	e.score = min(height,
		t.bulge(e.after, t.ears[e.after].after, e.before),
		t.bulge(e.after, t.ears[e.before].before, e.before))
	if e.score >= thinHeight {
		before := &t.ring[e.before]
		corner := &t.ring[at]
		after := &t.ring[e.after]
		chord := distanceSquared(before, after)
		e.score = thinHeight + height*math.Sqrt(chord)/(chord+distanceSquared(before, corner)+distanceSquared(corner, after))
	}
}
