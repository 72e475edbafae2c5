package quake

import (
	"iter"
	"slices"

	"mappipe/internal/sim"
)

// World is a running level as the game sees it: the engine's world, and all the state that the game owns.
type World struct {
	*sim.World
	Client client

	// Activator gets the credit for what is being fired. It is never cleared.
	Activator      sim.Ref
	Secrets, Kills int // how many there have been so far
	TotalSecrets   int // how many secrets have spawned
	NextSkill      int // the skill on which the next level would be played
	// Fragment tells that the map is only some entities, with nothing to stand on.
	Fragment bool
	// SightEntity is the monster that last noticed the player, and SightEntityTime is when it did.
	SightEntity     sim.Ref
	SightEntityTime float64

	pages  []*page // the entities, in the engine's slots
	styles lightStyles
	// warned holds the subjects of warnings that are given once. It changes only as the level starts.
	warned map[string]bool
	uses   useLog
	stack  callStack

	extensions []Extension
	// freshExtensions holds the extensions as they are before a level starts.
	freshExtensions []Extension
	overrides       SideTable[overrides]
	keysEverSet     int
	pendingRemovals []sim.Handle // see [World.RemoveLater]
}

// client is the player as the game sees it: the engine's fields, and then the game's. Times are on the level's clock.
type client struct {
	*sim.Client
	JumpHeld bool // the jump key has not been let go since the last jump
	InWater  bool // the player was in any liquid in the last frame

	Weapon int // the index in weaponDefs of the weapon that the attack key fires

	FallSpeed                float64
	AirFinished, DrownDamage float64
	NextDrown, NextBurn      float64
	AttackFinished           float64
	Armor, ArmorType         float64
	Ammo, PowerupFinished    [4]float64
}

// page is a stretch of the array of entities, which so grows without moving any entity.
type page [pageLength]Entity

const pageLength = 16

// rebind turns a shallow copy of a world into a world of its own, on a copy of the engine's.
func (w *World) rebind(engine *sim.World) {
	w.World = engine
	w.Client.Client = &engine.Client
	w.pages = slices.Clone(w.pages)
	for i, p := range w.pages {
		p = (*page)(slices.Clone(p[:]))
		w.pages[i] = p
		for k := range p {
			if p[k].Entity != nil {
				p[k].Entity = engine.At(sim.Ref(i*pageLength + k))
			}
		}
	}
	w.styles = w.styles.clone()
	w.uses.stack = nil
	w.extensions = cloneExtensions(w.extensions)
	w.overrides = w.overrides.Clone(func(o *overrides) { o.keys = slices.Clone(o.keys) })
	w.pendingRemovals = slices.Clone(w.pendingRemovals)
}

// adopt blanks the game's fields in the slot of an entity that the engine has just made.
func (w *World) adopt(engineEntity *sim.Entity) *Entity {
	for len(w.pages)*pageLength <= int(engineEntity.Ref) {
		w.pages = append(w.pages, new(page))
	}
	e := w.At(engineEntity.Ref)
	*e = Entity{Entity: engineEntity}
	return e
}

// At returns the entity in a slot, even if it is gone.
func (w *World) At(ref sim.Ref) *Entity {
	return &w.pages[uint32(ref)/pageLength][uint32(ref)%pageLength]
}

// Wrap returns the game's view of one of the engine's entities, or nil for nil.
func (w *World) Wrap(engineEntity *sim.Entity) *Entity {
	if engineEntity == nil {
		return nil
	}
	return w.At(engineEntity.Ref)
}

// WrapAll is [World.Wrap] for a sequence of entities.
func (w *World) WrapAll(entities iter.Seq[*sim.Entity]) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for e := range entities {
			if !yield(w.At(e.Ref)) {
				return
			}
		}
	}
}

// SetThink makes think the entity's one pending action, due after some seconds. With a nil action it only marks
// the time.
func (w *World) SetThink(e *Entity, after float64, think Action) {
	e.Think = think
	w.ScheduleThink(e.Entity, after)
}

// IsFirstWarningOf reports whether this is the first time that it is asked about a subject. It is for use while
// the level starts.
func (w *World) IsFirstWarningOf(subject string) bool {
	isFirst := !w.warned[subject]
	w.warned[subject] = true
	return isFirst
}
