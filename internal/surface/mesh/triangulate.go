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

func (c *Triangulator) load(p Polygon) {
	c.ring = c.ring[:0]
	for _, point := range p {
		c.ring = append(c.ring, c.Mesh.Points[point])
	}
	c.normal = c.ring.Normal()
}

func (c *Triangulator) bulge(before, corner, after int) float64 {
	return bulge(&c.ring[before], &c.ring[corner], &c.ring[after], &c.normal)
}

// IsStrictlyConvex reports whether any way of cutting the polygon gives triangles that have area.
func (c *Triangulator) IsStrictlyConvex(p Polygon) bool {
	c.load(p)
	before, corner := len(p)-2, len(p)-1
	for after := range p {
		if c.bulge(before, corner, after) < thinHeight {
			return false
		}
		before = corner
		corner = after
	}
	return true
}

// Triangles returns a polygon's as indices of its corners, until the next call.
// Every corner is used, and no triangle is without area.
func (c *Triangulator) Triangles(p Polygon) [][3]int {
	c.load(p)
	c.ears = c.ears[:0]
	c.triangles = c.triangles[:0]
	for i := range p {
		c.ears = append(c.ears, ear{before: (i + len(p) - 1) % len(p), after: (i + 1) % len(p)})
	}
	for i := 0; len(p) > 3 && i < len(p); i++ {
		c.scoreEar(i)
	}
	at := 0
	for left := len(p); left > 3; left-- {
		for i, looked := c.ears[at].after, 1; looked < left && !isGoodEnough(c.ears[at].score, looked); i, looked = c.ears[i].after, looked+1 {
			if c.ears[i].score > c.ears[at].score {
				at = i
			}
		}
		c.emitEar(at)
		before := c.ears[at].before
		after := c.ears[at].after
		c.ears[before].after, c.ears[after].before = after, before
		at = c.ears[after].after
		if left > 4 {
			for _, changed := range [...]int{c.ears[before].before, before, after, at} {
				c.scoreEar(changed)
			}
		}
		// Along a line of points the only sound ears are beside the last cut, and going round to them would be quadratic.
		if left > longRing {
			at = c.ears[before].before
		}
	}
	c.emitEar(at)
	return c.triangles
}

// isGoodEnough reports whether the best of so many ears is good enough. The more have been looked at, the less is asked.
func isGoodEnough(score float64, looked int) bool {
	const few = 16
	return looked >= few && score >= thinHeight || looked >= longRing && score > flatHeight
}

func (c *Triangulator) emitEar(at int) {
	if e := c.ears[at]; c.bulge(e.before, at, e.after) > flatHeight {
		c.triangles = append(c.triangles, [3]int{e.before, at, e.after})
	}
}

// scoreEar prefers a stout triangle. One that is flat, or would leave the rest in a line, comes last.
func (c *Triangulator) scoreEar(at int) {
	e := &c.ears[at]
	height := c.bulge(e.before, at, e.after)
	e.score = min(height, c.bulge(e.after, c.ears[e.after].after, e.before), c.bulge(e.after, c.ears[e.before].before, e.before))
	if e.score >= thinHeight {
		before := &c.ring[e.before]
		corner := &c.ring[at]
		after := &c.ring[e.after]
		chord := distanceSquared(before, after)
		e.score = thinHeight + height*math.Sqrt(chord)/(chord+distanceSquared(before, corner)+distanceSquared(corner, after))
	}
}
