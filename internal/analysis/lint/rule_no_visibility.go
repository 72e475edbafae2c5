package lint

import (
	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var noVisibility = rule{
	Rule: finding.Rule{
		Name:            "no-visibility",
		Summary:         "A compiled level has no visibility data",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The engine draws and sends all of the level all the time, so it runs slowly",
		Remedy:          "Lint the source to find any leak, compile it again, and run vis",
	},
	reads: compiledOnly,
	check: func(p *pass) {
		c := p.Map.Compiled
		if c.HasVisibility || p.isModel() {
			return
		}
		f := fault{message: "the level has no visibility data, though it is sealed: vis was not run"}
		if world := &c.Models[0]; !world.Box.IsEmpty() && !world.IsSealed() {
			f.message = "the level has no visibility data, and its outside is not filled: it leaked"
			f.fatal = p.Classes.Profile.HasQuakeClasses || !p.Classes.IsUnknownGame
		}
		p.report(p.world, classes.AllModes, f)
	},
}
