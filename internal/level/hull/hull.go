// Package hull answers questions of a compiled level's hulls. A hull is a tree of planes in which the compiler has
// grown the walls by one size of box, so that a point stands for that box. A point or a line goes in, and what it meets
// comes out.
//
// A tree has no loop and is at most [MaxDepth] deep, but nodes may share a subtree. A hull never changes, so goroutines
// can share it.
package hull

import "mappipe/internal/base/geom"

// MaxDepth is the most nodes on a way from a root to a leaf. The largest real levels have a few hundred.
const MaxDepth = 4096

// Hull is the tree of one model, for one size of box.
type Hull struct {
	Nodes []Node
	Root  Child
	// Box is the box that a point stands for, relative to that point.
	Box geom.Box
}

// Node divides space by a plane. Its first child is in front, and has the points that lie on the plane.
type Node struct {
	Plane    geom.Plane
	Children [2]Child
}

// Child is an index into a hull's nodes or, if it is negative, a leaf.
type Child int32

// Leaf returns the leaf that has some contents.
func Leaf(contents geom.Kinds) Child { return ^Child(contents) }

// IsLeaf reports whether the child is no node.
func (c Child) IsLeaf() bool { return c < 0 }

// Contents returns the contents of a leaf.
func (c Child) Contents() geom.Kinds { return geom.Kinds(^c) }

// heightOf returns how far a point is in front of the node's plane.
func (n *Node) heightOf(p *geom.Vec) float64 {
	normal := &n.Plane.Normal
	return normal[0]*p[0] + normal[1]*p[1] + normal[2]*p[2] - n.Plane.Dist
}

// sideOf returns the index of the child that has the points at a height.
func sideOf(height float64) int {
	if height < 0 {
		return 1
	}
	return 0
}

// facing returns the normal of the node's plane, turned toward one of its sides.
func (n *Node) facing(side int) geom.Vec {
	if side == 1 {
		return geom.Vec{}.Sub(n.Plane.Normal)
	}
	return n.Plane.Normal
}

// Contents returns what is at a point.
func (h *Hull) Contents(p geom.Vec) geom.Kinds { return h.contentsBelow(h.Root, &p) }

func (h *Hull) contentsBelow(child Child, p *geom.Vec) geom.Kinds {
	for !child.IsLeaf() {
		node := &h.Nodes[child]
		child = node.Children[sideOf(node.heightOf(p))]
	}
	return child.Contents()
}
