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
	firstOrdinary
)

// Label is a key that names entities. An empty one still counts as set.
type Label struct {
	Text string
	Set  bool
}

// Action is a callback that concerns one entity.
type Action func(w *World, self *Entity)

// Reaction is a callback to what another entity did.
type Reaction func(w *World, self, other *Entity)

// Motion is how the engine moves an entity.
type Motion uint8

// The motions. Those from Walker on are bodies, which pushers push.
const (
	Still   Motion = iota
	Pusher         // by its velocity, through everything, on its own clock
	Beam           // by its velocity, until it hits something
	Missile        // likewise, and finds monsters larger than they are
	Bouncer        // it falls, and bounces until it has come to rest
	Walker         // as the player's keys and gravity have it
	Stepper        // by the steps that it takes; off the ground it falls
	Floater        // by the steps that it takes, in the air or under water
	Tossed         // it falls until it lands
)

// Solid is how an entity meets others.
type Solid uint8

// The kinds of solid.
const (
	NotSolid Solid = iota
	Trigger        // a body touches it by being in its box
	Pickup         // a trigger that reaches farther sideways, and that only the player touches
	Block          // its box is in the way
	Brushes        // its brushes are in the way
)

// Heed is whom a trigger may react to. It is not told of the touches of others.
type Heed uint8

// The heeds.
const (
	Creatures Heed = iota // bodies, and whatever has health
	OnlyPlayer
	Anything // other triggers too, in a forced re-touch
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
	NextThink float32
	Clock     float32
	Ref       Ref
	Ground    Ref // what it stands on, if it is OnGround
	OnGround  bool
	Gone      bool
	Motion    Motion
	Solid     Solid
	// These say how the index of entities knows it.
	linked, stray bool
	layer         layer
	lease         uint32

	// After spawning, Origin and Box change only through [World.Put].
	Origin   geom.Vec // of a brush entity, its offset from where it was drawn
	Box      geom.Box // about the origin
	Velocity geom.Vec
	Angles   geom.Vec // pitch, yaw and roll in degrees
	DrawnAt  geom.Vec // the origin that the map gave it

	// Source is the map's entity in whose name this one acts, and nil for the player.
	Source *level.Entity
	// Helper marks what the game made as it ran. It has no events of its own.
	Helper bool
	// Spent marks a corpse, or an item that has been taken. It keeps its name, but
	// is no longer there.
	Spent bool
	// Heeds is whom it may react to, if it is a trigger.
	Heeds   Heed
	Monster bool
	// SpawnedAt is the line of a script that has made it, or nil. Its Source is then in no map.
	SpawnedAt *diag.Pos
	// Hidden makes it neither solid nor touched, and Disabled keeps a trigger from being touched.
	Hidden, Disabled bool
	// Shaped marks a trigger that is touched by its brushes, and not by its box.
	Shaped bool
	// Puppet marks what a script can move.
	Puppet bool
	Swims  bool // a floater that stays in liquid

	// From the keys.
	Class                    string
	Name, Target, KillTarget Label
	Message, NextMap         string
	Flags                    uint32
	Delay, Wait, Speed       float64
	Lip, Height              float64
	Width, Length            float64
	Damage, Health, Count    float64
	Sounds, WorldType        float64
	TurnSpeed, FirstThink    float64
	Direction                geom.Vec // the key "mangle", or else made from the angles

	// Kind is the game's, for what it knows of the class. What it points to never changes.
	Kind any

	Think   Action
	Use     Reaction // other is the sender
	Touch   Reaction
	Blocked Reaction // other is the body in a pusher's way
	Pain    Reaction // other is the attacker; it has not been killed
	Die     Reaction // without one it cannot be killed
	Arrive  Action   // at Goal

	HomeAt, AwayAt   geom.Vec // a mover's origin at its two ends
	Corner           geom.Vec // between the two moves of a secret door
	Goal             geom.Vec // of the move under way
	Phase            Phase
	Moving           bool // to Goal
	Vulnerable       bool
	Dark             bool    // a light that is switched off
	Swapped          bool    // a wall that shows its other textures
	Awake            bool    // a monster that has noticed somebody
	Stride           uint8   // a monster's place in its cycle of steps
	Style            int32   // of a light that can be switched, from 1
	Items            uint32  // that the player holds, or a door needs
	Heading          float64 // the yaw along which a monster means to walk
	FullHealth       float64 // to which a shootable thing heals
	RestUntil        float64 // before which it ignores touches
	Owner, Activator Ref
	// Seeks is what a monster walks toward.
	Seeks Ref
	// Chain is the next in the latest list that the game has made with it.
	Chain Ref
	// Field is the trigger by which the player works it, if it has one.
	Field Ref
	// Group lists a master door's members, itself first. It is set once and never changed.
	Group []Ref
	// OpenedIn is the [World.Turn] in which a master door's whole group was sent open, if it still is.
	OpenedIn int

	model   *model
	room    geom.Box // its box in the index
	nesting int      // how many uses of it are under way
	goneAt  float64  // on the level's clock
	serial  uint32   // counts the entities as they are made
	isGoing bool
	freeIn  int // the calm in which it was last found not to be stuck
}

// Bounds returns the entity's box where it is now.
func (e *Entity) Bounds() geom.Box { return e.Box.Moved(e.Origin) }

// IsPlayer reports whether the entity is the player.
func (e *Entity) IsPlayer() bool { return e.Ref == Player }

// IsBody reports whether the entity can be pushed.
func (e *Entity) IsBody() bool { return e.Motion >= Walker }

// Has reports whether any of these spawnflags is set.
func (e *Entity) Has(flags uint32) bool { return e.Flags&flags != 0 }

func (e *Entity) isShot() bool    { return e.Motion >= Beam && e.Motion <= Bouncer }
func (e *Entity) isTrigger() bool { return e.Solid == Trigger || e.Solid == Pickup }

// String names the entity in a message.
func (e *Entity) String() string {
	if e.Source == nil {
		return "the player"
	}
	return e.Source.String()
}
