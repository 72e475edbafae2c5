package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/stream"
)

var counterShort = Rule{
	Name: "counter-short", Summary: "A counter cannot be fired as often as it needs", Whole: true, Worst: stream.Error,
	check: func(p *pass) {
		for _, counter := range p.Parts {
			if counter.Role != classes.Counter || len(counter.Names) == 0 {
				continue
			}
			for mode := range counter.Modes.Each() {
				// One whose senders are all missing or idle is never-fired's.
				uses := p.activity(mode).Uses(counter)
				if uses >= counter.Needs || uses == 0 && len(counter.Names[0].Wires) > 0 {
					continue
				}
				p.report(counter, mode, fault{
					key: "count", fatal: uses > 0 && mode != classes.Deathmatch && strands(p, counter, mode),
					message: fmt.Sprintf("it needs %s, but %s can be fired only %s", diag.Count(counter.Needs, "use", "uses"),
						diag.Quote(counter.Names[0].Text), diag.Count(uses, "time", "times")),
				})
			}
		}
	},
}

// strands reports whether a sender that never fires leaves something waiting for good.
func strands(p *pass, sender *graph.Part, mode classes.Modes) bool {
	return slices.ContainsFunc(sender.Wires, func(w *graph.Wire) bool {
		return w.Uses() && p.ask(question{"strands", w.Name, mode}, func() bool {
			return slices.ContainsFunc(w.Name.Bearers, func(to *graph.Part) bool { return to.Modes&mode != 0 && isMachinery(to) && !p.activity(mode).Works(to) })
		})
	})
}
