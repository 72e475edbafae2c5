package leak

import (
	"fmt"

	"mappipe/internal/base/geom"
)

// builder builds a BSP tree. Only cells are ever cut. A brush is passed down whole, with the list of its planes
// that still cross the cell, so no rounding error builds up in the brush.
type builder struct {
	tree
	scratch
	refs    []brushRef
	planes  []geom.Plane
	detail  detail
	work    int   // the work that may still be done
	maxSize int   // the limit on nodes, refs and planes together
	err     error // names the limit that has been exceeded
}

// detail is how much a tree records: only which cells are connected, or the portals too.
type detail uint8

const (
	regionsOnly detail = iota
	withPortals
	// withEdges also cuts along the edges of the brushes that only touch a cell, so that every opening between
	// brushes has its portals.
	withEdges
)

// brushRef is a brush that reaches into a cell.
type brushRef struct {
	bounds   *geom.Box
	crossing []geom.Plane // the brush's slanted planes that cross the cell
	grazing  bool         // the brush only touches the cell
}

// The limits of a tree. Work is counted in corners and planes looked at, of which real levels need a few
// thousand for each brush. Size is counted in nodes and in the refs and planes on the stacks, about ten for each
// brush.
const (
	baseWork     = 100_000_000
	workPerBrush = 20_000
	baseSize     = 2_000_000
	sizePerBrush = 20
	maxPortals   = 1_500_000
)

func partition(brushes []hullBrush, detail detail) (*tree, error) {
	b := builder{detail: detail, work: baseWork + workPerBrush*len(brushes), maxSize: baseSize + sizePerBrush*len(brushes)}
	return b.build(brushes)
}

func (b *builder) build(brushes []hullBrush) (*tree, error) {
	b.tree = tree{parent: []int32{void}, root: leaf(void)}
	bounds := geom.EmptyBox()
	refs := make([]brushRef, len(brushes))
	for i := range brushes {
		bounds = bounds.Union(brushes[i].bounds)
		refs[i] = brushRef{bounds: &brushes[i].bounds, crossing: brushes[i].slanted}
	}
	b.bounds = bounds.Grown(geom.Vec{margin, margin, margin})
	if len(brushes) == 0 {
		return &b.tree, nil
	}
	b.nodes = make([]node, 0, 6*len(brushes))
	b.root = b.buildNode(&cell{bounds: b.bounds}, refs)
	for _, plane := range b.bounds.Planes() {
		b.makePortals(b.root, leaf(void), b.baseWinding(&b.bounds, plane), plane.Normal)
	}
	if b.err != nil {
		return nil, b.err
	}
	// The tree is copied, so that the working space can be freed.
	return new(b.tree), nil
}

// withinLimits reports whether the tree is still within its limits.
func (b *builder) withinLimits() bool {
	const message = "its brushes cross each other too often; the limit is %d %s for each, and %d more in all"
	switch {
	case b.err != nil:
	case b.work < 0:
		b.err = fmt.Errorf(message, workPerBrush, "steps of cutting", baseWork)
	case len(b.nodes)+len(b.refs)+len(b.planes) > b.maxSize:
		b.err = fmt.Errorf(message, sizePerBrush, "cuts", baseSize)
	case len(b.portals) > maxPortals:
		b.err = fmt.Errorf("its space has more than the limit of %d portals", maxPortals)
	}
	return b.err == nil
}

// buildNode returns the subtree for a cell, given the brushes that reached the cell's parent.
func (b *builder) buildNode(c *cell, refs []brushRef) nodeRef {
	corners := len(b.corners)
	faces := len(b.faces)
	firstRef := len(b.refs)
	planes := len(b.planes)
	at := solid
	if b.withinLimits() && !b.filterBrushes(c, refs) {
		at = b.splitCell(c, b.refs[firstRef:])
	}
	b.corners = b.corners[:corners]
	b.faces = b.faces[:faces]
	b.refs = b.refs[:firstRef]
	b.planes = b.planes[:planes]
	return at
}

func (b *builder) splitCell(c *cell, refs []brushRef) nodeRef {
	if len(refs) == 0 {
		b.parent = append(b.parent, int32(len(b.parent)))
		return leaf(int32(len(b.parent) - 1))
	}
	n := node{plane: choosePlane(c, refs)}
	if c.faces == nil && !n.plane.IsAxial() {
		b.addFaces(c)
	}
	section := b.section(c, n.plane)
	part := b.clipCell(c, n.plane, section)
	n.back = b.buildNode(&part, refs)
	part = b.clipCell(c, n.plane.Flipped(), section)
	n.front = b.buildNode(&part, refs)
	if n.back == solid && n.front == solid {
		return solid
	}
	b.makePortals(n.back, n.front, section, n.plane.Normal)
	b.nodes = append(b.nodes, n)
	return nodeRef(len(b.nodes) - 1)
}

// filterBrushes pushes onto b.refs the brushes that have a plane across the cell. It stops and returns true if a
// brush fills the cell.
func (b *builder) filterBrushes(c *cell, refs []brushRef) (filled bool) {
	b.work -= len(refs) + len(c.corners) + 64
	for _, ref := range refs {
		first := len(b.planes)
		switch reaches, crosses := b.classify(c, &ref); {
		case reaches && crosses:
			ref.crossing = b.planes[first:]
			b.refs = append(b.refs, ref)
		case reaches && !ref.grazing:
			return true
		default:
			b.planes = b.planes[:first]
		}
	}
	return false
}

// classify reports whether a brush may reach into a cell, and whether a plane of the brush crosses the cell. It
// pushes the slanted planes that cross onto b.planes.
func (b *builder) classify(c *cell, ref *brushRef) (reaches, crosses bool) {
	// side classifies the cell by its range of distances from one plane. A cell so thin that it lies on the plane
	// counts as inside.
	side := func(minDist, maxDist float64) (across, apart bool) {
		switch {
		case maxDist <= onEpsilon:
			return false, false
		case minDist < -onEpsilon:
			return true, false
		}
		ref.grazing = true
		return false, b.detail != withEdges || minDist > onEpsilon
	}
	for k := range 3 {
		acrossTop, above := side(c.bounds.Min[k]-ref.bounds.Max[k], c.bounds.Max[k]-ref.bounds.Max[k])
		acrossBottom, below := side(ref.bounds.Min[k]-c.bounds.Max[k], ref.bounds.Min[k]-c.bounds.Min[k])
		if above || below {
			return false, false
		}
		crosses = crosses || acrossTop || acrossBottom
	}
	for _, plane := range ref.crossing {
		b.work -= 1 + len(c.corners)
		across, apart := side(c.distanceRange(plane))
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
