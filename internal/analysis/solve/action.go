package solve

import (
	"cmp"
	"slices"

	"mappipe/internal/analysis/learn"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// actionKind is how the player performs an action.
type actionKind uint8

const (
	actionTouch actionKind = iota // touch a trigger or an item
	actionBump                    // walk into a button or a locked door
	actionShoot
	actionApproach // enter the trigger field of a door or a plat
	actionTelefrag // enter a teleporter while its destination passes through a monster
	actionVisit    // go to an entity that does not react to the player
)

// action is something that the player can do to an entity.
type action struct {
	entity *wiring.Node
	handle sim.Handle
	kind   actionKind
	reach
	// goal is the goal that the action itself reaches, or nil.
	goal     *goal
	itemKind itemKind
	// isAutomatic marks an action that only does what the forecast already counts on, such as opening a plain door.
	isAutomatic bool
	// endsLevel marks the action of an exit, and actsOnPlayer one that moves the player or changes gravity in a mod.
	endsLevel, actsOnPlayer bool
	// leadsToChange marks an action that acts on the player, or may make one that does possible.
	leadsToChange bool
	// isPickup marks the touch of what a mod has flagged as an item, whatever its class.
	isPickup bool
	// maySpoil marks an action that may remove something useful which is no obstacle, such as a key or a push.
	maySpoil bool
	// isLearnt marks an action in a mod, and isSpawned one on something that the mod has spawned in some states.
	isLearnt, isSpawned bool
	// isInCloset marks the killing of a monster that walks into a teleporter once it is woken.
	isInCloset bool
	// victim is the monster that an actionTelefrag kills, if it is timed well.
	victim sim.Handle
}

// reach is what setting an entity off may affect, directly or through other entities.
type reach struct {
	// moves and removes list gates.
	moves, removes []int32
	// helps lists goals. An action's own goal is not among them.
	helps []*goal
}

func (a *action) hasEffects() bool {
	return len(a.moves)+len(a.removes)+len(a.helps) > 0 || a.leadsToChange
}

// findActions lists the actions that the level offers, whether or not the player can get to them.
func (p *problem) findActions() {
	for _, entity := range p.graph.Nodes {
		e, _ := p.start.EntityOf(entity.Entity)
		if e == nil || e.Ref == sim.Worldspawn {
			continue
		}
		act := &action{entity: entity, handle: e.Handle(), endsLevel: isExit(entity)}
		field := p.start.Inspect().Mover(e).TriggerField
		switch family := classes.FamilyOf(entity.Entity); {
		case e.TakeDamage:
			act.kind = actionShoot
		case field != sim.Worldspawn && p.start.At(field).Owner != e.Ref:
			continue
		case field != sim.Worldspawn:
			act.kind = actionApproach
			act.isAutomatic = p.isAutomatic(entity)
		case p.isSpentByTouch(e.Ref):
		case !p.start.Inspect().Reactions(e).ToTouch || entity.Role == classes.PathCorner ||
			entity.PlayerActionIn(p.mode) == classes.NoAction && family != classes.Exits:
			continue
		case e.Solid == sim.SolidBSP:
			act.kind = actionBump
		case act.isItem():
			act.itemKind = p.probeItem(e.ClassName)
		}
		p.addAction(act)
	}
}

// isSpentByTouch reports whether an entity is a push or a teleporter that may be gone once it has carried the player.
func (p *problem) isSpentByTouch(ref sim.Ref) bool {
	g := p.gateAt(ref)
	return g != nil && (g.Kind == nav.GatePush || g.Kind == nav.GateTeleporter) && g.Vanishes &&
		(p.lessons == nil || p.lessons.Of(ref).IsChangedByDeed && !g.NeedsUse)
}

// gateAt returns the gate of a slot, or nil.
func (p *problem) gateAt(ref sim.Ref) *nav.Gate {
	i, found := slices.BinarySearchFunc(p.gates, ref, func(g nav.Gate, ref sim.Ref) int { return cmp.Compare(g.Ref, ref) })
	if !found {
		return nil
	}
	return &p.gates[i]
}

// isAutomatic reports whether a mover that has a trigger field sets nothing else off.
func (p *problem) isAutomatic(mover *wiring.Node) bool {
	group := mover.Group(p.mode)
	hasWires := func(door *wiring.Node) bool { return len(door.Wires) > 0 }
	return mover.Role == classes.Plat && (mover.Original || !hasWires(mover)) ||
		group != nil && !slices.ContainsFunc(group.Doors, hasWires)
}

func (p *problem) addAction(act *action) {
	if e := p.start.Resolve(act.handle); e != nil && e.IsMonster() && len(act.entity.AllNames()) > 0 {
		act.isInCloset = p.start.WayOutOfCloset(e, classes.IsClosetTeleporter) != nil
	}
	p.actions = append(p.actions, act)
	p.actionOf[act.entity] = act
}

// target returns the action's entity in a world, or nil if the action cannot be performed on it there.
func (a *action) target(w *sim.World) *sim.Entity {
	e := w.Resolve(a.handle)
	if e == nil || e.Spent || e.Hidden || a.isSpawned && e.Source.ID != a.entity.ID {
		return nil
	}
	game := w.Inspect()
	can := true
	switch a.kind {
	case actionTouch, actionTelefrag:
		reactions := game.Reactions(e)
		can = reactions.ToTouch && !reactions.Disabled
	case actionBump:
		reactions := game.Reactions(e)
		phase := game.Mover(e).Phase
		isLocked := reactions.KeysNeeded&^game.PlayerInfo().Items != 0
		can = reactions.ToTouch && !reactions.Disabled && phase != sim.Leaving && phase != sim.Away && !isLocked
	case actionShoot:
		can = e.TakeDamage && (e.Solid != sim.SolidNot || w.Mod() == nil)
	case actionApproach:
		mover := game.Mover(e)
		can = mover.Phase == sim.Home && !w.At(mover.TriggerField).Gone
	}
	if !can {
		return nil
	}
	return e
}

// zone returns the origins at which the player is in contact with the action's entity.
func (a *action) zone(w *sim.World, e *sim.Entity) geom.Box {
	const near = 8
	switch a.kind {
	case actionTouch, actionTelefrag:
		return nav.TouchZone(e)
	case actionApproach:
		return nav.TouchZone(w.At(w.Inspect().Mover(e).TriggerField))
	case actionVisit:
		return nav.ExpandByPlayer(e.Bounds().Grown(geom.Vec{near, near, near}))
	}
	return nav.ExpandByPlayer(e.AbsBox())
}

// isReady reports whether it is time for the action: its entity is in the expected box or,
// for a telefrag, the destination is about to be in the victim.
func (a *action) isReady(w *sim.World, expected geom.Box) bool {
	const near, lead = 8, 0.2 // map units, and seconds
	e := a.target(w)
	if e == nil || a.kind != actionTelefrag {
		return a.kind == actionApproach || e != nil && e.Bounds().Centre().Sub(expected.Centre()).Len() < near
	}
	victim := w.Resolve(a.victim)
	destination := destinationOf(w, e)
	return victim != nil && destination != nil &&
		victim.Bounds().Inset(near).Contains(destination.Origin.Add(destination.Velocity.Mul(lead)))
}

// destinationOf returns the entity to which a teleporter leads, or nil.
func destinationOf(w *sim.World, teleporter *sim.Entity) *sim.Entity {
	target, _ := w.Inspect().Targets(teleporter)
	return w.FirstByName(target.Text)
}

// isDone reports whether the action is done after a tick that has had some events.
func (a *action) isDone(w *sim.World, events []record.Event) bool {
	game := w.Inspect()
	e := w.Resolve(a.handle)
	if slices.ContainsFunc(events, func(event record.Event) bool {
		return event.ID == record.EntityRef(a.entity.ID) && a.isDoneBy(event.Event)
	}) {
		// A door that stays locked has only shown its message.
		return a.kind != actionBump || e == nil || game.Reactions(e).KeysNeeded == 0 || game.Mover(e).Phase != sim.Home
	}
	if e != nil && a.kind == actionApproach {
		return game.Mover(e).Phase != sim.Home && a.zone(w, e).Contains(w.Player().Origin)
	}
	// An item that the player refuses, or a trigger whose effects come later, makes no event.
	if e == nil || e.TouchByBrushes || !a.zone(w, e).Contains(w.Player().Origin) {
		return false
	}
	needsFacing := game.Reactions(e).Facing.Vec2().LenSqr() != 0
	return a.kind == actionVisit || a.kind == actionTouch && (!needsFacing || e.NextThink > 0)
}

// isDoneBy reports whether a kind of event about the action's entity shows that the action is done.
func (a *action) isDoneBy(kind record.EventKind) bool {
	if a.kind == actionShoot {
		return kind == record.EventKill || kind == record.EventDeath ||
			kind == record.EventDamage && a.entity.Role == classes.SecretDoor || kind == record.EventMove && a.isLearnt
	}
	return kind == record.EventTouch || kind == record.EventPickup || learn.EndsLevel(kind)
}

// hasAnswered reports whether a mod's entity shows by its state alone that the action is done. It was possible in the
// world before.
func (a *action) hasAnswered(w, before *sim.World) bool {
	e, was := w.Resolve(a.handle), before.Resolve(a.handle)
	switch {
	case w.Mod() == nil || was == nil:
		return false
	case a.kind == actionShoot:
		return was.TakeDamage && !was.IsMonster() && (e == nil || !e.TakeDamage)
	}
	return a.kind == actionBump && e != nil && a.zone(w, e).Contains(w.Player().Origin) &&
		w.Testbed().Fingerprint(e) != before.Testbed().Fingerprint(was) && a.target(w) == nil
}
