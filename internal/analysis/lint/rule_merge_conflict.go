package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

var mergeConflict = rule{
	Rule: finding.Rule{
		Name:        "merge-conflict",
		Summary:     "The layer of a merge's conflicts is not empty",
		MaxSeverity: record.Error,
		Effect:      "Someone's edits are not in the level, and nobody has chosen to go without them",
		Remedy:      "Move what should stay out of the layer, and delete the rest",
	},
	check: func(p *pass) {
		for _, e := range p.FullMap.Conflicts() {
			reason := e.Value(level.KeyConflict)
			f := fault{
				fatal:   true,
				key:     level.KeyConflict,
				subject: reason,
				message: fmt.Sprintf("this is still in %q", level.ConflictLayer),
			}
			if reason != "" {
				f.message += ": " + diag.Escape(reason)
			}
			p.reportUnshipped(e, f)
		}
	},
}
