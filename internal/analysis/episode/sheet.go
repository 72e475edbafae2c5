package episode

import (
	"strconv"

	"mappipe/internal/analysis/diagram"
	"mappipe/internal/base/diag"
)

// The fills of a level, and of a level that nothing leads to.
const (
	levelFill diagram.Colour = "#cfe2f7"
	entryFill diagram.Colour = "#ffe3bf"
)

// Sheet returns the diagram of the levels, with a cluster for each set of them that exits join.
func (ep *Episode) Sheet() diagram.Sheet {
	ep.link()
	heading := ep.headings()
	sheet := diagram.Sheet{Title: diag.Count(len(ep.levels), "level", "levels")}
	drawn := 0
	for _, group := range ep.groups() {
		c := diagram.Cluster{Title: "from " + heading(group[0])}
		indices := map[*node]int{}
		for i, n := range group {
			indices[n] = i
			c.Nodes = append(c.Nodes, n.box("level"+strconv.Itoa(drawn), heading(n)))
			drawn++
		}
		for i, n := range group {
			for _, w := range n.ways {
				edge := diagram.Edge{From: i, To: indices[w.to], Label: ep.describeModes(w)}
				edge.IsCaption = edge.Label != ""
				edge.Dashed = edge.Label != ""
				if w.to.isMissing {
					edge.Colour = diagram.Red
				}
				c.Edges = append(c.Edges, edge)
			}
		}
		sheet.Clusters = append(sheet.Clusters, c)
	}
	return sheet
}

// box returns a level's node in the diagram.
func (n *node) box(id, heading string) diagram.Node {
	box := diagram.Node{ID: id, Lines: []string{heading}, Fill: levelFill, IsFault: n.isMissing}
	if title := n.quotedTitle(); title != "" {
		box.Lines = append(box.Lines, title)
	}
	switch {
	case n.isMissing:
		box.Lines = append(box.Lines, missingRemark)
	case !n.isLedTo:
		box.Lines = append(box.Lines, entryRemark)
		box.Fill = entryFill
	}
	return box
}

// groups returns the sets of levels that exits join, whichever way they lead. Each set begins with its likeliest start.
func (ep *Episode) groups() (groups [][]*node) {
	neighbours := map[*node][]*node{}
	for _, n := range ep.levels {
		for _, w := range n.ways {
			neighbours[n] = append(neighbours[n], w.to)
			neighbours[w.to] = append(neighbours[w.to], n)
		}
	}
	isGrouped := map[*node]bool{}
	for _, start := range ep.startsFirst() {
		if isGrouped[start] {
			continue
		}
		isGrouped[start] = true
		group := []*node{start}
		for i := 0; i < len(group); i++ {
			for _, next := range neighbours[group[i]] {
				if !isGrouped[next] {
					isGrouped[next] = true
					group = append(group, next)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}
