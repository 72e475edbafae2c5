package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var counterShort = rule{
	Rule: finding.Rule{
		Name:            "counter-short",
		Summary:         "A counter cannot be fired as often as it needs",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The counter never fires, so what waits for it stays as it is",
		Remedy:          "Lower its count, add senders, or use one counter for each skill",
	},
	check: func(p *pass) {
		for mode := range classes.AllModes.Each() {
			for _, counter := range p.shortCounters(mode) {
				uses := p.activity(mode).UseCount(counter)
				p.report(counter, mode, fault{
					key: "count", fatal: uses > 0 && mode != classes.Deathmatch && leavesBlockerIdle(p, counter, mode),
					message: fmt.Sprintf("it needs %s, but %s can be fired only %s", diag.Count(counter.UsesNeeded, "use", "uses"),
						diag.Quote(counter.Names[0].Text), diag.Count(uses, "time", "times")),
				})
			}
		}
	},
}

// shortCounters lists the counters that get too few uses in a mode.
func (p *pass) shortCounters(mode classes.Modes) (short []*wiring.Node) {
	for _, counter := range p.Nodes {
		if counter.Role == classes.Counter && counter.Modes&mode != 0 && isShortByWiring(p, counter, mode) {
			short = append(short, counter)
		}
	}
	return short
}

func isShortByWiring(p *pass, counter *wiring.Node, mode classes.Modes) bool {
	if len(counter.Names) == 0 {
		return false
	}
	uses := p.activity(mode).UseCount(counter)
	if sender := p.likeliestSender(counter.Names[0], mode); uses == 0 && sender != nil {
		// never-fired reports a counter whose senders are idle. And a mode may leave out both a counter's senders and
		// its receivers.
		return sender.From.Modes&mode == 0 && leavesBlockerIdle(p, counter, mode)
	}
	return uses < counter.UsesNeeded
}
