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
		Effect:      "There is nothing to see or touch, and a solid class may make the game quit",
		Remedy:      "Give the entity brushes, or delete it",
	},
	check: func(p *pass) {
		// Records that were made by hand to try some wiring have no brushes at all.
		built := p.hasBrushes()
		for _, node := range p.Nodes {
			class := p.class(node)
			if class == nil || class.Shape != classes.Brushes || node.HasGeometry() || node.Value("model") != "" {
				continue
			}
			if node.OmitsBrushes() && node.Role == classes.Compiled {
				continue
			}
			switch node.Role {
			case classes.Door, classes.SecretDoor, classes.Button, classes.Plat, classes.Train, classes.Wall:
				message := "it has no brushes, so there is nothing to see or touch, " +
					"and the game quits if anything runs into its origin"
				p.report(node, node.Modes, fault{fatal: built && node.Original, message: message})
			case classes.Trigger:
				// A named trigger without brushes serves as a relay that has a wait, or that works only once.
				if len(node.Names) > 0 {
					continue
				}
				fallthrough
			default:
				p.report(node, node.Modes, fault{message: "it has no brushes, so it is only a point"})
			}
		}
	},
}
