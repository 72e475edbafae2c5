package finding

import "mappipe/internal/format/record"

// Rule is one kind of fault.
type Rule struct {
	Name    string
	Summary string
	// Optional tells that it is a matter of style, and off until it is enabled.
	Optional bool
	// NeedsWholeLevel tells that it needs the whole level, and skips a map with no worldspawn.
	NeedsWholeLevel bool
	// MaxSeverity is the severity of its gravest findings.
	MaxSeverity record.Severity
}

// The rules of the solver, which are not the linter's to run.
var (
	Unsolvable = Rule{Name: "unsolvable", Summary: "The wiring, or the space that the player is shut in, proves that he cannot finish the level", MaxSeverity: record.Error}
	Unsolved   = Rule{Name: "unsolved", Summary: "The search has found no way through the level, and no proof that there is none", MaxSeverity: record.Error}
)

// LoadError is the rule under which a report shows an error that kept a map from being checked.
var LoadError = Rule{Name: "load-error", Summary: "The map, or a file that it needs, cannot be read or loaded", MaxSeverity: record.Error}
