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
func New(g *wiring.Graph, node *wiring.Node, rule Rule, modes classes.Modes, message string) Finding {
	found := Finding{Node: node, Subject: Subject(node, ""), Finding: record.Finding{
		File: g.Map.File, Line: node.Line, ID: node.ID, Classname: node.Class(), Rule: rule.Name, Severity: rule.MaxSeverity, Modes: modes.Names(), Message: message,
	}}
	if i := PairIndex(node, ""); i >= 0 {
		found.Source = mapfile.PairSource(node.Entity, i)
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
func PairIndex(node *wiring.Node, keyAtFault string) int {
	for _, key := range [...]string{cmp.Or(keyAtFault, "classname"), "classname"} {
		for i, pair := range slices.Backward(node.Pairs) {
			if strings.TrimRight(pair.Key, " ") == key {
				return i
			}
		}
	}
	return min(len(node.Pairs)-1, 0)
}

// maxSubjectNames is how many of an entity's names or links are in the subject of each of its findings.
const maxSubjectNames = 64

// Subject knows an entity by its name, or else by what it points at.
func Subject(node *wiring.Node, detail string) string {
	words := map[string]bool{}
	if node.Function != nil {
		words["name "+node.Function.Name] = true
	}
	for _, n := range node.Names[:min(len(node.Names), maxSubjectNames)] {
		words["name "+n.Text] = true
	}
	for _, w := range node.Wires[:min(len(node.Wires), maxSubjectNames)] {
		if len(node.Names) == 0 && w.IsKeyLink() {
			words[w.Key+" "+w.Name.Text] = true
		}
	}
	if detail != "" {
		words[detail] = true
	}
	return strings.Join(append([]string{node.Class()}, slices.Sorted(maps.Keys(words))...), ", ")
}
