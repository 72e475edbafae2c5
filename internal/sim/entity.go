package sim

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// Ref is an entity's slot in the array.
type Ref int32

// The slots with a fixed use.
const (
	// Worldspawn is also the zero Ref, which stands for nobody.
	Worldspawn Ref = iota
	Player
	firstGeneralSlot
)

// Name is the value of a key that names entities. An empty value still counts as set.
type Name struct {
	Text string
	Set  bool
}

// MoveType is how the engine moves an entity.
type MoveType uint8

// The move types have the numbers of QuakeC's MOVETYPE constants.
const (
	MoveNone       MoveType = 0
	MoveWalk       MoveType = 3  // by the player's UserCmd and by gravity
	MoveStep       MoveType = 4  // by the steps that it takes; off the ground it falls, unless it flies or swims
	MoveFly        MoveType = 5  // by its velocity, until it hits something
	MoveToss       MoveType = 6  // it falls until it lands
	MovePush       MoveType = 7  // by its velocity, through everything, on its own clock
	MoveNoClip     MoveType = 8  // by its velocity, through everything
	MoveFlyMissile MoveType = 9  // as MoveFly, but it finds monsters larger than they are
	MoveBounce     MoveType = 10 // it falls, and bounces until it has come to rest
	MoveGib        MoveType = 11 // the 2021 re-release's name for MoveToss
)

// These sets have a bit for each move type.
const (
	bodyMoveTypes       uint16 = 1<<MoveWalk | 1<<MoveStep | 1<<MoveToss
	projectileMoveTypes uint16 = 1<<MoveFly | 1<<MoveFlyMissile | 1<<MoveBounce
)

// Solid is how an entity meets others.
type Solid uint8

// The kinds of solid have the numbers of QuakeC's SOLID constants. SolidBBox and SolidBSP block movement.
const (
	SolidNot     Solid = 0
	SolidTrigger Solid = 1 // a body touches it by being in its box
	SolidBBox    Solid = 2 // its box blocks movement
	// SolidSlideBox is the SolidBBox of players and monsters in QuakeC.
	SolidSlideBox Solid = 3
	SolidBSP      Solid = 4 // its brush model blocks movement
)

// Flags is a set of an entity's flags.
type Flags uint32

// The flags have the values of QuakeC's FL constants.
const (
	FlagFly      Flags = 1 // a monster that steps through the air
	FlagSwim     Flags = 2 // a monster that steps through liquid, and stays in it
	FlagClient   Flags = 8
	FlagMonster  Flags = 32
	FlagGodMode  Flags = 64
	FlagNoTarget Flags = 128
	FlagItem     Flags = 256 // it reaches farther sideways; in the built-in game only the player touches it
	FlagOnGround Flags = 512
	// FlagPartialGround marks a monster on poor footing, which may take any step until it is off that.
	FlagPartialGround Flags = 1024
	// FlagWaterJump has the player carried by [Client.WaterJumpVelocity], with no gravity and no control.
	FlagWaterJump Flags = 2048
)

// TouchFilter says whom a trigger may react to. The engine does not tell the game of other touches, which keeps a
// heap of triggers cheap.
type TouchFilter uint8

// The touch filters, of which the first is the default.
const (
	TouchCreatures TouchFilter = iota // bodies, and whatever has health
	TouchPlayer
	TouchAnything // other triggers too, in a forced re-touch
)

