package finding

import "mappipe/internal/format/record"

// Rule describes a kind of fault.
type Rule struct {
	Name    string
	Summary string
	// Optional marks a rule about style, which is off until it is enabled.
	Optional bool
	// NeedsWholeLevel marks a rule that skips a fragment, which is a map with no worldspawn.
	NeedsWholeLevel bool
	// MaxSeverity is the highest severity that the rule's findings can have.
	MaxSeverity record.Severity
}

// The solver reports under these rules. The linter does not run them.
var (
	Unsolvable = Rule{
		Name:        "unsolvable",
		Summary:     "The wiring, or the space that the player is shut in, proves that he cannot finish the level",
		MaxSeverity: record.Error,
	}
	Unsolved = Rule{
		Name:        "unsolved",
		Summary:     "The search has found no way through the level, and no proof that there is none",
		MaxSeverity: record.Error,
	}
	SoftLock = Rule{
		Name:        "soft-lock",
		Summary:     "Ordinary play can lead a living player to where he can no longer finish the level",
		MaxSeverity: record.Error,
	}
	Unsearched = Rule{
		Name:        "unsearched",
		Summary:     "The search for soft-locks has been cut short, so the level may have more than have been found",
		MaxSeverity: record.Error,
	}
)

// LoadError is the rule under which a report shows an error that kept a map from being checked.
var LoadError = Rule{
	Name:        "load-error",
	Summary:     "The map, or a file that it needs, cannot be read or loaded",
	MaxSeverity: record.Error,
}
