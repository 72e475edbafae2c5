package lint

import (
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var fallsOut = rule{
	Rule: finding.Rule{
		Name:            "falls-out",
		Summary:         "The game removes an item that is stuck or has no floor",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The game removes the item as the level starts, so the player never gets it",
		Remedy:          "Move the item clear of the walls, and to within 256 units above a floor",
	},
	check: func(p *pass) {
		placed := p.placement()
		prefabs := len(p.ofClass(level.ExternalClass)) > 0
		for _, m := range placed.removed {
			node := m.node
			why := "it has no floor within reach"
			if m.detail != "" {
				why = "it is stuck in " + m.detail
			} else if prefabs {
				// The item's floor may be in an external map.
				continue
			}
			isLastKey := placed.kept[node.Class()]&m.mode == 0 && p.lockedDoorsFor(node.Class(), m.mode) != nil
			needed := node.Class() == "item_sigil" || isLastKey || isNeededSender(p, node, m.mode)
			message := why + ", so the game removes it when the level starts"
			p.report(node, m.mode, fault{key: "origin", fatal: needed && (node.Original || p.hasCode()), message: message})
		}
	},
}

// stuckItemSolid names what an item is stuck in before it drops, or returns "".
func stuckItemSolid(node *wiring.Node, w *sim.World) string {
	box, _ := classes.Box(node.Class())
	if solid := w.BrushModelAt(box, originOf(node).Add(classes.ItemLift)); solid != nil {
		return describeSolid(solid)
	}
	return ""
}

// isNeededSender reports whether something waits for a node's target, and gets too few uses without that node.
func isNeededSender(p *pass, node *wiring.Node, mode classes.Modes) bool {
	w := targetOf(node)
	return w != nil && w.Uses() && p.cached(cacheKey{what: "just enough", name: w.Name, mode: mode}, func() bool {
		return slices.ContainsFunc(w.Name.Entities, func(to *wiring.Node) bool {
			return to.WaitsForUse && to.Modes&mode != 0 && p.affectsPlay(to) && p.activity(mode).UseCount(to) == to.UsesNeeded
		})
	})
}
