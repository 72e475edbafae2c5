// Package finding defines what the linter and the solver report: a [Finding], which is a fault in a level, and the
// [Rule] that it breaks. It runs no checks. Package report writes findings out, and package baseline filters them.
//
// A finding has a subject, which identifies it from one run to the next while the map is edited.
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

// Finding is a fault in a level: its record, and what a report or a baseline needs besides.
type Finding struct {
	record.Finding
	// Node is the entity or script function at fault. It is nil if the map could not be loaded.
	Node *wiring.Node
	// EntFile is the file whose line Line is, if that is an .ent beside the compiled level File.
	EntFile string
	// Source is the line that a report shows below the message.
	Source mapfile.Excerpt
	// Subject tells the finding from the others of its rule. It does not change when entities are added, reordered or
	// moved, so baselines and SARIF fingerprints are made from it.
	Subject string
}

// SourceFile returns the file that a report points into.
func (f *Finding) SourceFile() string { return cmp.Or(f.EntFile, f.File) }

// New returns a finding about a node as a whole, at the rule's highest severity.
func New(g *wiring.Graph, node *wiring.Node, rule Rule, modes classes.Modes, message string) Finding {
	found := Finding{
		Finding: record.Finding{
			File:      g.Map.File,
			Line:      node.Line,
			ID:        node.ID,
			Classname: node.Class(),
			Rule:      rule.Name,
			Severity:  rule.MaxSeverity,
			Modes:     modes.Names(),
			Message:   message,
		},
		Node:    node,
		EntFile: g.Map.EntFile,
		Subject: Subject(node, ""),
	}
	if i := PairIndex(node, ""); i >= 0 {
		found.Source = mapfile.PairSource(node.Entity, i)
	}
	return found
}

// FromLoadError returns the finding for an error that kept a map from being checked.
func FromLoadError(fault *diag.Error) *Finding {
	return &Finding{
		Finding: record.Finding{
			File:     fault.File,
			Line:     fault.Line,
			Rule:     LoadError.Name,
			Severity: LoadError.MaxSeverity,
			Modes:    classes.AllModes.Names(),
			Message:  fault.Message,
		},
		Subject: fault.Message,
	}
}

// PairIndex returns the index of the key-value pair that a finding shows: the last pair with the key at fault, or else
// the classname, or else the first pair. It returns -1 if the entity has no pairs.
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

// maxSubjectNames is the maximum number of an entity's names or links that go into a subject.
const maxSubjectNames = 64

// Subject returns the subject for a finding about a node. It identifies the node by its class and its names, or by its
// targets if it has no name. The detail, if any, tells the finding from others about the same node.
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
