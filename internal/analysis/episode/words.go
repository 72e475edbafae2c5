package episode

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
)

// This file has what the trees and the diagram share.

// The remarks on a level.
const (
	entryRemark   = "nothing leads here"
	missingRemark = "not among the inputs"
)

// maxTitleLength is the most characters of a level's title that are shown.
const maxTitleLength = 48

// quotedTitle returns a level's title on one line and in quotes, or "" if it has none.
func (n *node) quotedTitle() string {
	title := strings.Join(strings.Fields(strings.ReplaceAll(n.title, `\n`, " ")), " ")
	if title == "" {
		return ""
	}
	return `"` + diag.Shorten(title, maxTitleLength) + `"`
}

// describeModes says when a way exists, or returns "" if it does on every skill that is shown.
func (ep *Episode) describeModes(w *way) string {
	if skills := ep.modes & classes.Skills; w.modes&skills == skills {
		return ""
	}
	if w.modes&classes.Skills == 0 {
		return "only " + w.modes.String()
	}
	return "only " + (w.modes & classes.Skills).String()
}

// headings returns what each level is called: its name, or its file if another input has that name too.
func (ep *Episode) headings() func(*node) string {
	counts := map[string]int{}
	for _, n := range ep.levels {
		counts[nameKey(n.name)]++
	}
	return func(n *node) string {
		if counts[nameKey(n.name)] > 1 {
			return n.file
		}
		return n.name
	}
}

// startsFirst returns the levels in the order in which to try them as starts. The level that Quake starts a game in is
// first, then those that nothing leads to, and then those that lead to the most others, as a hub does.
func (ep *Episode) startsFirst() []*node {
	rank := func(n *node) int {
		switch {
		case nameKey(n.name) == "start":
			return 0
		case !n.isLedTo:
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(ep.levels), func(a, b *node) int {
		if rank(a) == rank(b) && a.isLedTo {
			return cmp.Compare(len(b.ways), len(a.ways))
		}
		return cmp.Compare(rank(a), rank(b))
	})
}
