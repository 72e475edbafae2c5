package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var unknownClass = rule{
	Rule: finding.Rule{
		Name:        "unknown-class",
		Summary:     "An entity has no class, or one that the game lacks",
		MaxSeverity: record.Error,
		Effect:      "The game leaves the entity out, with all that it would do",
		Remedy:      "Correct the classname, or name the mod with --game or its definitions with --defs",
	},
	check: func(p *pass) {
		byClass := map[string][]*wiring.Node{}
		for _, node := range p.Nodes {
			if node.Class() == "" {
				p.report(node, node.Modes, fault{message: "it has no classname, so the game leaves it out"})
				continue
			}
			isUnknown := p.class(node) == nil && node.Value(classes.ObjectKey) == ""
			if isUnknown && !p.Classes.IsUnknownGame && !p.ignores(node.Entity, p.rule) {
				byClass[node.Class()] = append(byClass[node.Class()], node)
			}
		}
		for _, class := range p.Classes.UnknownClasses {
			if nodes := byClass[class]; nodes != nil {
				reportUnknownClass(p, class, nodes)
			}
		}
		// Where only definitions can know a game's classes, it is no fault to have none.
		needsNone := p.Classes.Profile.IsOnlyDefined && !p.Classes.HasDefinitions()
		if p.Classes.IsUnknownGame && len(p.Nodes) > 0 && !needsNone {
			f := fault{isGlobalSubject: true, subject: "another game", message: foreignHint(p)}
			p.report(cmp.Or(p.world, p.Nodes[0]), classes.AllModes, f)
		}
	},
}

// maxReportsPerClass is the maximum number of entities of one unknown class that each get a finding. More entities
// share one finding.
const maxReportsPerClass = 3

func reportUnknownClass(p *pass, class string, nodes []*wiring.Node) {
	hint := p.suggest(class, p.Classes.ClassNames)
	// A class that is neither a typo nor missing from the code may be a mod's.
	isMissed := (hint != "" || p.hasCode()) && !p.Classes.IsCodeAbsent && slices.ContainsFunc(nodes, p.isOnlySender)
	if hint == "" && !p.Classes.HasDefinitions() {
		hint = "; if it is a mod's, give its FGD or DEF with --defs"
	}
	whom := "it"
	if len(nodes) > maxReportsPerClass {
		whom = fmt.Sprintf("it and %d more", len(nodes)-1)
		nodes = nodes[:1]
	}
	for _, node := range nodes {
		message := fmt.Sprintf("the game has no class %s, and leaves %s out%s", diag.Quote(class), whom, hint)
		f := fault{key: "classname", isGlobalSubject: true, subject: class, fatal: isMissed, message: message}
		p.report(node, node.Modes, f)
	}
}

// isOnlySender reports whether something that affects play waits for a node, and has too few other senders.
func (p *pass) isOnlySender(node *wiring.Node) bool {
	return slices.ContainsFunc(node.Wires, func(w *wiring.Wire) bool {
		return w.Uses() && p.cached(cacheKey{what: "few senders", name: w.Name}, func() bool {
			return slices.ContainsFunc(w.Name.Entities, func(to *wiring.Node) bool {
				return to.WaitsForUse && len(w.Name.Wires) <= to.UsesNeeded && p.affectsPlay(to)
			})
		})
	})
}

func foreignHint(p *pass) string {
	advice := ", so much goes unchecked or is only a warning"
	if !p.Classes.HasDefinitions() {
		advice += "; give its FGD or DEF with --defs"
	}
	if !p.Classes.Profile.HasQuakeClasses && !p.Classes.HasDefinitions() {
		return fmt.Sprintf("this map is for %s%s", p.Classes.Profile.Description(), advice)
	}
	var examples []string
	for _, class := range p.Classes.UnknownClasses[:min(len(p.Classes.UnknownClasses), 3)] {
		examples = append(examples, diag.Quote(class))
	}
	what := "a mod or another game"
	if p.Classes.HasDefinitions() {
		what = "another mod than its definitions describe"
	}
	return fmt.Sprintf("this map seems to be for %s, with %s such as %s%s", what,
		diag.Count(len(p.Classes.UnknownClasses), "unknown class", "unknown classes"), strings.Join(examples, ", "), advice)
}
