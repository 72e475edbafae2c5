package level

import (
	"slices"
	"strings"
)

// Node is a pair or a block of a VMF file. A map, entity, brush or face keeps the
// block that it was read from, for the sake of its text and of all that only the
// editor uses. Nodes are shared between copies, and so are replaced, never changed.
type Node struct {
	Name, Value string
	IsBlock     bool
	// InModel tells that the model holds its content, and has the last word on it.
	InModel bool
	Items   []Node

	Line int
	Text Trivia // around the value, or the items
}

// Is reports whether the node has a name, in which case plays no part.
func (n *Node) Is(name string) bool { return strings.EqualFold(n.Name, name) }

// Last returns the last pair of a block that has a name, or nil. The block may be nil.
func (n *Node) Last(name string) *Node {
	if n != nil {
		for i := range slices.Backward(n.Items) {
			if item := &n.Items[i]; !item.IsBlock && item.Is(name) {
				return item
			}
		}
	}
	return nil
}

// Rewrite returns a copy of a block in which change has been called on each node,
// at any depth, but for those that the model holds. The block may be nil.
func (n *Node) Rewrite(change func(*Node)) *Node {
	if n == nil {
		return nil
	}
	c := *n
	c.Items = slices.Clone(n.Items)
	for i := range c.Items {
		if item := &c.Items[i]; !item.InModel {
			*item = *item.Rewrite(change)
			change(item)
		}
	}
	return &c
}

// commentName is that of a node that stands for a comment, in a block that has no source text to hold one.
const commentName = "//"

// CommentNode returns the node for a comment, given the text after its slashes.
func CommentNode(text string) Node { return Node{Name: commentName, Value: text} }

// IsComment reports whether the node stands for a comment.
func (n *Node) IsComment() bool { return n.Name == commentName && !n.IsBlock && n.Text.Open == "" }
