package space

import (
	"math"

	"mappipe/internal/geom"
)

// builder grows a tree. Only cells are ever cut: a wall is carried whole, with
// those of its planes that still cross the cell, so no error builds up in it.
type builder struct {
	tree
	scratch
	pieces []piece
	planes []geom.Plane
	detail detail
	work   int // that may still be done
}

// detail is how much a tree tells.
type detail uint8

const (
	regionsOnly detail = iota
	withPortals
	// withEdges also cuts along the edges of the walls that only touch a cell, so
	// that every opening between walls has its portals.
	withEdges
)

// piece is a wall that reaches into a cell.
type piece struct {
	bounds   *geom.Box
	crossing []geom.Plane // of its slanted planes
	grazing  bool         // it only touches the cell
}

// The work that a tree may take, counted in corners and planes looked at. Real
// levels need a few thousand for each wall.
const (
	baseWork    = 200_000_000
	workPerWall = 50_000
	maxPortals  = 4_000_000
)

func partition(walls []wall, detail detail) (*tree, error) {
	b := &builder{tree: tree{joined: []int32{void}, root: leaf(void)}, detail: detail, work: baseWork + workPerWall*len(walls)}
	bounds, pieces := geom.EmptyBox(), make([]piece, len(walls))
	for i := range walls {
		bounds, pieces[i] = bounds.Union(walls[i].bounds), piece{bounds: &walls[i].bounds, crossing: walls[i].slanted}
	}
	if b.bounds = bounds.Grown(geom.Vec{margin, margin, margin}); len(walls) == 0 {
		return &b.tree, nil
	}
	b.nodes = make([]node, 0, 6*len(walls))
	b.root = b.grow(&cell{bounds: b.bounds}, pieces)
	for _, plane := range b.bounds.Planes() {
		b.join(b.root, leaf(void), b.sheet(&b.bounds, plane), plane.Normal)
	}
	if b.work < 0 {
		return nil, ErrIntricate
	}
	return &b.tree, nil
}

// grow returns the branch for a cell, given the walls that reached its parent.
func (b *builder) grow(c *cell, pieces []piece) branch {
	corners, faces, firstPiece, planes := len(b.corners), len(b.faces), len(b.pieces), len(b.planes)
	at := solid
	if b.work >= 0 && !b.narrow(c, pieces) {
		at = b.divide(c, b.pieces[firstPiece:])
	}
	b.corners, b.faces, b.pieces, b.planes = b.corners[:corners], b.faces[:faces], b.pieces[:firstPiece], b.planes[:planes]
	return at
}

func (b *builder) divide(c *cell, pieces []piece) branch {
	if len(pieces) == 0 {
		b.joined = append(b.joined, int32(len(b.joined)))
		return leaf(int32(len(b.joined) - 1))
	}
	n := node{plane: choosePlane(c, pieces)}
	if c.faces == nil && !n.plane.IsAxial() {
		b.addFaces(c)
	}
	section := b.section(c, n.plane)
	part := b.part(c, n.plane, section)
	n.back = b.grow(&part, pieces)
	part = b.part(c, n.plane.Flipped(), section)
	if n.front = b.grow(&part, pieces); n.back == solid && n.front == solid {
		return solid
	}
	b.join(n.back, n.front, section, n.plane.Normal)
	b.nodes = append(b.nodes, n)
	return branch(len(b.nodes) - 1)
}

// narrow stacks up the pieces that have a plane across the cell, unless one of them fills it.
func (b *builder) narrow(c *cell, pieces []piece) (filled bool) {
	b.work -= len(pieces) + len(c.corners) + 64
	for _, p := range pieces {
		first := len(b.planes)
		switch reaches, crosses := b.meet(c, &p); {
		case reaches && crosses:
			p.crossing = b.planes[first:]
			b.pieces = append(b.pieces, p)
		case reaches && !p.grazing:
			return true
		default:
			b.planes = b.planes[:first]
		}
	}
	return false
}

