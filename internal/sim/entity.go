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

// Name is a key that names entities. An empty one still counts as set.
type Name struct {
	Text string
	Set  bool
}

// Action is a callback that concerns one entity.
type Action func(w *World, self *Entity)

// Reaction is a callback to what another entity did.
type Reaction func(w *World, self, other *Entity)

// MoveType is how the engine moves an entity.
type MoveType uint8

// The motions. Those from Walker on are bodies, which pushers push.
const (
	MoveNone       MoveType = iota
	MovePush                // by its velocity, through everything, on its own clock
	MoveFly                 // by its velocity, until it hits something
	MoveFlyMissile          // likewise, and finds monsters larger than they are
	MoveBounce              // it falls, and bounces until it has come to rest
	MoveWalk                // as the player's keys and gravity have it
	MoveStep                // by the steps that it takes; off the ground it falls
	MoveFloat               // by the steps that it takes, in the air or under water
	MoveToss                // it falls until it lands
)

// Solid is how an entity meets others.
type Solid uint8

// The kinds of solid.
const (
	SolidNot     Solid = iota
	SolidTrigger       // a body touches it by being in its box
	SolidItem          // a trigger that reaches farther sideways, and that only the player touches
	SolidBBox          // its box is in the way
	SolidBSP           // its brushes are in the way
)

// TouchFilter is whom a trigger may react to. It is not told of the touches of others.
type TouchFilter uint8

// The heeds.
const (
	TouchCreatures TouchFilter = iota // bodies, and whatever has health
	TouchPlayer
	TouchAnything // other triggers too, in a forced re-touch
)

// Phase is where a mover is between its two ends.
type Phase uint8

// The phases. Home is where it starts out: closed, unpressed or down.
const (
	Home Phase = iota
	Leaving
	Away
	Returning
)

// Entity has the fields of every class, each of which uses a few. Distances are
// in map units and times in seconds.
type Entity struct {
	// NextThink is when Think is due, or not above 0 for never. A pusher counts
	// it on its own Clock. Anything else thinks in the tick that would pass the
	// due time and sees that as [World.Now], so chains of delays do not drift.
	// Single precision decides ties between ticks as the real game does.
	NextThink    float32
	LocalTime    float32
	Ref          Ref
	GroundEntity Ref // what it stands on, if it is OnGround
	OnGround     bool
	Gone         bool
	MoveType     MoveType
	Solid        Solid
	// These say how the index of entities knows it.
	linked, unindexed bool
	layer             layer
	indexVersion      uint32

	// After spawning, Origin and Box change only through [World.Put].
	Origin    geom.Vec // of a brush entity, its offset from where it was drawn
	Box       geom.Box // about the origin
	Velocity  geom.Vec
	Angles    geom.Vec // pitch, yaw and roll in degrees
	MapOrigin geom.Vec // the origin that the map gave it

	// Source is the map's entity in whose name this one acts, and nil for the player.
	Source *level.Entity
	// Helper marks what the game made as it ran. It has no events of its own.
	Helper bool
	// Spent marks a corpse, or an item that has been taken. It keeps its name, but
	// is no longer there.
	Spent bool
	// TouchFilter is whom it may react to, if it is a trigger.
	TouchFilter TouchFilter
	Monster     bool
	// SpawnedAt is the line of a script that has made it, or nil. Its Source is then in no map.
	SpawnedAt *diag.Pos
	// Hidden makes it neither solid nor touched, and Disabled keeps a trigger from being touched.
	Hidden, Disabled bool
	// TouchByBrushes marks a trigger that is touched by its brushes, and not by its box.
	TouchByBrushes bool
	// ScriptMovable marks what a script can move.
	ScriptMovable bool
	Swims         bool // a floater that stays in liquid

	// From the keys.
	ClassName                      string
	TargetName, Target, KillTarget Name
	Message, NextMap               string
	SpawnFlags                     uint32
	Delay, Wait, Speed             float64
	Lip, Height                    float64
	Width, Length                  float64
	Damage, Health, Count          float64
	Sounds, WorldType              float64
	YawSpeed, FirstThink           float64
	MoveDir                        geom.Vec // the key "mangle", or else made from the angles

	// Kind is the game's, for what it knows of the class. What it points to never changes.
	Kind any

	Think    Action
	Use      Reaction // other is the sender
	Touch    Reaction
	Blocked  Reaction // other is the body in a pusher's way
	Pain     Reaction // other is the attacker; it has not been killed
	Die      Reaction // without one it cannot be killed
	OnArrive Action   // at Goal

	Pos1, Pos2       geom.Vec // a mover's origin at its two ends
	PosBetween       geom.Vec // between the two moves of a secret door
	FinalDest        geom.Vec // of the move under way
	Phase            Phase
	Moving           bool // to Goal
	TakeDamage       bool
	LightOff         bool    // a light that is switched off
	AltTextures      bool    // a wall that shows its other textures
	Awake            bool    // a monster that has noticed somebody
	WalkFrame        uint8   // a monster's place in its cycle of steps
	LightStyle       int32   // of a light that can be switched, from 1
	Items            uint32  // that the player holds, or a door needs
	IdealYaw         float64 // the yaw along which a monster means to walk
	MaxHealth        float64 // to which a shootable thing heals
	DebounceUntil    float64 // before which it ignores touches
	Owner, Activator Ref
	// GoalEntity is what a monster walks toward.
	GoalEntity Ref
	// Chain is the next in the latest list that the game has made with it.
	Chain Ref
	// TriggerField is the trigger by which the player works it, if it has one.
	TriggerField Ref
	// Group lists a master door's members, itself first. It is set once and never changed.
	Group []Ref
	// OpenedIn is the [World.Turn] in which a master door's whole group was sent open, if it still is.
	OpenedIn int

	model        *model
	indexBox     geom.Box // its box in the index
	nesting      int      // how many uses of it are under way
	goneAt       float64  // on the level's clock
	serial       uint32   // counts the entities as they are made
	beingRemoved bool
	unstuckEpoch int // the calm in which it was last found not to be stuck
}

// Bounds returns the entity's box where it is now.
func (e *Entity) Bounds() geom.Box { return e.Box.Moved(e.Origin) }

// IsPlayer reports whether the entity is the player.
func (e *Entity) IsPlayer() bool { return e.Ref == Player }

// IsBody reports whether the entity can be pushed.
func (e *Entity) IsBody() bool { return e.MoveType >= MoveWalk }

// HasSpawnFlag reports whether any of these spawnflags is set.
func (e *Entity) HasSpawnFlag(flags uint32) bool { return e.SpawnFlags&flags != 0 }

func (e *Entity) isProjectile() bool { return e.MoveType >= MoveFly && e.MoveType <= MoveBounce }
func (e *Entity) isTrigger() bool    { return e.Solid == SolidTrigger || e.Solid == SolidItem }

// String names the entity in a message.
func (e *Entity) String() string {
	if e.Source == nil {
		return "the player"
	}
	return e.Source.String()
}
