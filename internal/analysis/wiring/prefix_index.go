package wiring

import (
	"slices"
	"sort"
	"strings"
)

// prefixIndex is a sorted list that finds nodes by a text or by a prefix of it. A text has only as many prefixes as
// letters, so the results of all distinct queries together are no longer than the texts.
type prefixIndex []indexEntry

type indexEntry struct {
	text string
	node *Node
}

func newPrefixIndex(nodes []*Node, text func(*Node) string) (x prefixIndex) {
	for _, node := range nodes {
		if text := text(node); text != "" {
			x = append(x, indexEntry{text, node})
		}
	}
	slices.SortStableFunc(x, func(a, b indexEntry) int { return strings.Compare(a.text, b.text) })
	return x
}

// find returns the nodes that have a text, or whose text begins with it, in file order.
func (x prefixIndex) find(text string, isPrefix bool) (nodes []*Node) {
	for _, entry := range x[sort.Search(len(x), func(i int) bool { return x[i].text >= text }):] {
		if entry.text != text && (!isPrefix || !strings.HasPrefix(entry.text, text)) {
			break
		}
		nodes = append(nodes, entry.node)
	}
	slices.SortFunc(nodes, byIndex)
	return nodes
}
