// Package lint finds faults in a level. A graph goes in, and findings come out
// in the order of their entities. Each rule is in its own file.
//
// A finding is an error only if the game or the compiler quits, or a machine
// surely cannot do its job, so that errors can gate a build. What cannot be
// known, such as what a mod's class does, is taken to be in order.
package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/mapfile"
	"mappipe/internal/stream"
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
	Worst stream.Severity

	check func(*pass)
}

// Rules lists all the rules.
func Rules() []Rule {
	return []Rule{
		danglingTarget, unusedName, neverFired, badLink, counterShort, missingKey, fireLoop, killtargetBlocksTarget, crossedDoors,
		unknownClass, unknownKey, badValue, duplicateKey, tooLong, badCharacter, backslashPath, missingMod,
		duplicateEntity, worldspawnOrder, missingBrushes, strayBrushes, emptyGroup,
		invalidBrush, mixedContents, zeroScale, redundantFace, offGrid, outOfBounds,
		inSolid, fallsOut, noStart, noExit, engineLimit, leak,
	}
}

// Options are the choices for a run.
type Options struct {
	// Enabled holds the rules that were chosen or ruled out. The rest run unless they are optional.
	Enabled map[string]bool
	// Modes are those that are judged.
	Modes classes.Modes
	// HasMod, if set, tells whether a mod's folder is installed.
	HasMod func(folder string) bool
}

// Choose enables or disables a rule by its name, or every rule by "all".
func (o *Options) Choose(name string, enabled bool) error {
	names := ruleNames()
	if name != allRules && !slices.Contains(names, name) {
		return fmt.Errorf("there is no rule %s%s", diag.Quote(name), cmp.Or(diag.Suggest(name, names), "; --rules lists them"))
	}
	if o.Enabled == nil {
		o.Enabled = map[string]bool{}
	}
	for _, each := range names {
		if name == allRules || name == each {
			o.Enabled[each] = enabled
		}
	}
	return nil
}

// Runs reports whether a rule is on.
func (o *Options) Runs(rule Rule) bool {
	enabled, chosen := o.Enabled[rule.Name]
	return enabled || !chosen && !rule.Optional
}

// ChecksLeaks reports whether the rule whose findings have a path is on.
func (o *Options) ChecksLeaks() bool { return o.Runs(leak) }

const allRules = "all"

func ruleNames() (names []string) {
	for _, rule := range Rules() {
		names = append(names, rule.Name)
	}
	return names
}

// Finding is a fault, with what is needed to show it and to know it again.
type Finding struct {
	stream.Finding
	Part   *graph.Part
	Source mapfile.Excerpt
	// Subject tells it from the other findings of its rule, by nothing that changes
	// when entities are added, reordered or moved. Baselines store it.
	Subject string
}

// Check returns a level's findings.
func Check(g *graph.Graph, options Options) []Finding {
	p := newPass(g, options, ruleNames())
	for _, rule := range Rules() {
		if options.Runs(rule) && (p.world != nil || !rule.Whole) {
			p.rule = rule.Name
			rule.check(p)
		}
	}
	var findings []Finding
	for _, f := range p.faults {
		if p.counts(f) {
			findings = append(findings, p.finding(f))
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Part.Index, b.Part.Index) })
	return findings
}

// ignoreKey lists the rules that are not to report on an entity.
const ignoreKey = "_lint_ignore"

func ignored(e *level.Entity) []string {
	return strings.FieldsFunc(e.Value(ignoreKey), func(r rune) bool { return r == ' ' || r == ',' || r == ';' })
}

func ignores(e *level.Entity, rule string) bool {
	return slices.ContainsFunc(ignored(e), func(name string) bool { return name == rule || name == allRules })
}

// counts reports whether a fault holds in a mode that matters, and is not silenced.
func (p *pass) counts(f *fault) bool {
	if ignores(f.part.Entity, f.rule) {
		return false
	}
	if p.options.Modes != classes.AllModes {
		return f.modes&p.options.Modes != 0
	}
	return f.modes == 0 || f.modes&p.meant != 0
}

func (p *pass) finding(f *fault) Finding {
	part, message := f.part, f.message
	if f.modes != 0 && part.Modes&p.meant&^f.modes != 0 {
		message = cmp.Or(f.modes&p.meant, f.modes).String() + ", " + message
	}
	found := Finding{Part: part, Subject: f.subject, Finding: stream.Finding{
		File: p.Map.File, Line: part.Line, ID: part.ID, Classname: part.Class(), Rule: f.rule, Severity: stream.Warning,
		Modes: f.modes.Names(), Message: message, At: f.at, Path: f.path, Key: f.key, Brush: f.brush,
	}}
	if f.fatal && f.modes != 0 && !p.isOmitted(part) {
		found.Severity = stream.Error
	}
	if at, ok := p.place(part); ok && f.at == nil {
		found.At = &at
	}
	if f.brush != nil {
		brush := &part.Brushes[*f.brush]
		if found.Line = cmp.Or(brush.Line, part.Line); len(brush.Faces) > 0 {
			found.Source = mapfile.FaceSource(brush, f.face)
		}
	} else if i := pairOf(part, f); i >= 0 {
		found.Source = mapfile.PairSource(part.Entity, i)
	}
	if !f.general {
		found.Subject = subjectOf(part, f)
	}
	return found
}

// pairOf returns which pair to show: the last with the key at fault, or else the classname.
func pairOf(part *graph.Part, f *fault) int {
	if f.pair != nil {
		return *f.pair
	}
	for _, key := range [...]string{cmp.Or(f.key, "classname"), "classname"} {
		for i, pair := range slices.Backward(part.Pairs) {
			if strings.TrimRight(pair.Key, " ") == key {
				return i
			}
		}
	}
	return min(len(part.Pairs)-1, 0)
}

// subjectOf knows an entity by its name, or else by what it points at.
func subjectOf(part *graph.Part, f *fault) string {
	words := map[string]bool{}
	for _, n := range part.Names {
		words["name "+n.Text] = true
	}
	for _, w := range part.Wires {
		if len(part.Names) == 0 {
			words[w.Key+" "+w.Name.Text] = true
		}
	}
	if f.subject != "" {
		words[f.subject] = true
	}
	return strings.Join(append([]string{part.Class()}, slices.Sorted(maps.Keys(words))...), ", ")
}
