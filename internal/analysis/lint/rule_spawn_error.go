package lint

import (
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var spawnError = rule{
	Rule: finding.Rule{
		Name:            "spawn-error",
		Summary:         "The mod's code refuses an entity, or fails, as the level loads",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The game removes the entity, or ends before the player is in",
		Remedy:          "Give the entity what the mod's error asks for, or mend the function that is named",
	},
	check: func(p *pass) {
		for mode, loaded := range p.eachModLevel() {
			for _, refusal := range loaded.log.Refusals {
				reportRefusal(p, refusal, mode, loaded)
			}
			hasQuit := slices.ContainsFunc(loaded.log.Refusals, func(r sim.Refusal) bool { return r.Quits })
			if loaded.failure != nil && !hasQuit {
				message := "the level does not load: " + diag.WithoutPos(loaded.failure)
				p.report(p.world, mode, fault{fatal: true, message: message})
			}
		}
	},
}

func reportRefusal(p *pass, refusal sim.Refusal, mode classes.Modes, loaded *modLevel) {
	node := p.nodeOf(refusal.Source)
	f := fault{fatal: refusal.Quits || isMissedWhenRefused(p, node), message: "the game " + refusal.What}
	isCrossed := func(c wiring.Crossing) bool { return c.Last == node && c.Mode == mode }
	switch {
	case node == p.world && modesWithoutStart(p)&mode != 0, slices.ContainsFunc(p.Crossings, isCrossed),
		!refusal.Quits && loaded.log.HasNoFloor[node.Entity]:
		// Another rule names the cause.
		return
	case refusal.Source == nil:
		f.message = "as the player enters, " + f.message
	}
	if refusal.Quits {
		f.message += ", which ends the game"
	}
	p.report(node, mode, f)
}

// isMissedWhenRefused reports whether play is spoilt if the game removes a node.
func isMissedWhenRefused(p *pass, node *wiring.Node) bool {
	isLedTo := func(n *wiring.Name) bool {
		return slices.ContainsFunc(n.Wires, func(w *wiring.Wire) bool { return w.Kind == classes.Teleport })
	}
	return p.affectsPlay(node) || node.Role == classes.Teleporter && !p.isSoundOnly(node) ||
		slices.ContainsFunc(node.Names, isLedTo)
}
