package nav

import "unsafe"

// DefaultMaxNodes limits the memory that a graph takes, to bytesPerNode for each node.
const DefaultMaxNodes = 1_500_000

// bytesPerNode is what a node on an open floor takes, with its edges and its column, and a little to spare.
const bytesPerNode = 184

// The sizes of a graph's parts, in bytes.
const (
	nodeBytes         = int(unsafe.Sizeof(Node{}))
	edgeBytes         = int(unsafe.Sizeof(Edge{}))
	linkBytes         = int(unsafe.Sizeof(link{}))
	tileBytes         = int(unsafe.Sizeof(tile{}))
	sectionBytes      = int(unsafe.Sizeof(section{}))
	surfaceSpanBytes  = int(unsafe.Sizeof(surfaceSpan{}))
	gateSpanBytes     = int(unsafe.Sizeof(gateSpan{}))
	preconditionBytes = int(unsafe.Sizeof(Precondition{}))
	// mapEntryBytes is roughly what a map takes for an entry with a slice or a string.
	mapEntryBytes = 56
)

// Size measures the graph's memory in nodes: the number of nodes, or more if they have unusually many edges,
// jumps or columns.
func (g *Graph) Size() int { return max(g.nodes.Len(), g.numBytes/bytesPerNode) }

// Charge counts toward the graph's Size some bytes that the caller keeps about its nodes.
func (g *Graph) Charge(bytes int) { g.numBytes += bytes }

// IsFull reports whether the graph has outgrown MaxNodes. From then on it gets no more nodes.
func (g *Graph) IsFull() bool { return g.Size() > g.MaxNodes }
