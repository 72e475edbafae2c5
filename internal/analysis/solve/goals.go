package solve

import (
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// goal is an entity that the player is to reach, or to set off.
type goal struct {
	entity *wiring.Node
	// action is nil if he cannot do that by hand.
	action *action
	// event is the kind that tells of it, if there is any.
	event record.EventKind
	// run is the first in which he has.
	run *bot.Run
	// isRuledOut tells that it has been proved that he cannot.
	isRuledOut bool
}

// pickGoals lists what has been asked for, in any mode.
func (l *problem) pickGoals() []*wiring.Node {
	pick := func(is func(*wiring.Node) bool) []*wiring.Node {
		return slices.DeleteFunc(slices.Clone(l.graph.Nodes), func(p *wiring.Node) bool { return !is(p) || classes.IsWorldGeometry(p.Class()) })
	}
	switch {
	case l.Goal != nil:
		matcher := l.Goal.MatcherFor(l.graph.Map)
		return pick(func(p *wiring.Node) bool { return matcher.Match(record.EntityRecord(p.Entity)) })
	case l.wantsAll:
		return pick(func(p *wiring.Node) bool { return reachKind(p) != "" })
	}
	// The last level of a game ends with its boss.
	return pick(func(p *wiring.Node) bool { return isExit(p) || p.Role == classes.OldOne })
}

// addGoal makes a part a goal, if it is in the level.
func (l *problem) addGoal(part *wiring.Node) {
	e, _ := l.start.EntityOf(part.Entity)
	l.wanted = append(l.wanted, part)
	if e == nil {
		return
	}
	g := &goal{entity: part, action: l.actionOf[part]}
	g.event = goalEvent(part, g.action)
	if g.action == nil && g.event == "" {
		g.action = &action{entity: part, ident: e.Handle(), kind: actionVisit}
		l.addAction(g.action)
	}
	if part.Role == classes.OldOne {
		g.action = l.telefragAction(e)
	}
	if g.action != nil {
		g.action.goal = g
	}
	l.goals = append(l.goals, g)
	l.goalOf[record.EntityRef(part.ID)] = g
}

// telefragAction returns the deed of entering a teleporter whose destination moves, for a monster that nothing else kills, or nil.
func (l *problem) telefragAction(victim *sim.Entity) *action {
	for _, d := range l.actions {
		if d.entity.Role != classes.Teleporter {
			continue
		}
		destination := l.start.FirstByName(l.start.Resolve(d.ident).Target.Text)
		if destination != nil && destination.MoveType == sim.MovePush {
			d.kind, d.victim = actionTelefrag, victim.Handle()
			return d
		}
	}
	return nil
}

func goalEvent(part *wiring.Node, d *action) record.EventKind {
	switch reachKind(part) {
	case "exit":
		return record.EventExit
	case "secret":
		return record.EventSecret
	}
	switch part.Role {
	case classes.Item:
		return record.EventPickup
	case classes.Door, classes.SecretDoor, classes.Plat, classes.Train:
		return record.EventMove
	case classes.Boss:
		return record.EventKill
	case classes.OldOne:
		return record.EventFinale
	case classes.Counter:
		return record.EventRemove
	}
	switch {
	case d != nil && d.kind == actionShoot:
		return record.EventKill
	case d != nil:
		return record.EventTouch
	case part.WaitsForUse, part.Role == classes.Light && part.OnUse != "":
		return record.EventUse
	}
	return ""
}

// goalReachedBy returns the goal that an event says has been reached, or nil.
func (l *problem) goalReachedBy(event *record.Event) *goal {
	if g := l.goalOf[event.ID]; g != nil && g.event == event.Event {
		return g
	}
	return nil
}

// isExit reports whether to touch a part ends the level.
func isExit(part *wiring.Node) bool { return classes.FamilyOf(part.Entity) == classes.Exits }

// reachKind returns which of the things that a reach is reported for a part is, or "".
func reachKind(part *wiring.Node) string {
	switch family := classes.FamilyOf(part.Entity); {
	case family == classes.Exits:
		return "exit"
	case family == classes.Secrets:
		return "secret"
	case part.Role == classes.Button:
		return "button"
	case classes.IsItem(part.Class()):
		return "item"
	}
	return ""
}
