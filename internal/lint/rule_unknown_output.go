package lint

import (
	"fmt"

	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

var unknownOutput = Rule{
	Name: "unknown-output", Summary: "A connection comes from an output that its entity does not have", Worst: stream.Error,
	check: func(p *pass) {
		p.eachConnection(func(w *graph.Wire, c *level.Connection) {
			if ports := p.portsOf(w.From); ports != nil && !w.IsAdded && !isForInstance(c.Output) && !ports.HasOutput(c.Output) {
				p.reportWire(w, w.From.Modes, true, fmt.Sprintf("it has no output %s, so this is never sent%s", diag.Quote(c.Output), p.suggest(c.Output, ports.AllOutputs)))
			}
		})
	},
}
