package record

import "mappipe/internal/base/geom"

// Severity is how bad a finding is.
type Severity string

// The severities that a finding can have.
const (
	Error   Severity = "error" // surely breaks the level
	Warning Severity = "warning"
)

// Finding is the record of a fault in a level.
type Finding struct {
	File      string     `json:"file"`
	Line      int        `json:"line,omitzero"`
	ID        int        `json:"id"`
	Classname string     `json:"classname"`
	Rule      string     `json:"rule"`
	Severity  Severity   `json:"severity"`
	Modes     []string   `json:"modes"`
	Message   string     `json:"message"`
	At        *geom.Vec  `json:"at,omitzero"`
	Path      []geom.Vec `json:"path,omitzero"`
	Key       string     `json:"key,omitzero"`   // the key at fault
	Brush     *int       `json:"brush,omitzero"` // the index of the brush at fault

	// GaveUp tells why a search has ended before it had tried all that it could.
	GaveUp GaveUp `json:"gave_up,omitzero"`
	// Play has the commands that lead into a soft-lock, and Entry tells how readily a player would get there.
	Play  []string `json:"play,omitzero"`
	Entry Entry    `json:"entry,omitzero"`
	// Region has boxes, each as its lowest and its highest corner, that cover the origins to which a soft-lock confines
	// the player.
	Region [][2]geom.Vec `json:"region,omitzero"`
}

// MaxRegionBoxes is the most boxes in a finding's region.
const MaxRegionBoxes = 256

// GaveUp is why a search has been cut short.
type GaveUp string

// A search is cut short by its limit on time, or by the size of the level.
const (
	OutOfTime GaveUp = "timeout"
	TooLarge  GaveUp = "size"
)

// Entry is how a player gets into a soft-lock.
type Entry string

// A player may walk, drop and ride into a soft-lock, or may have to jump on purpose.
const (
	ByWalking Entry = "walk"
	ByLeaping Entry = "leap"
)

// Finding writes a finding record.
func (w *Encoder) Finding(finding Finding) error { return w.marshal("finding", &finding) }

// Rule is the record of one of the linter's rules.
type Rule struct {
	Rule     string   `json:"rule"`
	Enabled  bool     `json:"enabled"`
	Severity Severity `json:"severity"` // the highest severity of the rule's findings
	Summary  string   `json:"summary"`
}

// Rule writes a rule record.
func (w *Encoder) Rule(rule Rule) error { return w.marshal("rule", &rule) }
