// Package learn finds out what the entities of a mod's level do, by trying them in copies. A running level goes in.
// Out come its [Lessons]: where solids move, what triggers do to the player, and what each use, touch and shot changes.
// From then on the level's [sim.Inspector] answers by trials too.
//
// The package knows no class and no field of a mod's. All that it finds is a hint, which the solver checks by playing.
// A level must not be used on two goroutines at once.
package learn

import (
	"context"
	"maps"
	"slices"

	"mappipe/internal/sim"
)

// Lessons is what has been learnt of a level. An entity is known by its slot in the level as it starts.
type Lessons struct {
	ctx   context.Context
	start *sim.World
	// stage is the copy from which the trials set out.
	stage *sim.World
	// isRestless marks the entities that change with nobody doing anything.
	isRestless []bool

	entities map[sim.Ref]*Entity
	// fields has the doors and lifts that a trigger of their own sets going, and idleFields the other such triggers.
	fields     map[sim.Ref]fieldMover
	idleFields []sim.Ref
	gains      []gain
	locks      []sim.Ref

	body    body
	touches map[touchKey]touchResult
	// refusers holds the keys, with no belongings, of the touches that have been refused to some player.
	refusers map[touchKey]bool
	facings  map[sim.Handle]facing
	weapons  map[uint32][]sim.Weapon // by the player's items
}

// Entity is what has been learnt of one entity.
type Entity struct {
	// Deed is how the player sets it off, at the start or later.
	Deed Deed
	// IsChangedByDeed tells that the deed moves, removes or changes the entity itself.
	IsChangedByDeed bool
	Effects
	// Keys lists the entities that give the player something without which it does not work.
	Keys []sim.Ref
	// Solid and Trigger are nil unless it is ever in the player's way, or ever moves or hurts the player.
	Solid   *Solid
	Trigger *Trigger

	// lockedResponse is the hash of how a lock answers a player who lacks its keys.
	lockedResponse uint64
}

// Deed is something that the player can do to an entity.
type Deed uint8

// The deeds.
const (
	NoDeed Deed = iota
	Touch
	Bump // touch something solid
	Shoot
)

// Effects is what follows if an entity is used, or has its deed done to it.
type Effects struct {
	// Changed lists the other entities that are moved, removed or changed.
	Changed []sim.Ref
	// EndsLevel tells that the level ends in this entity's name, and LeadsToEnd that it ends at all.
	EndsLevel, LeadsToEnd bool
	// MovesPlayer tells that the player ends up elsewhere, and ChangesGravity that the player's weight changes.
	MovesPlayer, ChangesGravity bool
}

// Study tries everything in a level whose game is a [sim.Testbed], until the context ends.
func Study(ctx context.Context, w *sim.World) *Lessons {
	l := &Lessons{
		ctx:      ctx,
		start:    w,
		entities: map[sim.Ref]*Entity{},
		fields:   map[sim.Ref]fieldMover{},
		touches:  map[touchKey]touchResult{},
		refusers: map[touchKey]bool{},
		facings:  map[sim.Handle]facing{},
		weapons:  map[uint32][]sim.Weapon{},
	}
	l.setStage()
	l.body = measureBody(l.stage)
	for e := range l.stage.After(sim.Player) {
		l.examine(l.stage, e)
	}
	l.tryFields(l.stage, slices.Clone(l.idleFields))
	for e := range l.stage.After(sim.Player) {
		if l.isMapEntity(e) && l.stage.Inspect().Reactions(e).ToUse && !isLivingMonster(e) {
			l.tryUses(e.Ref)
		}
	}
	l.findKeys()
	w.SetAdviser(l)
	return l
}

// Of returns what has been learnt of an entity, which may be nothing. The caller must not change it.
func (l *Lessons) Of(ref sim.Ref) *Entity {
	if known := l.entities[ref]; known != nil {
		return known
	}
	return &Entity{}
}

// Refs lists the entities of which anything has been learnt, in slot order.
func (l *Lessons) Refs() []sim.Ref { return slices.Sorted(maps.Keys(l.entities)) }

// entity returns an entity's entry, which it adds if there is none.
func (l *Lessons) entity(ref sim.Ref) *Entity {
	if l.entities[ref] == nil {
		l.entities[ref] = &Entity{}
	}
	return l.entities[ref]
}

// isMapEntity reports whether an entity of any copy is one of the map's that is there at the start.
func (l *Lessons) isMapEntity(e *sim.Entity) bool {
	return e.SpawnedAt == nil && e.Ref > sim.Player && l.start.Resolve(e.Handle()) != nil
}

func isLivingMonster(e *sim.Entity) bool { return e.IsMonster() && e.TakeDamage && e.Health > 0 }

// cleared returns a copy of a level in which monsters stand still and are in nobody's way.
func cleared(w *sim.World) *sim.World {
	w = w.Clone()
	w.SetAdviser(nil)
	w.KeepGoing = true
	w.BringPlayerBack()
	w.Client.Cmd = sim.UserCmd{}
	for e := range w.After(sim.Player) {
		if isLivingMonster(e) {
			e.NextThink = 0
			w.SetKind(e, sim.MoveNone, sim.SolidNot)
		}
	}
	return w
}

