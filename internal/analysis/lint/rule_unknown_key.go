package lint

import (
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var unknownKey = rule{
	Rule: finding.Rule{
		Name:        "unknown-key",
		Summary:     "A key that neither the game nor its compilers read",
		MaxSeverity: record.Warning,
		Effect:      "The game ignores the key, so a misspelt one leaves the default in force",
		Remedy:      "Correct or remove the key, begin a note's key with _, or give the mod's --defs",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			class := p.class(node)
			for _, prop := range level.Props(node.Pairs) {
				key := strings.TrimRight(prop.Key, " ")
				// Keys that begin with "_" are for tools.
				if strings.HasPrefix(key, "_") || prop.IsConnection() || p.ReadsKey(node, key) || isLeftByCompiler(p, node, prop) {
					continue
				}
				// A mod's key may be a name to fire, as a manager's keys are.
				_, isManaged := p.Classes.ManagedName(node.Class(), key)
				if isManaged || !node.Original && !p.hasCode() && p.FindName(key) != nil {
					continue
				}
				f := fault{key: key, subject: "key " + key, message: "the game has no key " + diag.Quote(key) + ", and ignores it"}
				switch {
				case key == "":
					f.pair = new(lastPair(node.Entity, prop.Key))
					f.message = "it has a key with no name"
				case !p.Classes.LacksKey(class, key):
					continue
				case !p.Classes.HasDefinitions() && p.Classes.KindOf(node.Class(), key) != classes.NotLink:
					f.message += "; if the map is for a mod, give its FGD or DEF with --defs"
				default:
					f.message += p.suggest(key, p.Classes.KeyNames)
				}
				p.report(node, node.Modes, f)
			}
		}
	},
}

func lastPair(e *level.Entity, key string) (index int) {
	for i, pair := range e.Pairs {
		if pair.Key == key {
			index = i
		}
	}
	return index
}
