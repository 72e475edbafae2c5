package lint

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Options are the choices for a run.
type Options struct {
	// Enabled holds the rules that were explicitly enabled or disabled. The other rules run unless they are optional.
	Enabled map[string]bool
	// Modes holds the modes that are checked.
	Modes classes.Modes
	// Nightmare loads the mode Hard on skill 3, which a mod may tell from skill 2.
	Nightmare bool
	// Engine is the engine whose limits and errors apply.
	Engine sim.Engine
	// IsEngineNamed tells that the user has chosen the engine, so that even another game's compiled level is meant for it.
	IsEngineNamed bool
	// Game is the game in which the level is loaded, to see where entities land. If it is nil, no entity is found to be
	// stuck or removed. If the graph's classes come from a mod's code, it is that code.
	Game sim.Game
	// Files, if set, finds the files round the map.
	Files *asset.Library
	// HasMod, if set, reports whether a mod's folder is installed.
	HasMod func(folder string) bool
}

// Choices lists the names that [Options.Choose] takes.
func Choices() []string { return append(ruleNames(), finding.AllRules) }

// Choose enables or disables a rule by its name, or every rule by "all".
func (o *Options) Choose(name string, enabled bool) error {
	names := ruleNames()
	if name != finding.AllRules && !slices.Contains(names, name) {
		hint := cmp.Or(diag.Suggest(name, names), "; --rules lists them")
		return fmt.Errorf("there is no rule %s%s", diag.Quote(name), hint)
	}
	if o.Enabled == nil {
		o.Enabled = map[string]bool{}
	}
	for _, each := range names {
		if name == finding.AllRules || name == each {
			o.Enabled[each] = enabled
		}
	}
	return nil
}

// IsEnabled reports whether a rule is on.
func (o *Options) IsEnabled(rule finding.Rule) bool {
	enabled, chosen := o.Enabled[rule.Name]
	return enabled || !chosen && !rule.Optional
}

// ChecksLeaks reports whether the leak rule is run on a map. Only its findings have a path for a point file.
func (o *Options) ChecksLeaks(m *level.Map) bool {
	return m.Compiled == nil && o.IsEnabled(leakRule.Rule)
}

func ruleNames() (names []string) {
	for _, rule := range Rules() {
		names = append(names, rule.Name)
	}
	return names
}

func (p *pass) ignores(e *level.Entity, rule string) bool {
	return slices.ContainsFunc(p.silenced[e], func(name string) bool { return name == rule || name == finding.AllRules })
}
