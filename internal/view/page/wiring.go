package page

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/analysis/wiring/present"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// This file has a page's links, and the source of its findings.

// maxRecords is the most links that a page shows, and also the most findings.
const maxRecords = 50_000

type packedLink struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Kind     string `json:"kind"`
	Key      string `json:"key"`
	Name     string `json:"name"`
	Input    string `json:"input,omitzero"`
	Modes    uint8  `json:"modes"`
	Colour   string `json:"colour"`
	IsDashed bool   `json:"isDashed,omitzero"`
	IsDead   bool   `json:"isDead,omitzero"`
	IsLate   bool   `json:"isLate,omitzero"`
}

// Wiring is the source of a page's links and findings. These come from the input's records if it has any, and
// otherwise from the wiring graph and the linter.
type Wiring struct {
	graph        *wiring.Graph
	records      []record.Record
	lintFindings func() []finding.Finding
}

// NewWiring starts the linter in the background, so that the caller can build the scene meanwhile.
func NewWiring(g *wiring.Graph, records []record.Record, options lint.Options) *Wiring {
	w := &Wiring{g, records, sync.OnceValue(func() []finding.Finding {
		return lint.Check(g, options)
	})}
	if !w.hasRecords("finding") {
		go w.lintFindings()
	}
	return w
}

func (w *Wiring) hasRecords(kind string) bool {
	return slices.ContainsFunc(w.records, func(r record.Record) bool { return r.Type == kind })
}

// recordsOr yields the source's records of one type, or the fallback if the source has no record of that type. It
// stops with a warning after maxRecords.
func recordsOr[T any](source Source, kind string, fallback iter.Seq[T]) iter.Seq[T] {
	if source.Wiring.hasRecords(kind) {
		fallback = func(yield func(T) bool) {
			for _, r := range source.Wiring.records {
				var record T
				if r.Type == kind && r.Decode(&record) && !yield(record) {
					return
				}
			}
		}
	}
	return func(yield func(T) bool) {
		count := 0
		for record := range fallback {
			count++
			if count > maxRecords {
				const format = "the page has only the first %d %ss, which is the limit; entgraph --around picks one machine"
				source.Warn(diag.Errorf(source.Scene.Map.Pos(0), format, maxRecords, kind))
			}
			if count > maxRecords || !yield(record) {
				return
			}
		}
	}
}

// parseModes returns the bits of the named game modes, or of all modes if none of the names is known.
func parseModes(names []string) uint8 {
	var modes classes.Modes
	for mode := range classes.AllModes.Each() {
		if slices.Contains(names, mode.Names()[0]) {
			modes |= mode
		}
	}
	if modes == 0 {
		modes = classes.AllModes
	}
	return uint8(modes)
}

// displayKind returns the kind in whose style a link is drawn.
func displayKind(l *record.Link) classes.LinkKind {
	switch {
	case l.To == nil && !l.Late:
		return present.Dangling
	case l.Dead:
		return present.Dead
	}
	return classes.LinkKind(l.Kind)
}

// addLinks adds the links to the header. It also adds a body for each script function that is at an end of a link.
func (l *Level) addLinks(source Source) {
	h := &l.header
	functions := map[string]int{}
	end := func(id int, function string) int {
		if function == "" {
			return bodyIndex(source.Scene, id)
		}
		if _, known := functions[function]; !known {
			functions[function] = len(h.Bodies)
			h.Bodies = append(h.Bodies, packFunction(source.Wiring.graph.Script, function))
		}
		return functions[function]
	}
	graphLinks := func(yield func(record.Link) bool) {
		for found := range source.Wiring.graph.Links(classes.AllModes) {
			if !yield(found.Record("")) {
				return
			}
		}
	}
	for r := range recordsOr(source, "link", graphLinks) {
		added := packedLink{
			From:   end(r.From, r.FromFunction),
			To:     noBody,
			Kind:   r.Kind,
			Key:    r.Key,
			Name:   r.Name,
			Modes:  parseModes(r.Modes),
			IsDead: r.Dead,
			IsLate: r.Late,
		}
		if r.LinkConnection != nil {
			added.Input = r.Input
		}
		if r.To != nil {
			added.To = end(*r.To, r.ToFunction)
		}
		style := present.StyleOf(displayKind(&r))
		added.Colour = fmt.Sprintf("#%06x", style.OnDark)
		added.IsDashed = style.IsDashed
		if added.From != noBody && (added.To != noBody || r.To == nil) {
			h.Links = append(h.Links, added)
		}
	}
}
