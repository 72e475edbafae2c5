package lint

import (
	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var missingMod = rule{
	Rule: finding.Rule{
		Name:            "missing-mod",
		Summary:         "A mod that the map names is not in the folder given with --game",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "The level is judged and drawn without the mod's code and files",
		Remedy:          "Install the mod in or beside a folder given with --game, or correct _tb_mod",
	},
	check: func(p *pass) {
		if p.hasCode() && len(p.Map.Mods()) == 1 {
			// The mod is at hand, if under another name.
			return
		}
		for _, mod := range p.Map.Mods() {
			if p.options.HasMod != nil && !p.options.HasMod(mod) {
				message := "the game has no folder for the mod " + diag.Quote(mod)
				p.report(p.world, classes.AllModes, fault{key: "_tb_mod", subject: "mod " + mod, message: message})
			}
		}
	},
}