// meet tells whether a piece may reach into a cell, and whether a plane of it
// crosses the cell. It stacks up the slanted ones that do.
func (b *builder) meet(c *cell, p *piece) (reaches, crosses bool) {
	// side takes in the cell's span about one plane. A cell so thin that it is on
	// the plane is inside it.
	side := func(least, most float64) (across, apart bool) {
		switch {
		case most <= onPlane:
			return false, false
		case least < -onPlane:
			return true, false
		}
		p.grazing = true
		return false, b.detail != withEdges || least > onPlane
	}
	for k := range 3 {
		acrossTop, above := side(c.bounds.Min[k]-p.bounds.Max[k], c.bounds.Max[k]-p.bounds.Max[k])
		acrossBottom, below := side(p.bounds.Min[k]-c.bounds.Max[k], p.bounds.Min[k]-c.bounds.Min[k])
		if above || below {
			return false, false
		}
		crosses = crosses || acrossTop || acrossBottom
	}
	for _, plane := range p.crossing {
		b.work -= 1 + len(c.corners)
		across, apart := side(c.span(plane))
		if apart {
			return false, false
		}
		if across {
			b.planes, crosses = append(b.planes, plane), true
		}
	}
	return true, crosses
}

const (
	// samples is how many pieces offer their bounds as the plane to cut by.
	samples = 4
	// manyPlanes is the number of a piece's planes from which its cell is halved
	// first, as taking them one by one would take cubic time.
	manyPlanes = 24
)

// choosePlane returns a plane that crosses the cell. Slanted planes come last,
// so that they cut only the space near their walls.
func choosePlane(c *cell, pieces []piece) geom.Plane {
	var best geom.Plane
	leastCost, size := math.Inf(1), c.bounds.Size()
	try := func(k int, at float64) {
		below, above := at-c.bounds.Min[k], c.bounds.Max[k]-at
		if below <= onPlane || above <= onPlane {
			return
		}
		// Each side costs its surface for each piece in it.
		u, v := size[(k+1)%3], size[(k+2)%3]
		costBelow, costAbove, cost := u*v+below*(u+v), u*v+above*(u+v), 0.0
		for i := range pieces {
			if pieces[i].bounds.Min[k] < at {
				cost += costBelow
			}
			if pieces[i].bounds.Max[k] > at {
				cost += costAbove
			}
		}
		if cost < leastCost {
			leastCost, best = cost, geom.Plane{Dist: at}
			best.Normal[k] = 1
		}
	}
	offer := func(p *piece) {
		for k := range 3 {
			try(k, p.bounds.Min[k])
			try(k, p.bounds.Max[k])
		}
	}
	step := max(len(pieces)/samples, 1)
	for i := step / 2; i < len(pieces); i += step {
		offer(&pieces[i])
	}
	for i := 0; step > 1 && i < len(pieces) && best.IsZero(); i++ {
		offer(&pieces[i])
	}
	if k := axisOf(geom.Plane{Normal: size}); best.IsZero() && len(pieces[0].crossing) >= manyPlanes && size[k] > 1 {
		try(k, c.bounds.Min[k]+size[k]/2)
	}
	if best.IsZero() {
		return pieces[0].crossing[len(pieces[0].crossing)/2]
	}
	return best
}

// join makes the portals between the empty cells of two branches, within a
// winding on the plane between them. Its normal points from back to front.
func (b *builder) join(back, front branch, w geom.Winding, normal geom.Vec) {
	if b.work -= len(w); back == solid || front == solid || len(w) == 0 || b.work < 0 {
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
	first, second := b.region(back), b.region(front)
	if first == second && b.detail == regionsOnly {
		return
	}
	// Twice the area over the perimeter is the width of a strip.
	area, perimeter, centre := w.Measure()
	if 2*area <= Crack*perimeter {
		return
	}
	if b.joined[max(first, second)] = min(first, second); b.detail == regionsOnly {
		return
	}
	if b.portals = append(b.portals, portal{[2]int32{back, front}, area, centre, geom.BoxAround(w...)}); len(b.portals) > maxPortals {
		b.work = -1
	}
}
