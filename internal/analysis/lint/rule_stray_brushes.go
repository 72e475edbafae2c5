package lint

import (
	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var strayBrushes = rule{
	Rule: finding.Rule{
		Name:        "stray-brushes",
		Summary:     "An entity of a point class has brushes",
		MaxSeverity: record.Warning,
		Effect:      "The game does not show the brushes",
		Remedy:      "Move the brushes to the world or to a brush entity, or change the class",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			class := p.class(node)
			if class != nil && class.Shape == classes.Point && node.HasBrushModel() && !p.Classes.IsUnknownGame {
				brushes := diag.Count(len(node.Brushes), "brush", "brushes")
				if node.Model != nil {
					brushes = "a brush model"
				}
				message := "it is a point entity, but has " + brushes + ", which the game does not show"
				p.report(node, node.Modes, fault{message: message})
			}
		}
	},
}
