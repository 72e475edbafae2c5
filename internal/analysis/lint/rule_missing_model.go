package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var missingModel = rule{
	Rule: finding.Rule{
		Name:        "missing-model",
		Summary:     "An entity names a brush model that its compiled level lacks",
		MaxSeverity: record.Error,
		Effect:      "The game quits when the entity asks for its model",
		Remedy:      "Correct the number, or make the .ent file again from this compile",
	},
	reads: compiledOnly,
	check: func(p *pass) {
		for _, node := range p.Nodes {
			if !node.LacksModel() {
				continue
			}
			message := fmt.Sprintf("its model %s is not in the level, which has %s", diag.Quote(node.Value("model")),
				diag.Count(len(p.Map.Compiled.Models)-1, "brush model", "brush models"))
			class := p.class(node)
			isAskedFor := class != nil && class.Shape != classes.Point
			p.report(node, node.Modes, fault{key: "model", fatal: isAskedFor, message: message})
		}
	},
}
