package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

var unknownOutput = rule{
	Rule: finding.Rule{
		Name:        "unknown-output",
		Summary:     "A connection comes from an output that its entity does not have",
		MaxSeverity: record.Error,
		Effect:      "The connection is never sent",
		Remedy:      "Correct the output's name, or give the game's FGD with --defs",
	},
	check: func(p *pass) {
		p.eachConnection(func(w *wiring.Wire, c *level.Connection) {
			ports := p.portsOf(w.From)
			if ports != nil && !w.IsAdded && !isForInstance(c.Output) && !ports.HasOutput(c.Output) {
				hint := p.suggest(c.Output, ports.AllOutputs)
				message := fmt.Sprintf("it has no output %s, so this is never sent%s", diag.Quote(c.Output), hint)
				p.reportWire(w, w.From.Modes, true, message)
			}
		})
	},
}
