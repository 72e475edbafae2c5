package lint

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

var noStart = rule{
	Rule: finding.Rule{
		Name:            "no-start",
		Summary:         "The level has nowhere for the player to start",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
	},
	check: func(p *pass) {
		// Other games and mods have starts of their own.
		isModsStart := func(node *wiring.Node) bool {
			class := node.Class()
			return node.Role == classes.Unknown && (strings.Contains(class, "player") || strings.Contains(class, "spawn"))
		}
		isOtherGame := p.Classes.IsUnknownGame && p.Classes.Game != level.Quake
		if isOtherGame || !p.Classes.IsOriginal() && slices.ContainsFunc(p.Nodes, isModsStart) {
			return
		}
		starts := p.ofClass("info_player_start", "testplayerstart")
		arena := modesOf(p.ofClass("info_player_deathmatch")) & classes.Deathmatch
		missing := classes.AllModes &^ modesOf(starts) &^ arena
		f := fault{fatal: true, message: "the level has no info_player_start, so the game quits"}
		switch {
		case missing == 0:
			return
		case len(starts) > 0:
			f.message = fmt.Sprintf("%s is not there, so the game quits", starts[0])
		case isDeathmatchOnly(p):
			f.fatal = false
			f.message = "the level has no info_player_start, so the game quits if it is loaded outside deathmatch"
		}
		p.report(p.world, missing, f)
	},
}

// isDeathmatchOnly reports whether the level is made for deathmatch alone.
func isDeathmatchOnly(p *pass) bool {
	return len(p.ofClass("info_player_deathmatch")) > 0 &&
		!slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool { return classes.IsMonster(node.Class()) })
}
