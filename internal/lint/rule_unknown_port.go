package lint

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

var unknownInput = Rule{
	Name: "unknown-input", Summary: "A connection sends an input that its target does not have", Worst: stream.Error,
	check: func(p *pass) {
		p.eachConnection(func(w *graph.Wire, c *level.Connection) {
			n := w.Name
			takes := func(to *graph.Part) bool {
				ports := p.portsOf(to)
				return ports == nil || ports.HasInput(c.Input)
			}
			// Of many that share a name it is often meant for only some.
			if n.Borne == 0 || n.IsLate || isForInstance(c.Input) || p.ask(question{what: "input " + c.Input, name: n}, func() bool { return slices.ContainsFunc(n.Bearers, takes) }) {
				return
			}
			message := fmt.Sprintf("its %s sends %s to %s, which has no such input", c.Output, diag.Quote(c.Input), n.Bearers[0])
			p.reportWire(w, w.From.Modes, true, message+p.suggest(c.Input, p.portsOf(n.Bearers[0]).AllInputs))
		})
	},
}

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

// isForInstance reports whether an input or output is that of something in another file.
func isForInstance(port string) bool { return strings.HasPrefix(strings.ToLower(port), "instance:") }

func (p *pass) portsOf(part *graph.Part) *classes.Ports {
	ports, known := p.ports[part.Class()]
	if !known {
		ports = p.Rules.Ports(part.Class())
		p.ports[part.Class()] = ports
	}
	return ports
}

// eachConnection visits those of the entities that are compiled.
func (p *pass) eachConnection(visit func(*graph.Wire, *level.Connection)) {
	for _, n := range p.Names {
		for _, w := range n.Wires {
			if w.Connection != nil && w.From.Modes != 0 {
				visit(w, w.Connection)
			}
		}
	}
}
