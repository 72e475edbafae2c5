package mesh

import (
	"math"

	"mappipe/internal/base/geom"
)

// thin is the height, in map units, under which a triangle may be only the effect of welding.
const thin = 2 * weldable

// flat is the height under which a triangle has no area.
const flat = 1e-6

// longRing is the number of corners from which a polygon is cut from one place on.
const longRing = 256

// Cutter cuts a mesh's polygons into triangles. It keeps its working space from call to call.
type Cutter struct {
	Mesh *Mesh

	ring      geom.Winding
	normal    geom.Vec
	ears      []ear
	triangles [][3]int
}

// ear is a corner that is left, with how good a triangle it makes with its neighbours.
type ear struct {
	before, after int
	merit         float64
}

func (c *Cutter) load(p Polygon) {
	c.ring = c.ring[:0]
	for _, point := range p {
		c.ring = append(c.ring, c.Mesh.Points[point])
	}
	c.normal = c.ring.Normal()
}

func (c *Cutter) bulge(before, corner, after int) float64 {
	return bulge(&c.ring[before], &c.ring[corner], &c.ring[after], &c.normal)
}

// IsPlain reports whether any way of cutting the polygon gives triangles that have area.
func (c *Cutter) IsPlain(p Polygon) bool {
	c.load(p)
	before, corner := len(p)-2, len(p)-1
	for after := range p {
		if c.bulge(before, corner, after) < thin {
			return false
		}
		before = corner
		corner = after
	}
	return true
}

// Triangles returns a polygon's as indices of its corners, until the next call.
// Every corner is used, and no triangle is without area.
func (c *Cutter) Triangles(p Polygon) [][3]int {
	c.load(p)
	c.ears = c.ears[:0]
	c.triangles = c.triangles[:0]
	for i := range p {
		c.ears = append(c.ears, ear{before: (i + len(p) - 1) % len(p), after: (i + 1) % len(p)})
	}
	for i := 0; len(p) > 3 && i < len(p); i++ {
		c.rate(i)
	}
	at := 0
	for left := len(p); left > 3; left-- {
		for i, looked := c.ears[at].after, 1; looked < left && !willDo(c.ears[at].merit, looked); i, looked = c.ears[i].after, looked+1 {
			if c.ears[i].merit > c.ears[at].merit {
				at = i
			}
		}
		c.cutOff(at)
		before := c.ears[at].before
		after := c.ears[at].after
		c.ears[before].after, c.ears[after].before = after, before
		at = c.ears[after].after
		if left > 4 {
			for _, changed := range [...]int{c.ears[before].before, before, after, at} {
				c.rate(changed)
			}
		}
		// Along a line of points the only sound ears are beside the last cut, and going round to them would be quadratic.
		if left > longRing {
			at = c.ears[before].before
		}
	}
	c.cutOff(at)
	return c.triangles
}

// willDo reports whether the best of so many ears is good enough. The more have been looked at, the less is asked.
func willDo(merit float64, looked int) bool {
	const few = 16
	return looked >= few && merit >= thin || looked >= longRing && merit > flat
}

func (c *Cutter) cutOff(at int) {
	if e := c.ears[at]; c.bulge(e.before, at, e.after) > flat {
		c.triangles = append(c.triangles, [3]int{e.before, at, e.after})
	}
}

// rate prefers a stout triangle. One that is flat, or would leave the rest in a line, comes last.
func (c *Cutter) rate(at int) {
	e := &c.ears[at]
	height := c.bulge(e.before, at, e.after)
	e.merit = min(height, c.bulge(e.after, c.ears[e.after].after, e.before), c.bulge(e.after, c.ears[e.before].before, e.before))
	if e.merit >= thin {
		before := &c.ring[e.before]
		corner := &c.ring[at]
		after := &c.ring[e.after]
		chord := squared(before, after)
		e.merit = thin + height*math.Sqrt(chord)/(chord+squared(before, corner)+squared(corner, after))
	}
}
