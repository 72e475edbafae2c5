package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var noLight = rule{
	Rule: finding.Rule{
		Name:            "no-light",
		Summary:         "A compiled level has no light data that the engine reads",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "The level is shown at full brightness, or black",
		Remedy:          "Run the light compiler, and let it write the usual lightmaps",
	},
	reads: compiledOnly,
	check: func(p *pass) {
		switch c := p.Map.Compiled; {
		case p.isModel():
		case !c.HasLight:
			p.report(p.world, classes.AllModes, fault{message: "the level has no light data, so it is shown at full brightness"})
		case c.HasFineLight && p.Classes.Profile.HasQuakeClasses:
			message := fmt.Sprintf("the level's light is only in BSPX lumps, which %s does not read", p.options.Engine)
			p.report(p.world, classes.AllModes, fault{message: message})
		}
	},
}
