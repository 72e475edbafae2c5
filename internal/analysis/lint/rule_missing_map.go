package lint

import (
	"fmt"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var missingMap = rule{
	Rule: finding.Rule{
		Name:        "missing-map",
		Summary:     "An exit leads to a level that neither the project nor Quake has",
		MaxSeverity: record.Error,
		Effect:      "The game ends with an error when the player takes the exit",
		Remedy:      "Correct the exit's map key, letter case included, or add the level to the project",
	},
	check: func(p *pass) {
		if p.release() == nil || !p.release().HoldsMap() {
			return
		}
		for _, node := range p.Nodes {
			name := exitOf(node)
			if name == "" || p.class(node) == nil {
				continue
			}
			f := fault{key: "map", subject: "map " + name, fatal: true}
			switch spelling := p.release().LevelSpelling(name); spelling {
			case name:
				continue
			case "":
				f.message = fmt.Sprintf("it leads to %s, which is no level of the project or of Quake, so the game ends there%s",
					diag.Quote(name), p.suggest(name, p.release().LevelNames))
			default:
				f.message = fmt.Sprintf("it leads to %s, but the level is %s, which only Windows takes for the same",
					diag.Quote(name), diag.Quote(spelling))
			}
			p.report(node, node.Modes, f)
		}
	},
}

// exitOf returns the level that a node leads to, or "". The game hands the value to the console, so a command may
// follow the name.
func exitOf(node *wiring.Node) string {
	if node.Role != classes.Unknown && node.Class() != "trigger_changelevel" {
		return ""
	}
	for name := range strings.FieldsFuncSeq(node.Value("map"), func(r rune) bool { return r == ' ' || r == ';' }) {
		return name
	}
	return ""
}
