package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var unusedName = rule{
	Rule: finding.Rule{
		Name:            "unused-name",
		Summary:         "Nothing points at a name, or only at an earlier bearer of it",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "A link may be missing or misspelt, and a name alone makes many entities wait to be fired",
		Remedy:          "Point a link at the name, or remove the name",
	},
	check: func(p *pass) {
		if p.Classes.IsUnknownGame {
			return
		}
		hasAlias := func(node *wiring.Node) bool { return len(node.Aliases) > 0 }
		mayBeIdle := func(node *wiring.Node) bool { return p.Classes.Profile.IdleNamed.Has(node.Class()) }
		for _, n := range p.Names {
			switch {
			case n.IsAlias, n.MentionedIn != 0, len(n.Wires) == 0 && slices.ContainsFunc(n.Entities, hasAlias):
			case len(n.Wires) == 0 && (p.isMaybeNoName(n) || slices.ContainsFunc(n.Entities, mayBeIdle)):
			case len(n.Wires) == 0:
				reportUnused(p, n)
			default:
				reportShadowed(p, n)
			}
		}
	},
}

// isMaybeNoName reports whether a name comes from a key that the mod's code also has other uses for.
func (p *pass) isMaybeNoName(n *wiring.Name) bool {
	return p.hasCode() && len(n.Entities) > 0 &&
		p.Classes.Code.KeyUse(n.Entities[0].Class(), nameKey(n.Entities[0], n)).IsShared
}

func nameKey(node *wiring.Node, n *wiring.Name) string {
	for _, pair := range node.Pairs {
		isPairsWire := func(w *wiring.Wire) bool { return w.Key == pair.Key }
		if pair.Value == n.Text && pair.Key != "classname" && !slices.ContainsFunc(node.Wires, isPairsWire) {
			return pair.Key
		}
	}
	return ""
}

// reportUnused makes one finding for a name, on the first of its entities that does not ignore the rule.
func reportUnused(p *pass, n *wiring.Name) {
	first := slices.IndexFunc(n.Entities, func(node *wiring.Node) bool { return !p.ignores(node.Entity, p.rule) })
	if first < 0 || len(p.faultsByNode[n.Entities[first].Index]) == maxPerEntity {
		return
	}
	node := n.Entities[first]
	message := "nothing points at its name " + diag.Quote(n.Text)
	if len(n.Entities) > 1 {
		message += ", which it shares with " + diag.Count(len(n.Entities)-1, "other", "others")
	}
	f := fault{key: nameKey(node, n), isGlobalSubject: true, subject: "name " + n.Text, message: message}
	p.report(node, node.Modes, f)
}

// reportShadowed reports the path_corners and teleport destinations that were copied along with their name.
func reportShadowed(p *pass, n *wiring.Name) {
	for _, node := range n.Entities {
		if !node.Original || node.Role != classes.PathCorner && node.Role != classes.Destination {
			continue
		}
		var shadowed classes.Modes
		var by *wiring.Node
		for mode := range node.Modes.Each() {
			if first := n.First(mode); first != node && first.Role == node.Role {
				shadowed |= mode
				by = first
			}
		}
		if shadowed == node.Modes && by != nil {
			message := fmt.Sprintf("nothing goes here, since %s has the name %s too, and only the first counts",
				by, diag.Quote(n.Text))
			p.report(node, shadowed, fault{key: "targetname", message: message})
		}
	}
}
