package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

var unknownInput = rule{
	Rule: finding.Rule{
		Name:        "unknown-input",
		Summary:     "A connection sends an input that its target does not have",
		MaxSeverity: record.Error,
	},
	check: func(p *pass) {
		p.eachConnection(func(w *wiring.Wire, c *level.Connection) {
			n := w.Name
			takes := func(to *wiring.Node) bool {
				ports := p.portsOf(to)
				return ports == nil || ports.HasInput(c.Input)
			}
			// Of many that share a name it is often meant for only some.
			if n.Modes == 0 || n.IsLateBound || isForInstance(c.Input) || p.cached(cacheKey{what: "input " + c.Input, name: n}, func() bool { return slices.ContainsFunc(n.Entities, takes) }) {
				return
			}
			message := fmt.Sprintf("its %s sends %s to %s, which has no such input", c.Output, diag.Quote(c.Input), n.Entities[0])
			p.reportWire(w, w.From.Modes, true, message+p.suggest(c.Input, p.portsOf(n.Entities[0]).AllInputs))
		})
	},
}
