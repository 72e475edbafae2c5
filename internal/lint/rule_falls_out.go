package lint

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/graph"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// itemLift is how far the game raises an item before it drops it.
var itemLift = geom.Vec{2: 6}

var fallsOut = Rule{
	Name: "falls-out", Summary: "The game removes an item that is stuck or has no floor", Whole: true, Worst: stream.Error,
	check: func(p *pass) {
		p.eachPlaced(func(part *graph.Part, mode classes.Modes, w *sim.World) {
			if !isLost(part, w) {
				return
			}
			class, why := part.Class(), "it has no floor within reach"
			box, _ := classes.Box(class)
			if solid := w.Stuck(box, originOf(part).Add(itemLift)); solid != nil {
				why = "it is stuck in " + inWords(solid)
			}
			needed := class == classes.SilverKey || class == classes.GoldKey || class == "item_sigil" || isOnlySender(part, mode)
			p.report(part, mode, fault{key: "origin", fatal: needed, message: why + ", so the game removes it when the level starts"})
		})
	},
}

// isOnlySender reports whether something waits for a name that only this part fires.
func isOnlySender(part *graph.Part, mode classes.Modes) bool {
	w := targetOf(part)
	return w != nil && w.Uses() && len(w.Name.Wires) == 1 &&
		slices.ContainsFunc(w.Name.Bearers, func(to *graph.Part) bool { return to.Waits && to.Modes&mode != 0 })
}
