package mod

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file derives events from the changes that a program makes to entities. Each is noted where it happens, and
// holds only if the entity differs at the end of the tick or command from how it was at the start.

// change is how an entity was before the program first changed it in this tick, and the notes of what it may have done.
type change struct {
	entity                sim.Handle
	health                float64
	wasMoving, wasVisible bool
	isNew, isTaken        bool
	// These are indices of notes, or noNote.
	spawn, damage, kill, motion, looks int
}

// changes holds the changes of one tick or command.
type changes struct {
	list []change
	// bySlot has an index into the list for each slot. It counts only if the change there is of the same entity.
	bySlot []int
}

// changeOf returns an entity's change, which it adds if there is none. The result is valid until the next call.
func (g *Game) changeOf(e *sim.Entity) *change {
	c := &g.journal.changes
	for len(c.bySlot) <= int(e.Ref) {
		c.bySlot = append(c.bySlot, 0)
	}
	if i := c.bySlot[e.Ref]; i >= len(c.list) || c.list[i].entity != e.Handle() {
		c.bySlot[e.Ref] = len(c.list)
		c.list = append(c.list, change{
			entity: e.Handle(), health: e.Health, wasMoving: isMoving(e.MoveType, e.Velocity), wasVisible: g.isVisible(e),
			spawn: noNote, damage: noNote, kill: noNote, motion: noNote, looks: noNote,
		})
	}
	return &c.list[c.bySlot[e.Ref]]
}

// isWatched reports whether an entity's changes may be events.
func (g *Game) isWatched(e *sim.Entity) bool {
	return !g.journal.isQuiet && !e.Gone && e.Ref != sim.Worldspawn
}

func isMoving(moveType sim.MoveType, velocity geom.Vec) bool {
	return moveType == sim.MovePush && velocity != geom.Vec{}
}

func (g *Game) isVisible(e *sim.Entity) bool {
	return g.own(e, progs.FieldModelIndex).Float() != 0 && g.ownText(e, progs.FieldModel) != ""
}

// setHealth sets an entity's health. Damage and death are the causes of what the function that deals them does next.
func (g *Game) setHealth(e *sim.Entity, health float64) {
	if g.isWatched(e) && !e.Helper {
		c := g.changeOf(e)
		damage, kill := record.EventDamage, record.EventKill
		if e.SpawnedAt != nil {
			damage = record.EventWound
			kill = record.EventDeath
		}
		if health < c.health && c.damage == noNote {
			c.damage = g.addChange(damage, e.Source)
			g.journal.eventAt(c.damage).By = sim.WhoOf(g.attacker())
		}
		if health <= 0 && c.health > 0 && c.kill == noNote {
			c.kill = g.addChange(kill, e.Source)
			g.journal.eventAt(c.kill).By = sim.WhoOf(g.attacker())
		}
	}
	e.Health = health
}

// setMotion sets an entity's move type and velocity. A pusher's stop is the cause of what it does on arriving.
func (g *Game) setMotion(e *sim.Entity, moveType sim.MoveType, velocity geom.Vec) {
	moves := isMoving(moveType, velocity)
	if moves != isMoving(e.MoveType, e.Velocity) && g.isWatched(e) && e.SpawnedAt == nil {
		switch c := g.changeOf(e); {
		case c.motion != noNote:
		case moves:
			c.motion = g.addNote(record.EventMove, e.Source, unproved)
		default:
			c.motion = g.addChange(record.EventStop, e.Source)
		}
	}
	e.Velocity = velocity
	if moveType != e.MoveType {
		g.w.SetKind(e, moveType, e.Solid)
	} else {
		g.w.Wake(e)
	}
}

// setLooks sets an entity's model or modelindex.
func (g *Game) setLooks(e *sim.Entity, field int, value quakec.Word) {
	if value == g.own(e, field) {
		return
	}
	if g.isWatched(e) && !e.IsPlayer() {
		if c := g.changeOf(e); c.looks == noNote && !c.isNew {
			c.looks = g.addNote(record.EventHide, e.Source, unproved)
		}
	}
	g.setOwn(e, field, value)
	if field == progs.FieldModelIndex {
		e.SetModel(g.shapeAt(int(value.Int())).brushes)
	}
	e.Helper = e.Helper && !g.isVisible(e)
}

// setName sets an entity's classname or targetname. Events and commands know what the game has spawned by those two.
func (g *Game) setName(e *sim.Entity, field int, value quakec.Word) {
	g.setOwn(e, field, value)
	if e.SpawnedAt == nil {
		return
	}
	if g.journal.isQuiet || !g.changeOf(e).isNew {
		// Clones share the Source.
		e.Source = &level.Entity{ID: e.Source.ID}
	}
	e.ClassName = progs.Plain(cut(g.ownText(e, progs.FieldClassName)))
	e.Source.Pairs = []level.Pair{{Key: "classname", Value: e.ClassName}}
	if name := g.ownText(e, progs.FieldTargetName); name != "" {
		e.Source.Set("targetname", progs.Plain(cut(name)))
	}
}

