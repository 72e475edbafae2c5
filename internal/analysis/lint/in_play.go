package lint

import (
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level/classes"
)

// This file holds the standard of severity for the wiring: a fault is an error if play depends on what it strands.

// affectsPlay reports whether it matters to the player's way through the level that a node is fired, or is there. A
// door matters, and so does a relay that leads to one. A sound, a light or a message does not, nor does a trap or a
// teleporter that brings a monster.
func (p *pass) affectsPlay(node *wiring.Node) bool {
	if p.inPlay == nil {
		p.findWhatAffectsPlay()
	}
	return node.Function != nil || p.inPlay[node.Index]
}

// nameAffectsPlay reports whether firing a name affects play.
func (p *pass) nameAffectsPlay(n *wiring.Name) bool {
	return p.cached(cacheKey{what: "affects play", name: n}, func() bool {
		return slices.ContainsFunc(n.Entities, p.affectsPlay)
	})
}

// findWhatAffectsPlay goes from the nodes that matter by themselves back along the wires.
func (p *pass) findWhatAffectsPlay() {
	p.inPlay = make([]bool, len(p.Nodes))
	var pending []*wiring.Node
	add := func(node *wiring.Node) {
		if node.Function == nil && !p.inPlay[node.Index] {
			p.inPlay[node.Index] = true
			pending = append(pending, node)
		}
	}
	for _, node := range p.Nodes {
		if p.mattersByItself(node) {
			add(node)
		}
	}
	isFollowed := make([]bool, len(p.Names))
	for ; len(pending) > 0; pending = pending[1:] {
		for _, n := range pending[0].AllNames() {
			if isFollowed[n.Index] {
				continue
			}
			isFollowed[n.Index] = true
			for _, w := range n.Wires {
				if w.Kind != classes.Aim && w.From.Role != classes.Teleporter {
					add(w.From)
				}
			}
		}
	}
}

func (p *pass) mattersByItself(node *wiring.Node) bool {
	class := node.Class()
	runsScript := slices.ContainsFunc(node.Wires, func(w *wiring.Wire) bool { return w.Kind == classes.Call })
	switch node.Role {
	case classes.Door, classes.SecretDoor, classes.Plat, classes.Train, classes.Wall,
		classes.Item, classes.Monster, classes.Boss, classes.OldOne, classes.Lightning:
		return true
	case classes.Unknown:
		// Only a mod's code tells what a class of its own is.
		return !p.hasCode() && classes.FamilyOf(node.Entity) != classes.Sounds && !classes.IsLight(class) ||
			classes.IsMonster(class) || classes.IsItem(class) || exitOf(node) != "" || p.isMetInMod(node)
	}
	return runsScript || class == "trigger_changelevel" || class == "trigger_secret"
}

// isMetInMod reports whether the mod makes of a node something that blocks the player, or that acts on him.
func (p *pass) isMetInMod(node *wiring.Node) bool {
	for mode := range node.Modes.Each() {
		w := p.modWorld(mode)
		if w == nil {
			continue
		}
		e, _ := w.EntityOf(node.Entity)
		if e == nil {
			// Nothing is known of what it would have been.
			return node.HasBrushModel() && p.isRefused(node, mode)
		}
		_, hasTouch := w.Mod().Field(e, "touch")
		return node.HasBrushModel() && (hasTouch || !classes.IsPassable(node.Entity)) || e.IsSolidBox()
	}
	return node.HasBrushModel()
}

// leavesBlockerIdle reports whether a sender that never fires leaves a node waiting for good that affects play.
func leavesBlockerIdle(p *pass, sender *wiring.Node, mode classes.Modes) bool {
	return slices.ContainsFunc(sender.Wires, func(w *wiring.Wire) bool {
		return w.Uses() && p.cached(cacheKey{what: "strands", name: w.Name, mode: mode}, func() bool {
			return slices.ContainsFunc(w.Name.Entities, func(to *wiring.Node) bool {
				return to.Modes&mode != 0 && p.affectsPlay(to) && !p.activity(mode).IsActive(to)
			})
		})
	})
}
