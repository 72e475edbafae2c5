package present

import (
	"fmt"
	"strings"

	"mappipe/internal/analysis/wiring"

	"mappipe/internal/analysis/diagram"
	"mappipe/internal/level/classes"
)

var arrowheads = map[classes.LinkKind]diagram.Head{classes.Kill: diagram.Bar, classes.Group: diagram.Band}

// edgeStyle returns the style of a link's edge. Fire links, which are the commonest, stay plain.
func edgeStyle(kind classes.LinkKind) diagram.Style {
	if kind == classes.Fire {
		return diagram.Style{}
	}
	look := StyleOf(kind)
	colour := diagram.Colour(fmt.Sprintf("#%06x", look.OnLight))
	return diagram.Style{Colour: colour, Dashed: look.IsDashed, Head: arrowheads[kind]}
}

// Cluster returns the diagram of a machine in some modes. The ids of the diagram's nodes begin with prefix.
func Cluster(m *wiring.Machine, prefix string, modes classes.Modes) diagram.Cluster {
	c := diagram.Cluster{
		Title: title(m),
		Nodes: make([]diagram.Node, 0, len(m.Nodes)),
		Edges: make([]diagram.Edge, 0, len(m.Links)),
	}
	nodes := map[*wiring.Node]int{}
	missing := map[*wiring.Name]int{}
	ids := map[int]bool{}
	bundles := map[wiring.Bundle]int{}
	for _, node := range m.Nodes {
		id := fmt.Sprintf("%se%d", prefix, node.ID)
		if node.Function != nil {
			id = fmt.Sprintf("%sf%d", prefix, node.Function.Index)
		} else if ids[node.ID] || node.ID < 0 {
			// Only in hand-made records can an id differ from the entity's index, or repeat.
			id = fmt.Sprintf("%sp%d", prefix, node.Index)
		}
		nodes[node] = len(c.Nodes)
		if node.Function == nil {
			ids[node.ID] = true
		}
		lines := nonEmpty(
			node.String(),
			describeNames(node),
			strings.Join(describeSettings(node), ", "),
			describeMessage(node),
			describeAbsence(node, modes),
		)
		c.Nodes = append(c.Nodes, diagram.Node{ID: id, Fill: fillColour(node.Class()), Lines: lines})
	}
	for _, l := range m.Links {
		edge := diagram.Edge{From: nodes[l.From], To: nodes[l.To], Label: linkLabel(&l), Style: edgeStyle(l.Kind)}
		edge.IsCaption = l.Wire != nil && (l.Wire.Connection != nil || l.Wire.Reference != nil && l.Wire.Key != "")
		if l.IsDead() {
			edge.Style = edgeStyle(Dead)
		}
		if b, isShared := l.Bundle(); isShared {
			if bundles[b] == 0 {
				bundles[b] = len(bundles) + 1
			}
			edge.Bundle = bundles[b]
		}
		if l.To == nil {
			name := l.Wire.Name
			if _, drawn := missing[name]; !drawn {
				missing[name] = len(c.Nodes)
				id := fmt.Sprintf("%smissing%d_%d", prefix, l.From.Index, name.Index)
				lines := nonEmpty(describeMissingEnd(&l), name.Text, danglingModes(&l, modes))
				c.Nodes = append(c.Nodes, diagram.Node{ID: id, Lines: lines, IsFault: !l.IsLateBound()})
				if l.IsLateBound() {
					c.Nodes[missing[name]].Fill = "white"
				}
			}
			edge.To = missing[name]
			if !l.IsLateBound() {
				edge.Colour = diagram.Red
			}
		}
		c.Edges = append(c.Edges, edge)
	}
	return c
}

func fillColour(class string) diagram.Colour {
	switch {
	case class == wiring.FunctionClass:
		return "#fbd5e8"
	case strings.HasPrefix(class, "trigger_"):
		return "#ffe3bf"
	case strings.HasPrefix(class, "func_"):
		return "#cfe2f7"
	case classes.IsMonster(class):
		return "#e9d3f0"
	case classes.IsItem(class):
		return "#d3efd0"
	case classes.IsLight(class):
		return "#fff8b8"
	}
	return "#ececec"
}
