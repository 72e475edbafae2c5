package solve

import (
	"maps"
	"slices"
	"strings"

	"mappipe/internal/analysis/wiring"
)

// This file tells one cause of a soft-lock from another, so that each is reported once.

// hasSameCause reports whether two traps are one fault. A place with no way out is the same wherever it is entered.
func (x *explorer) hasSameCause(a, b *trap) bool {
	isShutIn := func(t *trap) bool { return len(t.lost) == 0 && t.how.place != nil }
	overlap := a.terrain == b.terrain && (a.zones[b.key.zone] || b.zones[a.key.zone])
	switch {
	case isShutIn(a) && isShutIn(b):
		return overlap
	case len(a.lost)+len(b.lost) == 0 && a.obstacle != nil && a.obstacle == b.obstacle && overlap:
		return true
	case a.how.place != nil && b.how.place != nil && a.obstacle == b.obstacle && overlap && maps.Equal(a.zones, b.zones):
		return true
	case isShutIn(a) && a.obstacle == nil || isShutIn(b) && b.obstacle == nil:
		return a.obstacle == b.obstacle && overlap
	case a.culprit != nil && b.culprit != nil:
		return a.culprit == b.culprit
	case a.how.action != nil && a.how.action == b.how.action:
		return true
	}
	isShared := func(entity *wiring.Node) bool { return slices.Contains(b.lost, entity) }
	areOtherSteps := a.how.action != nil && b.how.action != nil && !a.history.performed[b.how.action]
	return a.obstacle == b.obstacle && a.loss == b.loss && slices.ContainsFunc(a.lost, isShared) &&
		(!areOtherSteps || strings.HasPrefix(a.loss, "cannot"))
}

// isRepeat reports whether a trap's cause has been reported, with as easy a way in.
func (x *explorer) isRepeat(t *trap) bool {
	return slices.ContainsFunc(x.traps, func(old *trap) bool {
		return x.hasSameCause(old, t) && (!old.how.isLeap || t.how.isLeap)
	})
}

func (x *explorer) hasLeapTrap() bool {
	return slices.ContainsFunc(x.traps, func(t *trap) bool { return t.how.isLeap })
}

// isKnownTrap reports whether a place is one from which no way leads out, and has been reported with as easy a way in.
func (x *explorer) isKnownTrap(p *place, l *layout) bool {
	return slices.ContainsFunc(x.traps, func(t *trap) bool {
		hasNoWayOut := t.obstacle == nil || t.isDeadly && len(t.lost) == 0 && t.how.action == nil
		isAsEasy := !t.how.isLeap || !l.isWalkedTo[p.zone]
		return hasNoWayOut && isAsEasy && t.terrain == l.state.terrain && t.zones[p.zone]
	})
}
