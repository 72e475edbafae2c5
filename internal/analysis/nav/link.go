package nav

import "math"

// link is an edge, packed into a third of the size. Most edges have no preconditions and meet no gate, so their
// node, kind and time say all. The rest are in Graph.gatedEdges.
type link struct {
	// head holds the node that the edge leads to, and above that the edge's kind and lastLinkBit.
	head uint32
	// data holds the bits of the edge's time, or else its index in Graph.gatedEdges.
	data uint32
}

const (
	linkNodeBits, linkKindMask = 27, 15
	// lastLinkBit marks the last link of a node in Graph.links.
	lastLinkBit = 1 << 31
)

// These kinds occur only in links.
const (
	gatedLink    EdgeKind = linkKindMask - iota // the edge is in Graph.gatedEdges
	untracedLink                                // a jump that may or may not be possible
)

// These values of Node.firstLink stand for no link. Graph.links starts with a placeholder for each.
const (
	linksUnknown = iota // the node's edges have not been looked for
	linksNone           // the node has no edges
)

func newLink(to NodeID, kind EdgeKind, data uint32) link {
	return link{uint32(to) | uint32(kind)<<linkNodeBits, data}
}

func (l link) to() NodeID     { return NodeID(l.head & (1<<linkNodeBits - 1)) }
func (l link) kind() EdgeKind { return EdgeKind(l.head >> linkNodeBits & linkKindMask) }

// pack returns the link for an edge.
func (g *Graph) pack(edge *Edge) link {
	if edge.Preconditions == 0 && edge.AirControl == 0 && edge.Transport == NoGate && edge.HurtGate == NoGate {
		return newLink(edge.To, edge.Kind, math.Float32bits(edge.Time))
	}
	g.numBytes += edgeBytes
	return newLink(edge.To, gatedLink, uint32(g.gatedEdges.Append(*edge)))
}

// unpack stores the edge of a link in edge.
func (g *Graph) unpack(l link, edge *Edge) {
	if l.kind() == gatedLink {
		*edge = *g.gatedEdges.At(int(l.data))
		return
	}
	*edge = Edge{To: l.to(), Time: math.Float32frombits(l.data), Kind: l.kind(), Transport: NoGate, HurtGate: NoGate}
}

// storeEdges makes some edges the edges of a node.
func (g *Graph) storeEdges(n *Node, edges []Edge) {
	if len(edges) == 0 {
		n.firstLink = linksNone
		return
	}
	n.firstLink = int32(g.links.Len())
	for i := range edges {
		g.links.Append(g.pack(&edges[i]))
	}
	g.links.At(g.links.Len() - 1).head |= lastLinkBit
	g.numBytes += len(edges) * linkBytes
}

// appendStoredEdges appends the edges that storeEdges has given to a node.
func (g *Graph) appendStoredEdges(edges []Edge, n *Node) []Edge {
	for i, isOver := int(n.firstLink), n.firstLink == linksNone; !isOver; i++ {
		l := *g.links.At(i)
		edges = append(edges, Edge{})
		g.unpack(l, &edges[len(edges)-1])
		isOver = l.head&lastLinkBit != 0
	}
	return edges
}
