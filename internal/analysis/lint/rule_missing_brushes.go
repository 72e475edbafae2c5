package lint

import (
	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var missingBrushes = rule{
	Rule: finding.Rule{
		Name:        "missing-brushes",
		Summary:     "An entity of a class that needs brushes has none",
		MaxSeverity: record.Error,
	},
	check: func(p *pass) {
		// Records that were made by hand to try some wiring have no brushes at all.
		built := p.hasBrushes()
		for _, part := range p.Nodes {
			class := p.class(part)
			if class == nil || class.Shape != classes.Brushes || part.HasGeometry() || part.Value("model") != "" {
				continue
			}
			switch part.Role {
			case classes.Door, classes.SecretDoor, classes.Button, classes.Plat, classes.Train, classes.Wall:
				p.report(part, part.Modes, fault{fatal: built && part.Original, message: "it has no brushes, so there is nothing to see or touch, and the game quits if anything runs into its origin"})
			case classes.Trigger:
				// A named trigger without brushes is a relay that rests, or works once.
				if len(part.Names) > 0 {
					continue
				}
				fallthrough
			default:
				p.report(part, part.Modes, fault{message: "it has no brushes, so it is only a point"})
			}
		}
	},
}
