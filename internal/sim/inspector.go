package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Inspector is what the solver and the exporter may ask a [Game] about the state that it owns. To the solver each
// answer is a hint, which a replay checks, so a game that cannot tell returns the zero value.
type Inspector interface {
	// PlayerInfo describes the player now.
	PlayerInfo() PlayerInfo
	// Weapons lists the weapons that the player can shoot now, the weakest first.
	Weapons() []Weapon
	// LiquidDamage returns the damage that a liquid does in a second at a water level, and for how many seconds
	// the player is still protected from it.
	LiquidDamage(liquid level.Contents, waterLevel int) (damage, protectedFor float64)

	// Mover describes how an entity moves.
	Mover(e *Entity) MoverInfo
	// Reactions describes what an entity reacts to.
	Reactions(e *Entity) Reactions
	// Targets returns the names that an entity fires and removes.
	Targets(e *Entity) (target, killTarget Name)
	// Changes describes how an entity has come to differ from its keys in the map, apart from its place.
	Changes(e *Entity) Changes

	// Isolate cuts an entity off from some of its effects, so that it can be tried by itself in a clone.
	Isolate(e *Entity, how Isolation)
	// DropScripts makes a clone forget its script and its connections.
	DropScripts()
}

// Inspect returns the game's [Inspector], or that of the world's [Adviser].
func (w *World) Inspect() Inspector {
	if w.adviser == nil {
		return w.game
	}
	if w.inspector == nil {
		w.inspector = w.adviser.InspectorFor(w, w.game)
	}
	return w.inspector
}

// PlayerInfo is what a game knows of the player. Times are on the level's clock.
type PlayerInfo struct {
	// JumpSpeed is what a jump adds to the player's upward speed.
	JumpSpeed float64
	// JumpHeld tells that the jump key has to be let go before the next jump.
	JumpHeld bool
	// BreathTime is how many seconds a full breath lasts, and AirFinished when the present one runs out.
	BreathTime, AirFinished float64
	// AttackFinished is when the next shot can be fired.
	AttackFinished float64
	// Armor is the points of armour, and ArmorType the share of any damage that it absorbs.
	Armor, ArmorType float64
	// Items has a bit for each thing that the player holds, as in [Reactions.KeysNeeded].
	Items uint32
	// Weapon is the [Weapon.Number] of the weapon that the player holds.
	Weapon float64
	// HasMissiles tells that the player has ammunition for a launcher, with or without the launcher.
	HasMissiles bool
}

// Weapon describes one of the player's weapons.
type Weapon struct {
	// Class is the classname of its item. The weapon that the player starts with has none.
	Class string
	// A mod's weapon is instead picked by an Impulse, and known by the Number in the player's field weapon.
	Impulse uint8
	Number  float64
	// Damage is about what one hit does.
	Damage float64
	// Range is how far a shot can be aimed, and BlastRange how far from an explosion the player may be hurt.
	Range, BlastRange float64
	// Speed is the speed of its missile, or 0 if it hits at once. Lift is a grenade's speed across the line of aim.
	Speed, Lift float64
	// MuzzleForward and MuzzleUp say how far the muzzle is ahead of the player's origin, and above it.
	MuzzleForward, MuzzleUp float64
}

// Muzzle returns where a shot in a direction starts.
func (weapon *Weapon) Muzzle(origin, direction geom.Vec) geom.Vec {
	return origin.Add(direction.Vec2().Mul(weapon.MuzzleForward).Vec3(weapon.MuzzleUp))
}

// Phase is where a mover is between its two ends.
type Phase uint8

// A mover starts at Home: closed, unpressed or down. Its other end is Away.
const (
	Home Phase = iota
	Leaving
	Away
	Returning
)

// MoverInfo describes a door, button, plat or train.
type MoverInfo struct {
	// Pos1 and Pos2 are its origins at Home and Away. They are equal if it has no two ends.
	Pos1, Pos2 geom.Vec
	// FinalDest is where the move ends that it is making, if it is Moving.
	FinalDest geom.Vec
	Moving    bool
	Phase     Phase
	// StaysAway tells that it does not come back by itself.
	StaysAway bool
	// TriggerField is the trigger by which the player works it, or Worldspawn.
	TriggerField Ref
}

// Reactions describes what an entity reacts to.
type Reactions struct {
	ToTouch, ToUse bool
	// Disabled tells that it has been switched off for now.
	Disabled bool
	// KeysNeeded has the bits of [PlayerInfo.Items] without which it stays locked.
	KeysNeeded uint32
	// Facing is the direction in which a trigger needs the player to face, or a shooter shoots, or zero.
	Facing geom.Vec
	// IsLeavingCloset marks a monster that is on its way to a teleporter. See [World.WayOutOfCloset].
	IsLeavingCloset bool
	// Destination is where a mod's teleporter now puts the player, or zero.
	Destination geom.Vec
	// DebounceUntil is the time before which it ignores touches.
	DebounceUntil float64
	// UsesLeft is how many more uses a counter waits for.
	UsesLeft float64
	// Damage is what a projectile does to whatever it hits.
	Damage float64
}

// Changes describes how an entity has come to differ from its keys in the map.
type Changes struct {
	// Keys lists the keys that have been set. The caller must not change the list.
	Keys []level.Pair
	// Turned tells that its angles have been set.
	Turned bool
	// IsSwitchedLight marks a light that can be switched, and LightOff tells that it is off.
	IsSwitchedLight, LightOff bool
	// IsAbsent marks an entity that a mod keeps, though it is dead, picked up, or hidden until it is triggered.
	IsAbsent bool
}

// Isolation is a set of the ways in which [Inspector.Isolate] cuts an entity off.
type Isolation uint8

// The ways to isolate an entity.
const (
	// NoKillTarget keeps it from removing other entities.
	NoKillTarget Isolation = 1 << iota
	// NoTarget makes it forget its target.
	NoTarget
	// NeverFire keeps it from using its targets, though it still knows them. A teleporter so keeps its destination.
	NeverFire
	// Enable switches it on.
	Enable
	// Repeat makes a push that works once work every time.
	Repeat
)
