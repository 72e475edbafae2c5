// Package lint finds faults in a level. A wiring graph goes in, and findings come out in the order of their entities.
// Each rule is in its own file, rule_NAME.go, and is listed in the function rules.
//
// A finding is an error only if it stops or spoils play, so that errors can gate a build. With a mod's code, the level
// is loaded in the mod, and what would be an error by id's rules is tried there first. Without the code, what cannot
// be known, such as what a mod's class does, is assumed to be correct.
//
// A compiled level goes through the same rules, less those about brushes and the editor, and plus those of a release.
package lint

import (
	"cmp"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
)

// rule is a kind of fault, with the check that finds it.
type rule struct {
	finding.Rule
	reads input
	check func(*pass)
}

// input is the kind of level that a rule is for. The rule is skipped for the other kind.
type input uint8

const (
	anyLevel input = iota
	sourceOnly
	compiledOnly
)

// appliesTo reports whether the rule can judge the level of a pass.
func (r rule) appliesTo(p *pass) bool {
	fitsKind := r.reads == anyLevel || (r.reads == compiledOnly) == (p.Map.Compiled != nil)
	return fitsKind && (p.world != nil || !r.NeedsWholeLevel)
}

// Rules lists all the rules.
func Rules() (list []finding.Rule) {
	for _, r := range rules() {
		list = append(list, r.Rule)
	}
	return list
}

func rules() []rule {
	return []rule{
		danglingTarget, unusedName, neverFired, badLink, counterShort, missingKey, fireLoop,
		killtargetBlocksTarget, crossedDoors,
		unknownInput, unknownOutput,
		unknownClass, unknownKey, badValue, duplicateKey, tooLong, badCharacter, backslashPath,
		missingMod, missingFile, missingTexture, missingMap,
		duplicateEntity, worldspawnOrder, missingBrushes, strayBrushes, emptyGroup, duplicateID, mergeConflict,
		invalidBrush, mixedContents, zeroScale, redundantFace, offGrid, outOfBounds,
		spawnError, inSolid, fallsOut, noStart, noExit, engineLimit, leakRule,
		noLight, noVisibility, noClipnodes, missingModel,
	}
}

// Check returns a level's findings.
func Check(g *wiring.Graph, options Options) []finding.Finding {
	p := newPass(g, options)
	if p.hasCode() {
		p = p.withModsWiring()
	}
	for _, rule := range rules() {
		if options.IsEnabled(rule.Rule) && rule.appliesTo(p) {
			p.rule = rule.Name
			p.trials = 0
			rule.check(p)
			clear(p.faultsByNode)
		}
	}
	faults := slices.DeleteFunc(p.faults, func(f *fault) bool { return !p.shouldReport(f) })
	slices.SortStableFunc(faults, func(a, b *fault) int { return cmp.Compare(a.node.Index, b.node.Index) })
	findings := slices.Grow([]finding.Finding(nil), len(faults))
	for i, f := range faults {
		findings = append(findings, p.finding(f))
		faults[i] = nil
	}
	return findings
}
