package wiring

import (
	"slices"
	"sort"
	"strings"
)

// directory finds parts by a text, or by how that begins. A text has no more
// stems than letters, so all the answers together are no longer than the texts.
type directory []listing

type listing struct {
	text string
	part *Node
}

func newDirectory(parts []*Node, text func(*Node) string) (d directory) {
	for _, p := range parts {
		if text := text(p); text != "" {
			d = append(d, listing{text, p})
		}
	}
	slices.SortStableFunc(d, func(a, b listing) int { return strings.Compare(a.text, b.text) })
	return d
}

// find returns them in file order.
func (d directory) find(text string, isStem bool) (parts []*Node) {
	for _, l := range d[sort.Search(len(d), func(i int) bool { return d[i].text >= text }):] {
		if l.text != text && (!isStem || !strings.HasPrefix(l.text, text)) {
			break
		}
		parts = append(parts, l.part)
	}
	slices.SortFunc(parts, byIndex)
	return parts
}
