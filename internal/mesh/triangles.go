package mesh

import (
	"math"

	"mappipe/internal/geom"
)

// thin is the height, in map units, under which a triangle may be only the effect of welding.
const thin = 2 * weldable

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
		before, corner = corner, after
	}
	return true
}

// Triangles returns a polygon's as indices of its corners, until the next call.
// Every corner is used, and no triangle is without area.
func (c *Cutter) Triangles(p Polygon) [][3]int {
	c.load(p)
	c.ears, c.triangles = c.ears[:0], c.triangles[:0]
	for i := range p {
		c.ears = append(c.ears, ear{before: (i + len(p) - 1) % len(p), after: (i + 1) % len(p)})
	}
	for i := 0; len(p) > 3 && i < len(p); i++ {
		c.rate(i)
	}
	at := 0
	for left := len(p); left > 3; left-- {
		// In a long ring the best of the next few will do, if it is sound.
		const few = 16
		for i, looked := c.ears[at].after, 1; looked < left && (looked < few || c.ears[at].merit < thin); i, looked = c.ears[i].after, looked+1 {
			if c.ears[i].merit > c.ears[at].merit {
				at = i
			}
		}
		c.cutOff(at)
		before, after := c.ears[at].before, c.ears[at].after
		c.ears[before].after, c.ears[after].before = after, before
		if at = c.ears[after].after; left > 4 {
			for _, changed := range [...]int{c.ears[before].before, before, after, at} {
				c.rate(changed)
			}
		}
	}
	c.cutOff(at)
	return c.triangles
}

func (c *Cutter) cutOff(at int) {
	const flat = 1e-6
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
		chord := c.squared(e.before, e.after)
		e.merit = thin + height*math.Sqrt(chord)/(chord+c.squared(e.before, at)+c.squared(at, e.after))
	}
}

// squared returns the square of the distance between two corners.
func (c *Cutter) squared(from, to int) float64 {
	a, b := &c.ring[from], &c.ring[to]
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return x*x + y*y + z*z
}
