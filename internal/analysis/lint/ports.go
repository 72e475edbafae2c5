package lint

import (
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// isForInstance reports whether an input or output belongs to an entity inside a func_instance, which is in another
// file.
func isForInstance(port string) bool {
	_, isInner := level.CutInstancePrefix(port)
	return isInner
}

func (p *pass) portsOf(node *wiring.Node) *classes.Ports {
	ports, known := p.ports[node.Class()]
	if !known {
		ports = p.Classes.Ports(node.Class())
		p.ports[node.Class()] = ports
	}
	return ports
}

// eachConnection visits the connections of the entities that are compiled.
func (p *pass) eachConnection(visit func(*wiring.Wire, *level.Connection)) {
	for _, n := range p.Names {
		for _, w := range n.Wires {
			if w.Connection != nil && w.From.Modes != 0 {
				visit(w, w.Connection)
			}
		}
	}
}
