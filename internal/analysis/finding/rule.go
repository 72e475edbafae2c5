package finding

import "mappipe/internal/format/record"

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
}

// The rules of the solver, which are not the linter's to run.
var (
	Unsolvable = Rule{Name: "unsolvable", Summary: "The wiring, or the space that the player is shut in, proves that he cannot finish the level", Worst: record.Error}
	Unsolved   = Rule{Name: "unsolved", Summary: "The search has found no way through the level, and no proof that there is none", Worst: record.Error}
)

// LoadError is the rule under which a report shows an error that kept a map from being checked.
var LoadError = Rule{Name: "load-error", Summary: "The map, or a file that it needs, cannot be read or loaded", Worst: record.Error}
