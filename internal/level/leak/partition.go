package leak

import (
	"fmt"

	"mappipe/internal/base/geom"
)

// builder grows a tree. Only cells are ever cut: a wall is carried whole, with
// those of its planes that still cross the cell, so no error builds up in it.
type builder struct {
	tree
	scratch
	pieces []piece
	planes []geom.Plane
	detail detail
	work   int   // that may still be done
	room   int   // for nodes, pieces and planes
	err    error // the limit that has been passed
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

// The limits of a tree. Its work is counted in corners and planes looked at, of which real levels need
// a few thousand for each wall, and its size in nodes and in the pieces and planes that wait, some ten for each.
const (
	baseWork    = 100_000_000
	workPerWall = 20_000
	baseSize    = 2_000_000
	sizePerWall = 20
	maxPortals  = 1_500_000
)

func partition(walls []wall, detail detail) (*tree, error) {
	b := builder{detail: detail, work: baseWork + workPerWall*len(walls), room: baseSize + sizePerWall*len(walls)}
	return b.build(walls)
}

func (b *builder) build(walls []wall) (*tree, error) {
	b.tree = tree{joined: []int32{void}, root: leaf(void)}
	bounds := geom.EmptyBox()
	pieces := make([]piece, len(walls))
	for i := range walls {
		bounds, pieces[i] = bounds.Union(walls[i].bounds), piece{bounds: &walls[i].bounds, crossing: walls[i].slanted}
	}
	b.bounds = bounds.Grown(geom.Vec{margin, margin, margin})
	if len(walls) == 0 {
		return &b.tree, nil
	}
	b.nodes = make([]node, 0, 6*len(walls))
	b.root = b.grow(&cell{bounds: b.bounds}, pieces)
	for _, plane := range b.bounds.Planes() {
		b.join(b.root, leaf(void), b.sheet(&b.bounds, plane), plane.Normal)
	}
	if b.err != nil {
		return nil, b.err
	}
	// A copy, so that the working space can go.
	return new(b.tree), nil
}

// goesOn reports whether the tree is still within its limits.
func (b *builder) goesOn() bool {
	const message = "its brushes cross each other too often; the limit is %d %s for each, and %d more in all"
	switch {
	case b.err != nil:
	case b.work < 0:
		b.err = fmt.Errorf(message, workPerWall, "steps of cutting", baseWork)
	case len(b.nodes)+len(b.pieces)+len(b.planes) > b.room:
		b.err = fmt.Errorf(message, sizePerWall, "cuts", baseSize)
	case len(b.portals) > maxPortals:
		b.err = fmt.Errorf("its space has more than the limit of %d portals", maxPortals)
	}
	return b.err == nil
}

// grow returns the branch for a cell, given the walls that reached its parent.
func (b *builder) grow(c *cell, pieces []piece) branch {
	corners := len(b.corners)
	faces := len(b.faces)
	firstPiece := len(b.pieces)
	planes := len(b.planes)
	at := solid
	if b.goesOn() && !b.narrow(c, pieces) {
		at = b.divide(c, b.pieces[firstPiece:])
	}
	b.corners = b.corners[:corners]
	b.faces = b.faces[:faces]
	b.pieces = b.pieces[:firstPiece]
	b.planes = b.planes[:planes]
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
	n.front = b.grow(&part, pieces)
	if n.back == solid && n.front == solid {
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
			b.planes = append(b.planes, plane)
			crosses = true
		}
	}
	return true, crosses
}
