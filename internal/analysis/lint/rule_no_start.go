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
	"mappipe/internal/sim"
)

var noStart = rule{
	Rule: finding.Rule{
		Name:            "no-start",
		Summary:         "The level has nowhere for the player to start",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The game quits as it loads the level",
		Remedy:          "Add an info_player_start that is there in every mode",
	},
	check: func(p *pass) {
		if p.isModel() {
			return
		}
		if !p.Classes.Profile.HasQuakeClasses {
			checkOtherGamesStart(p)
			return
		}
		starts := p.ofClass("info_player_start", "testplayerstart")
		missing := modesWithoutStart(p)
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

// checkOtherGamesStart reports a level that has none of its game's starts. It is only a warning, since the game may be
// a mod with a start of its own, and the map may be a prefab.
func checkOtherGamesStart(p *pass) {
	starts := p.Classes.Profile.Starts
	// Nothing tells the file of an instance from a level, but that it has no start.
	mayBeInstance := p.Classes.Profile.UsesVMF
	if len(starts) > 0 && !mayBeInstance && len(p.ofClass(starts...)) == 0 && !slices.ContainsFunc(p.Nodes, mayBeStart) {
		p.report(p.world, classes.AllModes, fault{message: "the level has no info_player_start, nor any other start"})
	}
}

// mayBeStart reports whether a node is of an unknown class that may be a mod's own start.
func mayBeStart(node *wiring.Node) bool {
	class := node.Class()
	return node.Role == classes.Unknown && (strings.Contains(class, "player") || strings.Contains(class, "spawn"))
}

// modesWithoutStart returns the modes in which the level is known to have no place for the player.
func modesWithoutStart(p *pass) classes.Modes {
	if p.startless != nil {
		return *p.startless
	}
	arena := modesOf(p.ofClass("info_player_deathmatch")) & classes.Deathmatch
	missing := classes.AllModes &^ modesOf(p.ofClass("info_player_start", "testplayerstart")) &^ arena
	hasModsStart := !p.hasCode() && !p.Classes.IsOriginal() && slices.ContainsFunc(p.Nodes, mayBeStart)
	if hasModsStart || !p.Classes.Profile.HasQuakeClasses {
		missing = 0
	}
	for mode := range missing.Each() {
		if loaded := p.modLevel(mode); loaded != nil && hasPlacedPlayer(loaded) {
			missing &^= mode
		}
	}
	p.startless = &missing
	return missing
}

// hasPlacedPlayer reports whether a mod has found a start. One that finds none and goes on takes the world for it.
func hasPlacedPlayer(loaded *modLevel) bool {
	const nearWorldOrigin = 2
	isPlayers := func(r sim.Refusal) bool { return r.Source == nil }
	return !slices.ContainsFunc(loaded.log.Refusals, isPlayers) && loaded.Player().Origin.Len() > nearWorldOrigin
}

// isModel reports whether the map is one of a project's brush models or prefabs, and no level: it has brushes, and
// nothing else but lights. So is a map that describes itself as an instance.
func (p *pass) isModel() bool {
	if len(p.ofClass(level.InstanceParameters, level.InstanceProxy)) > 0 {
		return true
	}
	if p.Map.Compiled != nil {
		return p.Map.IsProp()
	}
	isForGame := func(node *wiring.Node) bool { return node.Role != classes.Compiled && !classes.IsLight(node.Class()) }
	// A lone source may be a level that has only been begun.
	isFinished := p.options.Files != nil && p.options.Files.HasProject()
	return isFinished && !slices.ContainsFunc(p.Nodes, isForGame) && p.hasWorldBrushes()
}

// isDeathmatchOnly reports whether the level is made for deathmatch alone.
func isDeathmatchOnly(p *pass) bool {
	return len(p.ofClass("info_player_deathmatch")) > 0 && !p.hasMonsters()
}

func (p *pass) hasMonsters() bool {
	return slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool { return classes.IsMonster(node.Class()) })
}