// setStage watches what the level does by itself, and makes the copy in which that no longer distracts.
func (l *Lessons) setStage() {
	l.stage = cleared(l.start)
	l.isRestless = make([]bool, l.stage.Slots())
	for e := range l.stage.After(sim.Player) {
		if l.isMapEntity(e) {
			l.noteSolid(l.stage, e)
		} else if e.Helper && e.Solid == sim.SolidTrigger && l.stage.Inspect().Reactions(e).ToTouch {
			l.idleFields = append(l.idleFields, e.Ref)
		}
	}
	idle := l.newTrial(l.stage)
	idle.isIdle = true
	idle.watch()
	for _, ref := range idle.Changed {
		l.isRestless[ref] = true
		if e := l.stage.At(ref); e.MoveType == sim.MovePush && idle.moved[ref] != nil {
			e.NextThink = 0
		}
	}
	// The clone shares all its rows, so their fingerprints are worked out only once.
	l.stage = l.stage.Clone()
	for e := range l.stage.After(sim.Player) {
		l.stage.Testbed().Fingerprint(e)
	}
}

// examine learns what an entity is in some copy of the level, as far as that is news.
func (l *Lessons) examine(w *sim.World, e *sim.Entity) {
	if !l.isMapEntity(e) || l.ctx.Err() != nil {
		return
	}
	l.noteSolid(w, e)
	if e.Solid == sim.SolidTrigger && !e.IsItem() && w.Inspect().Reactions(e).ToTouch {
		l.noteTrigger(w, e)
	}
	if deed := deedFor(w, e); deed != NoDeed && l.Of(e.Ref).Deed == NoDeed {
		l.tryDeed(w, e, deed)
	}
}

// deedFor returns what the player could do to an entity now.
func deedFor(w *sim.World, e *sim.Entity) Deed {
	switch {
	case e.TakeDamage:
		return Shoot
	case e.IsMonster(), !w.Inspect().Reactions(e).ToTouch, e.Solid == sim.SolidNot:
		return NoDeed
	case e.Solid == sim.SolidTrigger:
		return Touch
	}
	return Bump
}

// tryDeed does a deed to an entity in a copy of a level, and records the effects if it is not refused.
func (l *Lessons) tryDeed(w *sim.World, e *sim.Entity, deed Deed) {
	t := l.newTrial(w)
	if !t.do(deed, t.w.At(e.Ref)) {
		return
	}
	l.entity(e.Ref).Deed = deed
	t.watch()
	l.entity(e.Ref).IsChangedByDeed = t.isChanged[e.Ref] || l.isRestless[e.Ref]
	l.record(e.Ref, t)
}

// tryUses uses an entity again and again, for as long as that takes some solid to new places.
func (l *Lessons) tryUses(ref sim.Ref) {
	const maxUses = 12
	for w, uses := l.stage, 0; uses < maxUses && l.ctx.Err() == nil; uses++ {
		e := w.Resolve(l.stage.At(ref).Handle())
		if e == nil {
			return
		}
		t := l.newTrial(w)
		_ = t.w.UseOne(ref) // an error stays in the world
		t.watch()
		l.record(ref, t)
		// The first move may be known from another trial, and the way back not.
		if !t.hasNews && (uses > 0 || len(t.moved) == 0) || t.w.Err() != nil || t.LeadsToEnd {
			return
		}
		w = t.w
	}
}

// record adds the effects of a trial to those of the entity that has been tried.
func (l *Lessons) record(ref sim.Ref, t *trial) {
	known := l.entity(ref)
	for _, changed := range t.Changed {
		if changed != ref && !slices.Contains(known.Changed, changed) {
			known.Changed = append(known.Changed, changed)
		}
	}
	known.LeadsToEnd = known.LeadsToEnd || t.LeadsToEnd
	known.MovesPlayer = known.MovesPlayer || t.MovesPlayer
	known.ChangesGravity = known.ChangesGravity || t.ChangesGravity
	if t.LeadsToEnd {
		ender := ref
		if t.ender != sim.Worldspawn {
			ender = t.ender
		}
		l.entity(ender).EndsLevel = true
		// A player who has left the level holds nothing that is a key, and may be refused by every lock.
		return
	}
	l.noteGain(ref, t.w)
}

// TrySpawned does its deed to an entity that the game has spawned, in a copy of some state of the level. A lock that
// the entity is the key to counts as changed.
func (l *Lessons) TrySpawned(w *sim.World, e *sim.Entity) (Deed, Effects) {
	before := cleared(w)
	t := l.newTrial(before)
	deed := deedFor(t.w, t.w.At(e.Ref))
	if deed == NoDeed || !t.do(deed, t.w.At(e.Ref)) {
		return NoDeed, Effects{}
	}
	t.watch()
	if len(t.Changed) > 0 {
		// The level may be in the middle of something.
		idle := l.newTrial(before)
		idle.watch()
		t.Changed = slices.DeleteFunc(t.Changed, func(ref sim.Ref) bool { return idle.isChanged[ref] })
	}
	for _, lock := range l.locks {
		handle := l.start.At(lock).Handle()
		if before.Resolve(handle) != nil && respond(before, lock, t.w) != respond(before, lock) {
			t.Changed = append(t.Changed, lock)
		}
	}
	return deed, t.Effects
}