// Entity holds the fields that Quake's engine reads, under the names that they have in QuakeC, and what the tools
// need in order to tell entities apart. All other fields belong to the [Game]. Distances are in map units and times
// in seconds.
type Entity struct {
	// NextThink is when the entity is due to think, or not above 0 for never. A pusher counts it on its own
	// LocalTime. Anything else thinks in the tick that would pass the due time, and sees that time as [World.Now],
	// so chains of delays do not drift. Single precision decides ties between ticks as the real game does.
	// It is set by [World.ScheduleThink], or directly with [World.Wake], and may be cleared directly.
	NextThink float32
	// LocalTime is a pusher's own clock, QuakeC's ltime.
	LocalTime float32
	Flags     Flags
	MoveType  MoveType
	Solid     Solid
	// Gone marks an entity that has been removed.
	Gone       bool
	TakeDamage bool

	// Others find the entity by its Origin and Box as they were at its last [World.Link].
	Origin   geom.Vec // of a brush entity, the offset from where it was drawn
	Box      geom.Box // QuakeC's mins and maxs, about the origin
	Velocity geom.Vec
	Angles   geom.Vec // pitch, yaw and roll in degrees
	// AVelocity turns an entity that is tossed, flies or has MoveNoClip, in degrees a second.
	AVelocity geom.Vec
	// Gravity scales the level's gravity for this entity, unless it is 0.
	Gravity float32

	Ref          Ref
	GroundEntity Ref // what it stands on, if it has FlagOnGround
	Owner        Ref // see [World.passesThrough]
	GoalEntity   Ref // what a monster walks toward

	ClassName string
	// TargetName changes only through [World.Rename].
	TargetName Name
	Health     float64
	IdealYaw   float64 // the yaw along which a monster means to walk
	YawSpeed   float64 // how many degrees a monster turns in one step
	SpawnFlags uint32

	// The remaining fields are not in Quake.

	// Helper marks an entity that the game has made as it ran, such as a timer. Its events are in its owner's name.
	Helper bool
	// Spent marks a corpse, or an item that has been taken. It keeps its name, but is no longer there.
	Spent bool
	// Hidden makes the entity neither solid nor touched, whatever its Solid is.
	Hidden bool
	// TouchByBrushes marks a trigger that is touched by its brushes, and not by its box.
	TouchByBrushes bool
	// Source is the map's entity in whose name this entity acts, and nil for the player.
	Source *level.Entity
	// SpawnedAt is the line of the script, or of the map's entity, that has spawned the entity, or nil. Its Source is
	// then in no map.
	SpawnedAt *diag.Pos
	// MapOrigin is the origin that the map gave the entity.
	MapOrigin   geom.Vec
	TouchFilter TouchFilter

	// These fields are the entity's state in the spatial index.
	linked, unindexed bool
	wasLinked         bool
	linkedAs          Solid    // its Solid when it was last linked
	absBox            geom.Box // its AbsBox then
	layer             layer
	indexVersion      uint32
	indexBox          geom.Box

	liquidTests  uint8 // how many there have been since it last moved
	model        *Model
	goneAt       float64 // on the level's clock
	serial       uint32  // counts the entities as they are made
	unstuckEpoch int     // the [World.epoch] in which the entity was last found not to be stuck
}

// Bounds returns the entity's box where it is now.
func (e *Entity) Bounds() geom.Box { return e.Box.Moved(e.Origin) }

// IsPlayer reports whether the entity is the player.
func (e *Entity) IsPlayer() bool { return e.Ref == Player }

// IsMonster reports whether the entity has FlagMonster.
func (e *Entity) IsMonster() bool { return e.Flags&FlagMonster != 0 }

// IsBody reports whether pushers push the entity.
func (e *Entity) IsBody() bool { return bodyMoveTypes>>e.MoveType&1 != 0 }

// IsFloating reports whether the entity is a monster that flies or swims.
func (e *Entity) IsFloating() bool { return e.MoveType == MoveStep && e.fliesOrSwims() }

func (e *Entity) fliesOrSwims() bool { return e.Flags&(FlagFly|FlagSwim) != 0 }

// IsSolidBox reports whether the entity's box is in the way.
func (e *Entity) IsSolidBox() bool { return e.Solid == SolidBBox || e.Solid == SolidSlideBox }

// IsItem reports whether the entity is an item that can be picked up.
func (e *Entity) IsItem() bool { return e.Solid == SolidTrigger && e.Flags&FlagItem != 0 }

// OnGround reports whether the entity has FlagOnGround.
func (e *Entity) OnGround() bool { return e.Flags&FlagOnGround != 0 }

// IsWaterJumping reports whether the entity has FlagWaterJump.
func (e *Entity) IsWaterJumping() bool { return e.Flags&FlagWaterJump != 0 }

// HasSpawnFlag reports whether any of these spawnflags is set.
func (e *Entity) HasSpawnFlag(flags uint32) bool { return e.SpawnFlags&flags != 0 }

// standOn puts the entity on the ground.
func (e *Entity) standOn(ground *Entity) {
	e.Flags |= FlagOnGround
	e.GroundEntity = ground.Ref
}

func (e *Entity) isProjectile() bool { return projectileMoveTypes>>e.MoveType&1 != 0 }
func (e *Entity) isTrigger() bool    { return e.Solid == SolidTrigger }

// String names the entity in a message.
func (e *Entity) String() string {
	if e.Source == nil {
		return "the player"
	}
	return e.Source.String()
}
