// Package lint finds faults in a level. A graph goes in, and findings come out
// in the order of their entities. Each rule is in its own file.
//
// A finding is an error only if the game or the compiler quits, or a machine
// surely cannot do its job, so that errors can gate a build. What cannot be
// known, such as what a mod's class does, is taken to be in order.
package lint

import (
	"cmp"
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
)

// Rule is one kind of fault.
type Rule struct {
	Name    string
	Summary string
	// Optional tells that it is a matter of style, and off until it is enabled.
	Optional bool
	// Whole tells that it needs the whole level, and skips a map with no worldspawn.
	Whole bool
	// Worst is the severity of its gravest findings.
	Worst record.Severity

	check func(*pass)
}

// Rules lists all the rules.
func Rules() []Rule {
	return []Rule{
		danglingTarget, unusedName, neverFired, badLink, counterShort, missingKey, fireLoop, killtargetBlocksTarget, crossedDoors,
		unknownInput, unknownOutput,
		unknownClass, unknownKey, badValue, duplicateKey, tooLong, badCharacter, backslashPath, missingMod,
		duplicateEntity, worldspawnOrder, missingBrushes, strayBrushes, emptyGroup,
		invalidBrush, mixedContents, zeroScale, redundantFace, offGrid, outOfBounds,
		inSolid, fallsOut, noStart, noExit, engineLimit, leakRule,
	}
}

// The rules of the solver, which are not the linter's to run.
var (
	Unsolvable = Rule{Name: "unsolvable", Summary: "The wiring, or the space that the player is shut in, proves that he cannot finish the level", Worst: record.Error}
	Unsolved   = Rule{Name: "unsolved", Summary: "The search has found no way through the level, and no proof that there is none", Worst: record.Error}
)

// LoadError is the rule under which a report shows an error that kept a map from being checked.
var LoadError = Rule{Name: "load-error", Summary: "The map, or a file that it needs, cannot be read or loaded", Worst: record.Error}

// Check returns a level's findings.
func Check(g *wiring.Graph, options Options) []Finding {
	p := newPass(g, options)
	for _, rule := range Rules() {
		if options.Runs(rule) && (p.world != nil || !rule.Whole) {
			p.rule = rule.Name
			rule.check(p)
			clear(p.known)
		}
	}
	faults := slices.DeleteFunc(p.faults, func(f *fault) bool { return !p.counts(f) })
	slices.SortStableFunc(faults, func(a, b *fault) int { return cmp.Compare(a.part.Index, b.part.Index) })
	findings := slices.Grow([]Finding(nil), len(faults))
	for i, f := range faults {
		findings, faults[i] = append(findings, p.finding(f)), nil
	}
	return findings
}
