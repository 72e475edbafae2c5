package lint

import (
	"fmt"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

var neverFired = rule{
	Rule: finding.Rule{
		Name:            "never-fired",
		Summary:         "An entity waits for a use that nothing the player can do leads to",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
		Effect:          "The door, trigger or monster waits for good, and so does all that it would fire",
		Remedy:          "Link it to something that the player can set off in that mode, or remove its name",
	},
	check: func(p *pass) {
		for _, node := range p.Nodes {
			if !node.WaitsForUse || isRemovable(node) {
				continue
			}
			var idle classes.Modes
			for mode := range node.Modes.Each() {
				if isIdle(p, node, mode) {
					idle |= mode
				}
			}
			// A node that is idle in only some modes is a fault only if the player would miss it there.
			for mode := range idle.Each() {
				if idle == node.Modes || isMissed(p, node, mode) {
					p.report(node, mode, fault{key: "targetname", message: whyIdle(p, node, mode)})
				}
			}
		}
	},
}

func isIdle(p *pass, node *wiring.Node, mode classes.Modes) bool {
	if p.activity(mode).IsActive(node) {
		return false
	}
	// missing-key reports a door that needs a key. A group is reported on its named doors only.
	group := node.Group(mode)
	_, named := node.Lookup("targetname")
	return group == nil || group.KeyDoor == nil && (named || len(group.Doors) == 1)
}

// isMissed reports whether the player would notice in a mode that a node does nothing. A relay may have nothing to
// trigger there, and a teleporter no monster to bring.
func isMissed(p *pass, node *wiring.Node, mode classes.Modes) bool {
	switch node.Role {
	case classes.Relay, classes.Counter, classes.Trigger:
		return leavesBlockerIdle(p, node, mode)
	case classes.Teleporter:
		return p.holdsMonster(node, mode)
	}
	return node.Role != classes.Shooter
}

// holdsMonster reports whether a monster stands in a teleporter.
func (p *pass) holdsMonster(teleporter *wiring.Node, mode classes.Modes) bool {
	if p.monsters[mode.Index()] == nil {
		var boxes []geom.Box
		for _, node := range wiring.InMode(p.Nodes, mode) {
			if box, _ := classes.Box(node.Class()); node.Role == classes.Monster {
				boxes = append(boxes, box.Moved(originOf(node)))
			}
		}
		p.monsters[mode.Index()] = geom.NewBVH(boxes)
	}
	box := p.Builder.GameBounds(p.Map, teleporter.Entity)
	return p.monsters[mode.Index()].AnyTouching(box, func(int) bool { return true })
}

// isRemovable reports whether a node is a door that serves as a wall or a notice until it is killed.
func isRemovable(node *wiring.Node) bool {
	isKilled := func(n *wiring.Name) bool { return n.IsKilled }
	return node.Role == classes.Door && slices.ContainsFunc(node.AllNames(), isKilled)
}

func whyIdle(p *pass, node *wiring.Node, mode classes.Modes) string {
	names := node.AllNames()
	if len(names) == 0 {
		if node.Role == classes.Door && node.SpawnFlags()&classes.DoorDontLink != 0 {
			return "it never opens: it has no name, health or key, and the flag 4 (don't link) takes away its trigger field"
		}
		return "it waits to be used, but has no name"
	}
	n := names[max(slices.IndexFunc(names, func(n *wiring.Name) bool { return len(n.Wires) > 0 }), 0)]
	waits := "it waits for " + diag.Quote(n.Text) + ", "
	if node.NameLostIn&mode != 0 {
		return waits + "but loses that name to a door that it touches"
	}
	sender := p.likeliestSender(n, mode)
	switch {
	case sender == nil:
		return waits + "which nothing fires"
	case sender.From == node:
		return waits + "which it would have to fire itself"
	case sender.From.Modes&mode == 0:
		return fmt.Sprintf("%sbut %s, which would fire it, is not there", waits, sender.From)
	case sender.Dead != wiring.Live:
		return fmt.Sprintf("%sbut %s never sends its %s", waits, sender.From, sender.Key)
	case !sender.Uses() && !sender.IsKeyLink():
		return fmt.Sprintf("%sbut what %s does with it fires nothing", waits, sender.From)
	case sender.From.Function != nil:
		return fmt.Sprintf("%sbut %s, which would fire it, never runs", waits, sender.From)
	case !sender.Uses():
		return fmt.Sprintf("%sbut the %s of %s is a %s link, which fires nothing",
			waits, sender.Key, sender.From, sender.Kind)
	case sender.From.Role == classes.Counter && p.activity(mode).UseCount(sender.From) > 0:
		return fmt.Sprintf("%sbut %s, which would fire it, never reaches its count", waits, sender.From)
	}
	return fmt.Sprintf("%sbut %s, which would fire it, is never set off", waits, sender.From)
}

// likeliestSender returns the wire to a name that comes nearest to firing it in a mode, or nil.
func (p *pass) likeliestSender(n *wiring.Name, mode classes.Modes) *wiring.Wire {
	key := cacheKey{name: n, mode: mode}
	if p.senders[key] == nil && len(n.Wires) > 0 {
		rank := func(w *wiring.Wire) (rank int) {
			if w.Uses() {
				rank += 2
			}
			if w.From.Modes&mode != 0 {
				rank++
			}
			return rank
		}
		p.senders[key] = slices.MaxFunc(n.Wires, func(a, b *wiring.Wire) int { return rank(a) - rank(b) })
	}
	return p.senders[key]
}
