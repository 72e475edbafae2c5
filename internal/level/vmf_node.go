package level

import (
	"slices"
	"strings"
)

// Node is a key-value pair or a block of a VMF file. A map, entity, brush or face keeps the block that it was read
// from, which preserves its source text and the data that only the editor uses. Copies of a map share their nodes, so a
// node is replaced, never changed.
type Node struct {
	Name, Value string
	IsBlock     bool
	// InModel is set if the model holds the node's content. The model's version then overrides the node's.
	InModel bool
	Items   []Node

	Line int
	Text Trivia // the source text around the value or the items
}

// Is reports whether the node has this name, without regard to case.
func (n *Node) Is(name string) bool { return strings.EqualFold(n.Name, name) }

// Last returns the block's last pair that has this name, or nil. The block may be nil.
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

// ValueOf returns the value of the block's last pair that has this name, or "". The block may be nil.
func (n *Node) ValueOf(name string) string {
	if pair := n.Last(name); pair != nil {
		return pair.Value
	}
	return ""
}

// Blocks returns the block's child blocks that have this name. The block may be nil.
func (n *Node) Blocks(name string) (blocks []*Node) {
	for i := 0; n != nil && i < len(n.Items); i++ {
		if item := &n.Items[i]; item.IsBlock && item.Is(name) {
			blocks = append(blocks, item)
		}
	}
	return blocks
}

// EditorValues returns the values of a key in the "editor" block of an entity, a solid or a group, which may be nil.
func (n *Node) EditorValues(key string) (values []string) {
	for _, editor := range n.Blocks("editor") {
		for _, item := range editor.Items {
			if item.Is(key) {
				values = append(values, item.Value)
			}
		}
	}
	return values
}

// Rewrite returns a copy of a block in which change has been called on each node, at any depth, except for the nodes
// that are in the model. The block may be nil.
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

// commentName is the name of a node that stands for a comment, in a block that has no source text to hold the comment.
const commentName = "//"

// CommentNode returns the node for a comment, given the text after its slashes.
func CommentNode(text string) Node { return Node{Name: commentName, Value: text} }

// IsComment reports whether the node stands for a comment.
func (n *Node) IsComment() bool { return n.Name == commentName && !n.IsBlock && n.Text.Open == "" }
