package lint

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/game"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

var fallsOut = Rule{
	Name: "falls-out", Summary: "The game removes an item that is stuck or has no floor", Whole: true, Worst: stream.Error,
	check: func(p *pass) {
		kept, prefabs := map[string]classes.Modes{}, len(p.ofClass(level.ExternalClass)) > 0
		p.eachPlaced(func(part *graph.Part, mode classes.Modes, w *sim.World) {
			if !isLost(part, w) {
				kept[part.Class()] |= mode
			}
		})
		p.eachPlaced(func(part *graph.Part, mode classes.Modes, w *sim.World) {
			if !isLost(part, w) {
				return
			}
			box, _ := classes.Box(part.Class())
			why := "it has no floor within reach"
			if solid := w.Stuck(box, originOf(part).Add(game.ItemLift)); solid != nil {
				why = "it is stuck in " + inWords(solid)
			} else if prefabs {
				// Its floor may be in another file.
				return
			}
			needed := part.Class() == "item_sigil" || kept[part.Class()]&mode == 0 && p.locked(part.Class(), mode) != nil || isNeededSender(p, part, mode)
			p.report(part, mode, fault{key: "origin", fatal: needed && part.Original && !p.wallsVary, message: why + ", so the game removes it when the level starts"})
		})
	},
}

// isNeededSender reports whether something waits for a name, and gets too few uses without this part's.
func isNeededSender(p *pass, part *graph.Part, mode classes.Modes) bool {
	w := targetOf(part)
	return w != nil && w.Uses() && p.ask(question{"just enough", w.Name, mode}, func() bool {
		return slices.ContainsFunc(w.Name.Bearers, func(to *graph.Part) bool {
			return to.Waits && to.Modes&mode != 0 && isVital(to) && p.activity(mode).Uses(to) == to.Needs
		})
	})
}
