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

func (d *action) hasEffects() bool { return len(d.moves)+len(d.removes)+len(d.helps) > 0 }

// findActions lists what the player could do, given the chance.
func (l *problem) findActions() {
	for _, part := range l.graph.Nodes {
		e, _ := l.start.EntityOf(part.Entity)
		if e == nil || e.Ref == sim.Worldspawn {
			continue
		}
		d := &action{entity: part, ident: e.Handle()}
		switch family := classes.FamilyOf(part.Entity); {
		case e.TakeDamage:
			d.kind = actionShoot
		case e.TriggerField != sim.Worldspawn && l.start.At(e.TriggerField).Owner != e.Ref:
			continue
		case e.TriggerField != sim.Worldspawn:
			d.kind = actionApproach
			d.isAutomatic = part.Role == classes.Plat || part.Group(l.mode) != nil && !slices.ContainsFunc(part.Group(l.mode).Doors, func(door *wiring.Node) bool { return len(door.Wires) > 0 })
		case e.Touch == nil || part.Role == classes.PathCorner || part.PlayerActionIn(l.mode) == "" && family != classes.Exits:
			continue
		case e.Solid == sim.SolidBSP:
			d.kind = actionBump
		case d.isItem():
			d.itemKind = l.probeItem(e.ClassName)
		}
		l.addAction(d)
	}
}

func (l *problem) addAction(d *action) { l.actions, l.actionOf[d.entity] = append(l.actions, d), d }

// target returns the deed's entity, if the deed can be done to it as the level stands.
func (d *action) target(w *sim.World) *sim.Entity {
	e := w.Resolve(d.ident)
	if e == nil || e.Spent || e.Hidden {
		return nil
	}
	can := true
	switch d.kind {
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
func (d *action) zone(w *sim.World, e *sim.Entity) geom.Box {
	const near = 8
	switch d.kind {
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
func (d *action) isReady(w *sim.World, expected geom.Box) bool {
	const near, lead = 8, 0.2 // map units, and seconds
	e := d.target(w)
	if e == nil || d.kind != actionTelefrag {
		return d.kind == actionApproach || e != nil && e.Bounds().Centre().Sub(expected.Centre()).Len() < near
	}
	victim := w.Resolve(d.victim)
	destination := w.FirstByName(e.Target.Text)
	return victim != nil && destination != nil &&
		victim.Bounds().Inset(near).Contains(destination.Origin.Add(destination.Velocity.Mul(lead)))
}

// isDone reports whether a tick, which has had some events, has done the deed.
func (d *action) isDone(w *sim.World, events []record.Event) bool {
	e := w.Resolve(d.ident)
	if slices.ContainsFunc(events, func(event record.Event) bool {
		return event.ID == record.EntityRef(d.entity.ID) && d.isDoneBy(event.Event)
	}) {
		// A door that stays locked has only shown its message.
		return d.kind != actionBump || e == nil || e.Items == 0 || e.Phase != sim.Home
	}
	if e != nil && d.kind == actionApproach {
		return e.Phase != sim.Home && d.zone(w, e).Contains(w.Player().Origin)
	}
	// An item that he refuses, or a trigger whose effects come later, makes no event.
	return e != nil && (d.kind == actionVisit || d.kind == actionTouch && (e.MoveDir.Vec2().LenSqr() == 0 || e.NextThink > 0)) &&
		!e.TouchByBrushes && d.zone(w, e).Contains(w.Player().Origin)
}

// isDoneBy reports whether a kind of event about the deed's entity says that the deed is done.
func (d *action) isDoneBy(kind record.EventKind) bool {
	if d.kind == actionShoot {
		return kind == record.EventKill || kind == record.EventDamage && d.entity.Role == classes.SecretDoor
	}
	return kind == record.EventTouch || kind == record.EventPickup || kind == record.EventExit
}
