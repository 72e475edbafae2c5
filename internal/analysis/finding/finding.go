// Package finding holds what the linter and the solver report: a fault in a level, and the rule that it breaks.
package finding

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// Finding is a fault, with what is needed to show it and to know it again.
type Finding struct {
	record.Finding
	Node   *wiring.Node // nil if the map could not be loaded
	Source mapfile.Excerpt
	// Subject tells it from the other findings of its rule, by nothing that changes
	// when entities are added, reordered or moved. Baselines store it.
	Subject string
}

// New returns one that has been made outside the linter, about a part as a whole.
func New(g *wiring.Graph, part *wiring.Node, rule Rule, modes classes.Modes, message string) Finding {
	found := Finding{Node: part, Subject: Subject(part, ""), Finding: record.Finding{
		File: g.Map.File, Line: part.Line, ID: part.ID, Classname: part.Class(), Rule: rule.Name, Severity: rule.MaxSeverity, Modes: modes.Names(), Message: message,
	}}
	if i := PairIndex(part, ""); i >= 0 {
		found.Source = mapfile.PairSource(part.Entity, i)
	}
	return found
}

// FromLoadError returns the finding for an error that kept a map from being checked.
func FromLoadError(fault *diag.Error) *Finding {
	return &Finding{Subject: fault.Message, Finding: record.Finding{
		File: fault.File, Line: fault.Line, Rule: LoadError.Name, Severity: LoadError.MaxSeverity, Modes: classes.AllModes.Names(), Message: fault.Message,
	}}
}

// PairIndex returns which pair to show: the last with the key at fault, or else the classname.
func PairIndex(part *wiring.Node, keyAtFault string) int {
	for _, key := range [...]string{cmp.Or(keyAtFault, "classname"), "classname"} {
		for i, pair := range slices.Backward(part.Pairs) {
			if strings.TrimRight(pair.Key, " ") == key {
				return i
			}
		}
	}
	return min(len(part.Pairs)-1, 0)
}

// mostInSubject is how many of an entity's names or links are in the subject of each of its findings.
const mostInSubject = 64

// Subject knows an entity by its name, or else by what it points at.
func Subject(part *wiring.Node, detail string) string {
	words := map[string]bool{}
	if part.Function != nil {
		words["name "+part.Function.Name] = true
	}
	for _, n := range part.Names[:min(len(part.Names), mostInSubject)] {
		words["name "+n.Text] = true
	}
	for _, w := range part.Wires[:min(len(part.Wires), mostInSubject)] {
		if len(part.Names) == 0 && w.IsKeyLink() {
			words[w.Key+" "+w.Name.Text] = true
		}
	}
	if detail != "" {
		words[detail] = true
	}
	return strings.Join(append([]string{part.Class()}, slices.Sorted(maps.Keys(words))...), ", ")
}
