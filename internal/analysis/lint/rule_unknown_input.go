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
		Effect:      "The target ignores the connection",
		Remedy:      "Correct the input's name or the target, or give the game's FGD with --defs",
	},
	check: func(p *pass) {
		p.eachConnection(func(w *wiring.Wire, c *level.Connection) {
			n := w.Name
			takes := func(to *wiring.Node) bool {
				ports := p.portsOf(to)
				return ports == nil || ports.HasInput(c.Input)
			}
			if n.Modes == 0 || n.IsLateBound || isForInstance(c.Input) {
				return
			}
			// When many entities share a name, an input is often meant for only some of them.
			anyTakes := func() bool { return slices.ContainsFunc(n.Entities, takes) }
			if p.cached(cacheKey{what: "input " + c.Input, name: n}, anyTakes) {
				return
			}
			message := fmt.Sprintf("its %s sends %s to %s, which has no such input",
				c.Output, diag.Quote(c.Input), n.Entities[0])
			p.reportWire(w, w.From.Modes, true, message+p.suggest(c.Input, p.portsOf(n.Entities[0]).AllInputs))
		})
	},
}
