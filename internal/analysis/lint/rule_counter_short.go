package lint

import (
	"fmt"
	"slices"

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
					uses == 0 && sender != nil && (sender.From.Modes&mode != 0 || !leavesBlockerIdle(p, counter, mode)) {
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

// mayBlockPlayer reports whether a node that waits for a use may stand in the player's way. A light does not, nor does
// a trap or a teleporter that brings a monster.
func mayBlockPlayer(node *wiring.Node) bool {
	return node.Role != classes.Light && node.Role != classes.Shooter && node.Role != classes.Teleporter
}

// leavesBlockerIdle reports whether a sender that never fires leaves a node waiting for good that may block the
// player.
func leavesBlockerIdle(p *pass, sender *wiring.Node, mode classes.Modes) bool {
	return slices.ContainsFunc(sender.Wires, func(w *wiring.Wire) bool {
		return w.Uses() && p.cached(cacheKey{what: "strands", name: w.Name, mode: mode}, func() bool {
			return slices.ContainsFunc(w.Name.Entities, func(to *wiring.Node) bool {
				return to.Modes&mode != 0 && mayBlockPlayer(to) && !p.activity(mode).IsActive(to)
			})
		})
	})
}
