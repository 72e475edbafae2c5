package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var noExit = rule{
	Rule: finding.Rule{
		Name:            "no-exit",
		Summary:         "A single-player level has no way to end",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "The player cannot finish the level",
		Remedy:          "Add a trigger_changelevel that is there in every mode",
	},
	check: func(p *pass) {
		// A mod may end a level in its own way.
		unknown := slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool {
			return node.Class() != "trigger_changelevel" && exitOf(node) != ""
		})
		if p.Classes.IsUnknownGame || p.Classes.Game != level.Quake || unknown || isDeathmatchOnly(p) || p.isModel() {
			return
		}
		exits := p.ofClass("trigger_changelevel", "monster_oldone")
		message := "the level has no trigger_changelevel, so it cannot be finished"
		if len(exits) > 0 {
			message = fmt.Sprintf("%s is not there, so the level cannot be finished", exits[0])
		}
		if missing := classes.Skills &^ modesOf(exits); missing != 0 {
			p.report(p.world, missing, fault{message: message})
		}
	},
}
