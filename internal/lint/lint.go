// Package lint finds faults in a level. Each rule is in its own file.
//
// A finding is an error only if it surely breaks the level, so that errors can
// gate a build.
package lint

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/stream"
)

type rule struct {
	name  string
	check func(*pass)
}

var rules = []rule{danglingTarget}

// pass is one run of the rules over a map.
type pass struct {
	graph    *graph.Graph
	shaper   level.Shaper
	rule     string
	findings []stream.Finding
}

// Check returns a level's findings, in the order of its entities.
func Check(g *graph.Graph) []stream.Finding {
	p := pass{graph: g}
	for _, r := range rules {
		p.rule = r.name
		r.check(&p)
	}
	slices.SortStableFunc(p.findings, func(a, b stream.Finding) int { return cmp.Compare(a.ID, b.ID) })
	return p.findings
}

func (p *pass) report(e *level.Entity, severity stream.Severity, modes classes.Modes, message string) {
	m := p.graph.Map
	finding := stream.Finding{
		File: m.File, Line: e.Line, ID: e.ID, Classname: e.Class(),
		Rule: p.rule, Severity: severity, Modes: modes.Names(), Message: message,
	}
	if at, ok := p.shaper.Place(m, e); ok {
		finding.At = &at
	}
	p.findings = append(p.findings, finding)
}

// WriteText writes a finding on one line, as a compiler would.
func WriteText(out io.Writer, f stream.Finding) error {
	line := fmt.Sprintf("%s: %s: #%d %s: %s [%s]", diag.Pos{File: f.File, Line: f.Line}, f.Severity, f.ID, f.Classname, f.Message, f.Rule)
	_, err := fmt.Fprintln(out, diag.Escape(line))
	return err
}
