package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var unusedName = rule{
	Rule: finding.Rule{
		Name:            "unused-name",
		Summary:         "Nothing points at a name, or only at an earlier bearer of it",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
	},
	check: func(p *pass) {
		// Doom 3 and Source name entities that nothing is to point at.
		if p.Classes.IsUnknownGame || p.Map.Game == level.Doom3 || p.Map.Game == level.Source {
			return
		}
		for _, n := range p.Names {
			switch {
			case n.IsAlias, n.MentionedIn != 0, len(n.Wires) == 0 && slices.ContainsFunc(n.Entities, func(node *wiring.Node) bool { return len(node.Aliases) > 0 }):
			case len(n.Wires) == 0:
				reportUnused(p, n)
			default:
				reportShadowed(p, n)
			}
		}
	},
}

func nameKey(node *wiring.Node, n *wiring.Name) string {
	for _, pair := range node.Pairs {
		if pair.Value == n.Text && pair.Key != "classname" && !slices.ContainsFunc(node.Wires, func(w *wiring.Wire) bool { return w.Key == pair.Key }) {
			return pair.Key
		}
	}
	return ""
}

// reportUnused makes one finding for a name, on the first bearer that does not ignore it.
func reportUnused(p *pass, n *wiring.Name) {
	first := slices.IndexFunc(n.Entities, func(node *wiring.Node) bool { return !p.ignores(node.Entity, p.rule) })
	if first < 0 || len(p.faultsByNode[n.Entities[first].Index]) == maxPerEntity {
		return
	}
	node, message := n.Entities[first], "nothing points at its name "+diag.Quote(n.Text)
	if len(n.Entities) > 1 {
		message += ", which it shares with " + diag.Count(len(n.Entities)-1, "other", "others")
	}
	p.report(node, node.Modes, fault{key: nameKey(node, n), isGlobalSubject: true, subject: "name " + n.Text, message: message})
}

// reportShadowed finds the corners and destinations that were copied with their name.
func reportShadowed(p *pass, n *wiring.Name) {
	for _, node := range n.Entities {
		if !node.Original || node.Role != classes.PathCorner && node.Role != classes.Destination {
			continue
		}
		var shadowed classes.Modes
		var by *wiring.Node
		for mode := range node.Modes.Each() {
			if first := n.First(mode); first != node && first.Role == node.Role {
				shadowed = shadowed | mode
				by = first
			}
		}
		if shadowed == node.Modes && by != nil {
			p.report(node, shadowed, fault{key: "targetname", message: fmt.Sprintf("nothing goes here, since %s has the name %s too, and only the first counts", by, diag.Quote(n.Text))})
		}
	}
}
