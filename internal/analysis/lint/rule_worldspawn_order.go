package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var worldspawnOrder = rule{
	Rule: finding.Rule{
		Name:            "worldspawn-order",
		Summary:         "worldspawn is not the first entity, or not the only one",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The game takes the first entity for the world, and the level may not load",
		Remedy:          "Keep one worldspawn, at the top of the file; mapcat joins maps so",
	},
	check: func(p *pass) {
		for _, node := range p.ofClass("worldspawn") {
			switch {
			case node != p.world:
				message := fmt.Sprintf("the level has a world already, %s; make this a func_group", p.world)
				p.report(node, classes.AllModes, fault{fatal: true, subject: "second", message: message})
			case node.Index > 0 && node.ID > 0:
				message := fmt.Sprintf("it must come first, or %s is taken for the world", p.Nodes[0])
				p.report(node, classes.AllModes, fault{fatal: true, message: message})
			}
		}
	},
}
