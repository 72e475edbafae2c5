package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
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
		game := p.Classes.Profile
		// A mod may end a level in its own way.
		unknown := slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool {
			return !game.Exits.Has(node.Class()) && exitOf(node) != ""
		})
		// The later games have many kinds of level for several players, which have no monsters and need no exit.
		isSinglePlayer := p.hasMonsters() || game.HasQuakeClasses && !isDeathmatchOnly(p)
		if len(game.Exits) == 0 || p.Classes.IsUnknownGame || unknown || !isSinglePlayer || p.isModel() {
			return
		}
		exits := p.ofClass(game.Exits...)
		message := "the level has no " + game.Exits[0] + ", so it cannot be finished"
		if len(exits) > 0 {
			message = fmt.Sprintf("%s is not there, so the level cannot be finished", exits[0])
		}
		if missing := classes.Skills &^ modesOf(exits); missing != 0 {
			p.report(p.world, missing, fault{message: message})
		}
	},
}
