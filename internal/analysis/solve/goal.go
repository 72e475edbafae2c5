package solve

import (
	"slices"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/learn"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// goal is an entity that the player is to reach, or to set off.
type goal struct {
	entity *wiring.Node
	// action is nil if the player cannot reach the goal directly.
	action *action
	// event is the kind of event that shows that the goal is reached, or "".
	event record.EventKind
	// isEnd marks a mod's exit, which is reached when the level ends.
	isEnd bool
	// run is the first run that reached the goal, or nil.
	run *bot.Run
	// isRuledOut says that the goal is proved to be unreachable.
	isRuledOut bool
}

// pickGoals lists the entities that have been asked for, in any mode.
func (p *problem) pickGoals() []*wiring.Node {
	pick := func(is func(*wiring.Node) bool) []*wiring.Node {
		return slices.DeleteFunc(slices.Clone(p.graph.Nodes), func(other *wiring.Node) bool {
			return !is(other) || classes.IsWorldGeometry(other.Class())
		})
	}
	switch {
	case p.Goal != nil:
		matcher := p.Goal.MatcherFor(p.graph.Map)
		return pick(func(other *wiring.Node) bool { return matcher.Match(record.EntityRecord(other.Entity)) })
	case p.wantsAll:
		return pick(func(other *wiring.Node) bool { return p.reachKind(other) != "" })
	}
	return pick(p.finishesLevel)
}

// finishesLevel reports whether an entity is an exit, or the boss with which the last level of a game ends.
func (p *problem) finishesLevel(entity *wiring.Node) bool {
	return p.reachKind(entity) == "exit" || entity.Role == classes.OldOne
}

// addGoal records that an entity has been asked for, and makes it a goal if it is in the loaded level.
func (p *problem) addGoal(entity *wiring.Node) {
	e, _ := p.start.EntityOf(entity.Entity)
	p.wanted = append(p.wanted, entity)
	if e == nil {
		return
	}
	g := &goal{entity: entity, action: p.actionOf[entity]}
	g.event = goalEvent(entity, g.action)
	if p.lessons != nil && p.finishesLevel(entity) {
		g.event = record.EventIntermission
		g.isEnd = true
	}
	if g.action == nil && g.event == "" {
		g.action = &action{entity: entity, handle: e.Handle(), kind: actionVisit}
		p.addAction(g.action)
	}
	if entity.Role == classes.OldOne {
		g.action = p.telefragAction(e)
		if g.action == nil && p.lessons != nil {
			g.action = p.actionOf[entity]
		}
	}
	if g.action != nil {
		g.action.goal = g
	}
	p.goals = append(p.goals, g)
	p.goalOf[record.EntityRef(entity.ID)] = g
}

// telefragAction finds a teleporter whose destination moves, and makes its action a telefrag
// of a monster that nothing else kills. It returns nil if there is no such teleporter.
func (p *problem) telefragAction(victim *sim.Entity) *action {
	for _, act := range p.actions {
		if act.entity.Role != classes.Teleporter {
			continue
		}
		destination := destinationOf(p.start, p.start.Resolve(act.handle))
		if destination != nil && destination.MoveType == sim.MovePush {
			act.kind = actionTelefrag
			act.victim = victim.Handle()
			act.endsLevel = p.lessons != nil
			return act
		}
	}
	return nil
}

// goalEvent returns the kind of event that shows that an entity has been reached, or "". The action may be nil.
func goalEvent(entity *wiring.Node, act *action) record.EventKind {
	switch kindOfClass(entity) {
	case "exit":
		return record.EventExit
	case "secret":
		return record.EventSecret
	}
	switch entity.Role {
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
	case act != nil && act.kind == actionShoot:
		return record.EventKill
	case act != nil:
		return record.EventTouch
	case entity.WaitsForUse, entity.Role == classes.Light && entity.AnswersUse:
		return record.EventUse
	}
	return ""
}

// goalReachedBy returns the goal that an event says has been reached, or nil.
func (p *problem) goalReachedBy(event *record.Event) *goal {
	g := p.goalOf[event.ID]
	switch {
	case p.lessons == nil || !learn.EndsLevel(event.Event):
		if g != nil && (g.event == event.Event || g.event == record.EventTouch && event.Event == record.EventPickup) {
			return g
		}
	case g != nil && g.isEnd:
		return g
	case p.Goal == nil && !p.wantsAll && len(p.goals) > 0:
		// Any end of the level will do, in whoever's name it comes.
		return p.goals[max(slices.IndexFunc(p.goals, func(g *goal) bool { return g.entity.Role == classes.OldOne }), 0)]
	}
	return nil
}

// isExit reports whether touching an entity ends the level.
func isExit(entity *wiring.Node) bool { return classes.FamilyOf(entity.Entity) == classes.Exits }

// reachKind returns the kind under which Reach reports an entity, or "" if it is not reported by default.
func (p *problem) reachKind(entity *wiring.Node) string {
	if p.lessonOf(entity).EndsLevel {
		return "exit"
	}
	return kindOfClass(entity)
}

// kindOfClass is [problem.reachKind] as far as an entity's class tells.
func kindOfClass(entity *wiring.Node) string {
	switch family := classes.FamilyOf(entity.Entity); {
	case family == classes.Exits:
		return "exit"
	case family == classes.Secrets:
		return "secret"
	case entity.Role == classes.Button:
		return "button"
	case classes.IsItem(entity.Class()):
		return "item"
	}
	return ""
}
