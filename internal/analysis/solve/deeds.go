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

// manner is how the player does a deed.
type manner uint8

const (
	touches manner = iota // a trigger or an item
	bumps                 // a button or a locked door
	shoots
	nears  // a door or a plat, through its field
	frags  // a teleporter whose destination passes through a monster
	visits // the place of what does not react to him
)

// deed is something that the player can do to an entity.
type deed struct {
	part   *wiring.Node
	who    sim.Ident
	manner manner
	// moves and kills list the gates that may follow from it.
	moves, kills []int32
	// helps lists the goals that may.
	helps []*goal
	// goal is the one that it is itself, or nil.
	goal *goal
	gear gear
	// isIdle marks one that only does what the forecast counts on anyway.
	isIdle bool
	// victim is the monster into which a teleporter takes him, if he times it well.
	victim sim.Ident
}

func (d *deed) works() bool { return len(d.moves)+len(d.kills)+len(d.helps) > 0 }

// findDeeds lists what the player could do, given the chance.
func (l *puzzle) findDeeds() {
	for _, part := range l.graph.Nodes {
		e, _ := l.start.Of(part.Entity)
		if e == nil || e.Ref == sim.Worldspawn {
			continue
		}
		d := &deed{part: part, who: e.Ident()}
		switch family := classes.FamilyOf(part.Entity); {
		case e.Vulnerable:
			d.manner = shoots
		case e.Field != sim.Worldspawn && l.start.At(e.Field).Owner != e.Ref:
			continue
		case e.Field != sim.Worldspawn:
			d.manner = nears
			d.isIdle = part.Role == classes.Plat || part.Group(l.mode) != nil && !slices.ContainsFunc(part.Group(l.mode).Doors, func(door *wiring.Node) bool { return len(door.Wires) > 0 })
		case e.Touch == nil || part.Role == classes.PathCorner || part.PlayerActionIn(l.mode) == "" && family != classes.Exits:
			continue
		case e.Solid == sim.Brushes:
			d.manner = bumps
		case d.isItem():
			d.gear = l.gearOf(e.Class)
		}
		l.addDeed(d)
	}
}

func (l *puzzle) addDeed(d *deed) { l.deeds, l.deedOf[d.part] = append(l.deeds, d), d }

// mark returns the deed's entity, if the deed can be done to it as the level stands.
func (d *deed) mark(w *sim.World) *sim.Entity {
	e := w.Find(d.who)
	if e == nil || e.Spent || e.Hidden {
		return nil
	}
	can := true
	switch d.manner {
	case touches, frags:
		can = e.Touch != nil && !e.Disabled
	case bumps:
		can = e.Touch != nil && e.Phase != sim.Leaving && e.Phase != sim.Away && e.Items&^w.Player().Items == 0
	case shoots:
		can = e.Vulnerable
	case nears:
		can = e.Phase == sim.Home && !w.At(e.Field).Gone
	}
	if !can {
		return nil
	}
	return e
}

// zone returns the origins at which the player is at the deed's entity.
func (d *deed) zone(w *sim.World, e *sim.Entity) geom.Box {
	const near = 8
	switch d.manner {
	case touches, frags:
		return nav.Zone(e)
	case nears:
		return nav.Zone(w.At(e.Field))
	case visits:
		return nav.Around(e.Bounds().Grown(geom.Vec{near, near, near}))
	}
	return nav.Around(e.Reach())
}

// isReady reports whether it is time for the deed, given where its entity was expected.
func (d *deed) isReady(w *sim.World, expected geom.Box) bool {
	const near, lead = 8, 0.2 // map units, and seconds
	e := d.mark(w)
	if e == nil || d.manner != frags {
		return d.manner == nears || e != nil && e.Bounds().Centre().Sub(expected.Centre()).Len() < near
	}
	victim := w.Find(d.victim)
	destination := w.First(e.Target.Text)
	return victim != nil && destination != nil &&
		victim.Bounds().Inset(near).Contains(destination.Origin.Add(destination.Velocity.Mul(lead)))
}

// isDone reports whether a tick, which has had some events, has done the deed.
func (d *deed) isDone(w *sim.World, events []record.Event) bool {
	e := w.Find(d.who)
	if slices.ContainsFunc(events, func(event record.Event) bool { return event.ID == record.EntityRef(d.part.ID) && d.isTold(event.Event) }) {
		// A door that stays locked has only shown its message.
		return d.manner != bumps || e == nil || e.Items == 0 || e.Phase != sim.Home
	}
	if e != nil && d.manner == nears {
		return e.Phase != sim.Home && d.zone(w, e).Contains(w.Player().Origin)
	}
	// An item that he refuses, or a trigger whose effects come later, makes no event.
	return e != nil && (d.manner == visits || d.manner == touches && (e.Direction.Vec2().LenSqr() == 0 || e.NextThink > 0)) &&
		!e.Shaped && d.zone(w, e).Contains(w.Player().Origin)
}

// isTold reports whether a kind of event about the deed's entity says that the deed is done.
func (d *deed) isTold(kind record.EventKind) bool {
	if d.manner == shoots {
		return kind == record.EventKill || kind == record.EventDamage && d.part.Role == classes.SecretDoor
	}
	return kind == record.EventTouch || kind == record.EventPickup || kind == record.EventExit
}
