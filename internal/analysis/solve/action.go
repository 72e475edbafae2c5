package solve

import (
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// actionKind is how the player does a deed.
type actionKind uint8

const (
	actionTouch actionKind = iota // a trigger or an item
	actionBump                    // a button or a locked door
	actionShoot
	actionApproach // a door or a plat, through its field
	actionTelefrag // a teleporter whose destination passes through a monster
	actionVisit    // the place of what does not react to him
)

// action is something that the player can do to an entity.
type action struct {
	entity *wiring.Node
	ident  sim.Handle
	kind   actionKind
	// moves and removes list the gates that may follow from it.
	moves, removes []int32
	// helps lists the goals that may.
	helps []*goal
	// goal is the one that it is itself, or nil.
	goal     *goal
	itemKind itemKind
	// isAutomatic marks one that only does what the forecast counts on anyway.
	isAutomatic bool
	// victim is the monster into which a teleporter takes him, if he times it well.
	victim sim.Handle
}

func (a *action) hasEffects() bool { return len(a.moves)+len(a.removes)+len(a.helps) > 0 }

// findActions lists what the player could do, given the chance.
func (p *problem) findActions() {
	for _, entity := range p.graph.Nodes {
		e, _ := p.start.EntityOf(entity.Entity)
		if e == nil || e.Ref == sim.Worldspawn {
			continue
		}
		act := &action{entity: entity, ident: e.Handle()}
		switch family := classes.FamilyOf(entity.Entity); {
		case e.TakeDamage:
			act.kind = actionShoot
		case e.TriggerField != sim.Worldspawn && p.start.At(e.TriggerField).Owner != e.Ref:
			continue
		case e.TriggerField != sim.Worldspawn:
			act.kind = actionApproach
			group := entity.Group(p.mode)
			hasWires := func(door *wiring.Node) bool { return len(door.Wires) > 0 }
			act.isAutomatic = entity.Role == classes.Plat || group != nil && !slices.ContainsFunc(group.Doors, hasWires)
		case e.Touch == nil || entity.Role == classes.PathCorner ||
			entity.PlayerActionIn(p.mode) == "" && family != classes.Exits:
			continue
		case e.Solid == sim.SolidBSP:
			act.kind = actionBump
		case act.isItem():
			act.itemKind = p.probeItem(e.ClassName)
		}
		p.addAction(act)
	}
}

func (p *problem) addAction(act *action) {
	p.actions = append(p.actions, act)
	p.actionOf[act.entity] = act
}

// target returns the deed's entity, if the deed can be done to it as the level stands.
func (a *action) target(w *sim.World) *sim.Entity {
	e := w.Resolve(a.ident)
	if e == nil || e.Spent || e.Hidden {
		return nil
	}
	can := true
	switch a.kind {
	case actionTouch, actionTelefrag:
		can = e.Touch != nil && !e.Disabled
	case actionBump:
		can = e.Touch != nil && e.Phase != sim.Leaving && e.Phase != sim.Away && e.Items&^w.Player().Items == 0
	case actionShoot:
		can = e.TakeDamage
	case actionApproach:
		can = e.Phase == sim.Home && !w.At(e.TriggerField).Gone
	}
	if !can {
		return nil
	}
	return e
}

// zone returns the origins at which the player is at the deed's entity.
func (a *action) zone(w *sim.World, e *sim.Entity) geom.Box {
	const near = 8
	switch a.kind {
	case actionTouch, actionTelefrag:
		return nav.TouchZone(e)
	case actionApproach:
		return nav.TouchZone(w.At(e.TriggerField))
	case actionVisit:
		return nav.ExpandByPlayer(e.Bounds().Grown(geom.Vec{near, near, near}))
	}
	return nav.ExpandByPlayer(e.AbsBox())
}

// isReady reports whether it is time for the deed, given where its entity was expected.
func (a *action) isReady(w *sim.World, expected geom.Box) bool {
	const near, lead = 8, 0.2 // map units, and seconds
	e := a.target(w)
	if e == nil || a.kind != actionTelefrag {
		return a.kind == actionApproach || e != nil && e.Bounds().Centre().Sub(expected.Centre()).Len() < near
	}
	victim := w.Resolve(a.victim)
	destination := w.FirstByName(e.Target.Text)
	return victim != nil && destination != nil &&
		victim.Bounds().Inset(near).Contains(destination.Origin.Add(destination.Velocity.Mul(lead)))
}

// isDone reports whether a tick, which has had some events, has done the deed.
func (a *action) isDone(w *sim.World, events []record.Event) bool {
	e := w.Resolve(a.ident)
	if slices.ContainsFunc(events, func(event record.Event) bool {
		return event.ID == record.EntityRef(a.entity.ID) && a.isDoneBy(event.Event)
	}) {
		// A door that stays locked has only shown its message.
		return a.kind != actionBump || e == nil || e.Items == 0 || e.Phase != sim.Home
	}
	if e != nil && a.kind == actionApproach {
		return e.Phase != sim.Home && a.zone(w, e).Contains(w.Player().Origin)
	}
	// An item that he refuses, or a trigger whose effects come later, makes no event.
	return e != nil &&
		(a.kind == actionVisit || a.kind == actionTouch && (e.MoveDir.Vec2().LenSqr() == 0 || e.NextThink > 0)) &&
		!e.TouchByBrushes && a.zone(w, e).Contains(w.Player().Origin)
}

// isDoneBy reports whether a kind of event about the deed's entity says that the deed is done.
func (a *action) isDoneBy(kind record.EventKind) bool {
	if a.kind == actionShoot {
		return kind == record.EventKill || kind == record.EventDamage && a.entity.Role == classes.SecretDoor
	}
	return kind == record.EventTouch || kind == record.EventPickup || kind == record.EventExit
}
