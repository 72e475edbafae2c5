package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Options are the choices for a run.
type Options struct {
	// Enabled holds the rules that were chosen or ruled out. The rest run unless they are optional.
	Enabled map[string]bool
	// Modes are those that are judged.
	Modes classes.Modes
	// Engine is that whose limits and errors count.
	Engine sim.Engine
	// Game is the game in which the level is loaded, to see where things land. Without one, nothing is found stuck or lost.
	Game sim.Game
	// HasMod, if set, tells whether a mod's folder is installed.
	HasMod func(folder string) bool
}

// Choices lists the names that [Options.Choose] takes.
func Choices() []string { return append(ruleNames(), allRules) }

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

// IsEnabled reports whether a rule is on.
func (o *Options) IsEnabled(rule finding.Rule) bool {
	enabled, chosen := o.Enabled[rule.Name]
	return enabled || !chosen && !rule.Optional
}

// ChecksLeaks reports whether the rule whose findings have a path is on.
func (o *Options) ChecksLeaks() bool { return o.IsEnabled(leakRule.Rule) }

const allRules = "all"

func ruleNames() (names []string) {
	for _, rule := range Rules() {
		names = append(names, rule.Name)
	}
	return names
}

// ignoreKey lists the rules that are not to report on an entity.
const ignoreKey = "_lint_ignore"

func ignoredRules(e *level.Entity) []string {
	return strings.FieldsFunc(e.Value(ignoreKey), func(r rune) bool { return r == ' ' || r == ',' || r == ';' })
}

func (p *pass) ignores(e *level.Entity, rule string) bool {
	return slices.ContainsFunc(p.silenced[e], func(name string) bool { return name == rule || name == allRules })
}
