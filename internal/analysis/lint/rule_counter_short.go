package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var counterShort = rule{
	Rule: finding.Rule{
		Name:            "counter-short",
		Summary:         "A counter cannot be fired as often as it needs",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
	},
	check: func(p *pass) {
		for _, counter := range p.Nodes {
			if counter.Role != classes.Counter || len(counter.Names) == 0 {
				continue
			}
			for mode := range counter.Modes.Each() {
				// never-fired reports a counter whose senders are idle. And a mode may leave out both a counter's senders and its
				// receivers.
				uses := p.activity(mode).UseCount(counter)
				sender := p.likeliestSender(counter.Names[0], mode)
				if uses >= counter.UsesNeeded ||
					uses == 0 && sender != nil && (sender.From.Modes&mode != 0 || !leavesBlockerIdle(p, counter, mode)) ||
					p.countsInMod(counter, mode) {
					continue
				}
				p.report(counter, mode, fault{
					key: "count", fatal: uses > 0 && mode != classes.Deathmatch && leavesBlockerIdle(p, counter, mode),
					message: fmt.Sprintf("it needs %s, but %s can be fired only %s", diag.Count(counter.UsesNeeded, "use", "uses"),
						diag.Quote(counter.Names[0].Text), diag.Count(uses, "time", "times")),
				})
			}
		}
	},
}

// countsInMod reports whether a mod's counter fires after all, as it does if a monster comes back to be killed again.
func (p *pass) countsInMod(counter *wiring.Node, mode classes.Modes) bool {
	if !p.hasCode() {
		return false
	}
	counts := true
	p.try(mode, func(w *sim.World) { counts = trial.Counts(w, counter.Entity, counter.UsesNeeded) })
	return counts
}
