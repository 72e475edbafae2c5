package lint

import (
	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var noClipnodes = rule{
	Rule: finding.Rule{
		Name:            "no-clipnodes",
		Summary:         "A compiled level has no hulls for bodies to collide with",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "Nothing can stand or move in the level, and the rules on placement are not run",
		Remedy:          "Compile the level with its clipping hulls",
	},
	reads: compiledOnly,
	check: func(p *pass) {
		if !p.Map.Compiled.HasClipnodes && !p.isModel() {
			message := "the level has no clipnodes, so nothing can stand or move in it"
			p.report(p.world, classes.AllModes, fault{fatal: p.Classes.Profile.HasQuakeClasses, message: message})
		}
	},
}