// setEnemy sets an entity's enemy. A living monster wakes when it gets one.
func (g *Game) setEnemy(e *sim.Entity, enemy quakec.Word) {
	if enemy == handleOf(g.w.Player()) && g.overlooksPlayer(e) {
		if e.Ref == g.thinker {
			enemy = 0
		}
	} else if isMonster(e) && enemy != 0 && g.own(e, progs.FieldEnemy) == 0 && e.Health > 0 && g.isWatched(e) {
		g.emit(record.EventWake, g.actor(e)).By = sim.WhoOf(g.actor(g.entityOrWorld(enemy)))
	}
	g.setOwn(e, progs.FieldEnemy, enemy)
}

// setTakeDamage sets an entity's takedamage, of which the engine keeps whether it is 0.
func (g *Game) setTakeDamage(e *sim.Entity, value quakec.Word) {
	g.setOwn(e, progs.FieldTakeDamage, value)
	e.TakeDamage = value.Float() != 0
}

func (g *Game) noteSpawn(e *sim.Entity, maker *level.Entity) {
	if g.isWatched(e) {
		c := g.changeOf(e)
		c.isNew = true
		c.spawn = g.addNote(record.EventSpawn, e.Source, unproved)
		g.journal.eventAt(c.spawn).By = sim.WhoOf(maker)
	}
}

// noteRemoval notes that an entity is about to be freed. For what the game has spawned, that is an event only if it
// could be seen.
func (g *Game) noteRemoval(e *sim.Entity) {
	switch {
	case !g.isWatched(e), e.Helper:
	case e.SpawnedAt == nil:
		g.emit(record.EventRemove, e.Source)
	case g.changeOf(e).wasVisible:
		g.emit(record.EventDespawn, e.Source)
	}
}

// noteTeleport notes that an entity is about to be put somewhere, if it is a living creature that is taken away. The
// program puts creatures a little aside for many other reasons.
func (g *Game) noteTeleport(e *sim.Entity, to geom.Vec) {
	const leastDistance = 48
	isCreature := e.Flags&(sim.FlagClient|sim.FlagMonster) != 0 && e.Health > 0 && e.Solid != sim.SolidNot
	if isCreature && g.isWatched(e) && to.Sub(e.Origin).Len() >= leastDistance && !g.changeOf(e).isNew {
		event := g.emit(record.EventTeleport, g.actor(e))
		event.By = sim.WhoOf(g.actor(g.self()))
		event.Origin = sim.RoundVec(to)
	}
}

// pickup is a touch of an item by the player, which may turn out to be a pickup.
type pickup struct {
	item  sim.Handle
	note  int
	items quakec.Word // the player's, before the touch
}

func (g *Game) beginPickup(e, other *sim.Entity) pickup {
	if !other.IsPlayer() || !e.IsItem() {
		return pickup{note: noNote}
	}
	return pickup{e.Handle(), g.addCause(record.EventPickup, e.Source, unproved), g.own(other, progs.FieldItems)}
}

// endPickup proves a pickup if the item can no longer be touched, or if it stays and the player holds something new.
func (g *Game) endPickup(p pickup) {
	if p.note == noNote {
		return
	}
	item := g.w.Resolve(p.item)
	if item == nil || item.Solid != sim.SolidTrigger || g.own(g.w.Player(), progs.FieldItems) != p.items {
		g.journal.prove(p.note)
		if item != nil {
			g.changeOf(item).isTaken = true
		}
	}
}

// beginArrival returns the note for a monster that touches the trigger toward which it walks, or else noNote.
func (g *Game) beginArrival(corner, monster *sim.Entity) int {
	if !monster.IsMonster() || monster.GoalEntity != corner.Ref || corner.Solid != sim.SolidTrigger {
		return noNote
	}
	arrival := g.addNote(record.EventArrive, g.actor(monster), unproved)
	g.journal.eventAt(arrival).Corner = corner.Who()
	return arrival
}

// proveChanges proves the notes of the entities that are still there, and differ from how they were.
func (g *Game) proveChanges() {
	j := &g.journal
	for _, c := range j.changes.list {
		e := g.w.Resolve(c.entity)
		if e == nil {
			continue
		}
		if c.isNew {
			j.prove(c.spawn).Origin = sim.RoundVec(e.Origin)
		}
		if e.Health < c.health {
			j.prove(c.damage).Amount = sim.Round(c.health - e.Health)
		}
		if e.Health <= 0 {
			j.prove(c.kill)
		}
		switch moves := isMoving(e.MoveType, e.Velocity); {
		case moves && !c.wasMoving:
			j.prove(c.motion).To = destinationOf(e)
		case !moves && c.wasMoving:
			j.prove(c.motion).Origin = sim.RoundVec(e.Origin)
		}
		switch isVisible := g.isVisible(e); {
		case isVisible && !c.wasVisible:
			j.prove(c.looks).Event = record.EventShow
		case !isVisible && c.wasVisible && !c.isTaken:
			j.prove(c.looks)
		}
	}
	j.changes.list = j.changes.list[:0]
}

// destinationOf returns where a pusher will be when it next thinks. Its clock is in single precision, so a place near
// a whole number is taken for that number.
func destinationOf(e *sim.Entity) *geom.Vec {
	const snapDistance = 0.05
	to := e.Origin.Add(e.Velocity.Mul(max(float64(e.NextThink)-float64(e.LocalTime), 0)))
	for k, x := range to {
		if math.Abs(x-math.Round(x)) < snapDistance {
			to[k] = math.Round(x)
		}
	}
	return sim.RoundVec(to)
}
