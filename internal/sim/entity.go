package sim

import (
	"mappipe/internal/geom"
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
	Gone      bool
	Pusher    bool // it moves by its velocity, on its own clock
	Trigger   bool // a body touches it by being in its box
	Body      bool // it touches triggers
	Ref       Ref

	Origin   geom.Vec // of a brush entity, its offset from where it was drawn
	DrawnAt  geom.Vec // the origin that the map gave it
	Box      geom.Box // about the origin
	Velocity geom.Vec
	Angles   geom.Vec // pitch, yaw and roll in degrees

	// Source is the map's entity in whose name this one acts, and nil for the player.
	Source *level.Entity
	// Helper marks what the game made as it ran. It has no events of its own.
	Helper bool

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

	Think  Action
	Use    Reaction // other is the sender
	Touch  Reaction
	Pain   Reaction // other is the attacker; it has not been killed
	Die    Reaction // without one it cannot be killed
	Arrive Action   // at Goal

	Direction        geom.Vec
	HomeAt, AwayAt   geom.Vec // a mover's origin at its two ends
	Corner           geom.Vec // between the two moves of a secret door
	Goal             geom.Vec // of the move under way
	Phase            Phase
	Vulnerable       bool
	Finished         bool    // the player has left by an exit
	Inert            bool    // the game has no behaviour for its class
	Dark             bool    // a light that is switched off
	Items            uint32  // that the player holds, or a door needs
	FullHealth       float64 // to which a shootable thing heals
	RestUntil        float64 // before which it ignores touches
	Owner, Activator Ref
	// Field is the trigger by which the player works it, if it has one.
	Field Ref
	// Group lists a master door's members, itself first. It is set once and never changed.
	Group []Ref

	nesting int     // how many uses of it are under way
	goneAt  float64 // on the level's clock
}

// Bounds returns the entity's box where it is now.
func (e *Entity) Bounds() geom.Box { return e.Box.Moved(e.Origin) }

// IsPlayer reports whether the entity is the player.
func (e *Entity) IsPlayer() bool { return e.Ref == Player }

// Has reports whether any of these spawnflags is set.
func (e *Entity) Has(flags uint32) bool { return e.Flags&flags != 0 }

// String names the entity in a message.
func (e *Entity) String() string {
	if e.Source == nil {
		return "the player"
	}
	return e.Source.String()
}
