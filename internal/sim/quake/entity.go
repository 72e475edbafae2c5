package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// Action is a callback that concerns one entity.
type Action func(w *World, self *Entity)

// Reaction is a callback to what another entity did.
type Reaction func(w *World, self, other *Entity)

// Entity is an entity as the game sees it: the engine's fields, and then the fields of every class, each of which
// uses a few. Distances are in map units and times in seconds.
type Entity struct {
	*sim.Entity

	// Def is the row of the entity's class, and for a backpack the row of its monster. It is nil for the player,
	// other helpers, and a class that is not Quake's.
	Def *classes.Def

	// These come from the keys of the same names.
	Target, KillTarget sim.Name
	Message            string
	Delay, Wait, Speed float64
	Lip, Height, Count float64
	Sounds, WorldType  float64

	NextMap       string   // the key "map"
	Width, Length float64  // the keys "t_width" and "t_length"
	Damage        float64  // the key "dmg"
	FirstThink    float64  // the key "nextthink"
	MoveDir       geom.Vec // the key "mangle", or else made from the angles

	Think    Action
	Use      Reaction // other is the sender
	Touch    Reaction
	Blocked  Reaction // other is the body in a pusher's way
	Pain     Reaction // other is the attacker; the entity has not been killed
	Die      Reaction // an entity without this callback cannot be killed
	OnArrive Action   // called at FinalDest

	// Extra is what an extension knows of the entity's class, or nil. What it points to never changes. The keys of
	// an entity that has it ignore case.
	Extra any

	Pos1, Pos2 geom.Vec // a mover's origin at its two ends, Home and Away
	PosBetween geom.Vec // a secret door's origin between its two moves
	FinalDest  geom.Vec // where the move under way ends
	Phase      sim.Phase
	Moving     bool // on the way to FinalDest

	Disabled      bool  // a trigger that cannot be touched for now
	ScriptMovable bool  // a wall or a point that a script can move
	LightOff      bool  // a light that is switched off
	AltTextures   bool  // a wall that shows its alternate textures
	Awake         bool  // a monster that has noticed somebody
	WalkFrame     uint8 // a monster's place in its cycle of steps

	LightStyle    int32   // the style of a light that can be switched, from 1
	Items         uint32  // the items that the player holds, or that a door needs
	MaxHealth     float64 // the health to which a shootable mover or trigger is reset
	DebounceUntil float64 // the time before which the entity ignores touches, or a zombie remembers a hit
	FlinchUntil   float64 // the time before which a zombie is not floored by light hits
	Activator     sim.Ref
	// Chain is the next entity in the latest list that radiusDamage has made.
	Chain sim.Ref
	// TriggerField is the trigger by which the player works a door or a plat, if it has one.
	TriggerField sim.Ref
	// Group lists a master door's members, itself first. It is set once and never changed.
	Group []sim.Ref
	// OpenedIn is the [sim.World.TurnCount] at which a master door's whole group was sent open, if it still is open.
	OpenedIn int

	useDepth     int32 // how many uses of the entity are under way
	beingRemoved bool
}

func (e *Entity) isTouchable() bool {
	return e.IsTouchable() && (!e.Disabled || e.Solid != sim.SolidTrigger)
}

// readFields fills in the game's fields from an entity's keys.
func readFields(w *World, e *Entity) {
	for key, value := range w.Keys(e.Entity) {
		switch key {
		case "mangle":
			e.MoveDir = sim.ParseVector(value)
		case "target":
			e.Target = sim.Name{Text: sim.ParseString(value), Set: true}
		case "killtarget":
			e.KillTarget = sim.Name{Text: sim.ParseString(value), Set: true}
		case "message":
			e.Message = sim.ParseString(value)
		case "map":
			e.NextMap = sim.ParseString(value)
		default:
			if field := e.floatField(key); field != nil {
				*field = sim.ParseFloat(value)
			}
		}
	}
}

func (e *Entity) floatField(key string) *float64 {
	switch key {
	case "delay":
		return &e.Delay
	case "wait":
		return &e.Wait
	case "speed":
		return &e.Speed
	case "lip":
		return &e.Lip
	case "height":
		return &e.Height
	case "t_width":
		return &e.Width
	case "t_length":
		return &e.Length
	case "dmg":
		return &e.Damage
	case "count":
		return &e.Count
	case "sounds":
		return &e.Sounds
	case "worldtype":
		return &e.WorldType
	case "nextthink":
		return &e.FirstThink
	}
	return nil
}

// DoNothing is the spawn function of a class that only stays where it is, and any other action with no effect.
func DoNothing(*World, *Entity) {}
