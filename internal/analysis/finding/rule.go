package finding

import (
	"fmt"

	"mappipe/internal/format/record"
)

// Rule describes a kind of fault.
type Rule struct {
	Name    string
	Summary string
	// Effect says why the fault matters, and Remedy how to mend it. Like Summary, each is a sentence with no full stop.
	Effect, Remedy string
	// Optional marks a rule about style, which is off until it is enabled.
	Optional bool
	// NeedsWholeLevel marks a rule that skips a fragment, which is a map with no worldspawn.
	NeedsWholeLevel bool
	// MaxSeverity is the highest severity that the rule's findings can have.
	MaxSeverity record.Severity
}

// Description says what the rule finds, and why that matters.
func (r Rule) Description() string { return r.Summary + ". " + r.Effect + "." }

// Help is the description, followed by how to mend the fault, and how to silence the rule if that can be done.
func (r Rule) Help() string {
	help := r.Description() + "\n\n" + r.Remedy + "."
	const ignore = "\n\nIf it is intended, put %q %q on %s."
	switch r.Name {
	case Unsolvable.Name, Unsolved.Name, Unsearched.Name, LoadError.Name:
		return help
	case SoftLock.Name:
		return help + fmt.Sprintf(ignore, IgnoreKey, r.Name, "an entity that the message names")
	}
	help += fmt.Sprintf(ignore, IgnoreKey, r.Name, "the entity")
	return help + " --disable " + r.Name + " turns the rule off, and --write-baseline accepts the present findings."
}

// The solver reports under these rules. The linter does not run them.
var (
	Unsolvable = Rule{
		Name:        "unsolvable",
		Summary:     "The wiring, or the space that the player is shut in, proves that he cannot finish the level",
		MaxSeverity: record.Error,
		Effect:      "No player can finish the level in that mode",
		Remedy:      "Open the way, or mend the link, that the message names",
	}
	Unsolved = Rule{
		Name:        "unsolved",
		Summary:     "The search has found no way through the level, and no proof that there is none",
		MaxSeverity: record.Error,
		Effect:      "The level may be impossible, or may need a move that the solver does not know",
		Remedy:      "Look at the obstacle that the message names; if the search was cut short, raise --timeout",
	}
	SoftLock = Rule{
		Name:        "soft-lock",
		Summary:     "Ordinary play can lead a living player to where he can no longer finish the level",
		MaxSeverity: record.Error,
		Effect:      "The player has to load a save or start again, and nothing tells him so",
		Remedy:      "Add a way back, or let the step be repeated or undone",
	}
	Unsearched = Rule{
		Name:        "unsearched",
		Summary:     "The search for soft-locks has been cut short, so the level may have more than have been found",
		MaxSeverity: record.Error,
		Effect:      "A pass does not show that the level is free of soft-locks",
		Remedy:      "Raise --timeout, and search again",
	}
)

// LoadError is the rule under which a report shows an error that kept a map from being checked.
var LoadError = Rule{
	Name:        "load-error",
	Summary:     "The map, or a file that it needs, cannot be read or loaded",
	MaxSeverity: record.Error,
	Effect:      "No rule has been checked on the map",
	Remedy:      "Mend the file at the place that the message names, or restore it from a backup",
}
