package classes

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/level"
)

// Endless is a number of times without limit.
const Endless = math.MaxInt32

// Behaviour is what sets an entity off and what it then does, as far as its
// own keys tell. A door's group can change that.
type Behaviour struct {
	Role Role
	// Original tells that nothing but what is stated here can happen.
	Original bool

	// Deed is what the player can do to set it off with no link's help: "touches it".
	// It is empty if there is nothing.
	Deed string
	// Answer is what it does when it is used: "opens". It is empty if that does nothing.
	Answer string
	// Waits tells that it does nothing until it is used.
	Waits bool

	// Fires tells that it applies the firing rule, so that its targets, delay and message work.
	Fires bool
	// Passes tells that a use makes it fire, from the Needs'th use on.
	Passes bool
	Needs  int
	// Times is how often it can fire.
	Times int
	// Calls is how deep it takes the game's stack, if it fires before it counts as busy.
	Calls int

	// Lasts tells that it is still there after loading, to be used, killed or gone to.
	Lasts bool
}

// BehaviourOf works out an entity's behaviour. Where that is unknown, it can fire and be fired.
func (r *Rulebook) BehaviourOf(e *level.Entity) Behaviour {
	class := r.classes[e.Class()]
	if b, known := sourceBehaviour(e); known && (r.Game == level.Source || r.Game == level.Quake && IsSourceOnly(e.Class())) {
		return b
	}
	hacked := slices.ContainsFunc(e.Pairs, func(p level.Pair) bool { return r.quakeKeys[p.Key] == Function })
	if class == nil || class.Role == Unknown || hacked && class.Role != Compiled {
		return Behaviour{Deed: mayDo, Answer: mayAnswer, Fires: true, Passes: true, Needs: 1, Times: Endless, Lasts: true}
	}
	b := Behaviour{Role: class.Role, Original: class.Original, Needs: 1, Times: Endless, Lasts: true}
	b.fill(e)
	if !b.Original && b.Role != Compiled {
		b.Answer, b.Lasts = cmp.Or(b.Answer, mayAnswer), b.Lasts || e.Value("targetname") != ""
		if !b.Fires {
			b.Fires, b.Passes, b.Deed = true, true, cmp.Or(b.Deed, mayDo)
		}
	}
	return b
}

// WithObject returns the behaviour of an entity that has a script's object too, which may do anything.
func (b Behaviour) WithObject() Behaviour {
	b.Deed, b.Answer = cmp.Or(b.Deed, mayDo), cmp.Or(b.Answer, mayAnswer)
	b.Original = false
	b.Waits = false
	b.Fires = true
	b.Times = Endless
	return b
}

const (
	shot      = "shoots it"
	touched   = "touches it"
	pressed   = "presses it"
	mayDo     = "may set it off"
	mayAnswer = "may answer"
)

// The calls that a relay and a trigger take while they fire.
const (
	relayCalls   = 1
	triggerCalls = 3
)

func (b *Behaviour) fill(e *level.Entity) {
	_, named := e.Lookup("targetname")
	class, flags, shootable, stays := e.Class(), e.SpawnFlags(), e.Number("health") != 0, e.Number("wait") < 0
	once := false
	switch b.Role {
	case Door:
		b.passOn("opens")
		once = (stays || KeyOf(e) != "") && flags&DoorToggles == 0
		b.Deed = pick(shootable, shot, "")
	case SecretDoor:
		b.passOn("opens")
		once = stays || flags&SecretStaysOpen != 0
		b.Calls = relayCalls
		b.Deed = pick(!named || flags&SecretShootable != 0, shot, "")
	case Button:
		b.passOn("is pressed")
		once, b.Deed = stays, pick(shootable, shot, pressed)
	case Trigger:
		b.passOn("fires")
		once = stays || class != "trigger_multiple"
		b.Calls = triggerCalls
		b.Deed = pick(shootable, shot, pick(flags&TriggerNoTouch == 0, touched, ""))
	case Relay:
		b.passOn("fires")
		b.Calls = relayCalls
	case Counter:
		b.passOn("counts")
		count := cmp.Or(e.Number("count"), 2)
		once = true
		b.Needs = int(min(max(math.Ceil(count), 1), Endless))
		if b.Original && (count < 0 || count != math.Trunc(count)) {
			// It never comes to just 0.
			once = false
			b.Times = 0
		}
	case Teleporter:
		b.passOn("works for a moment")
		b.Deed = pick(named, "", "enters it")
	case Tripwire:
		b.Fires = true
		once = true
		b.Deed = touched
	case Item:
		b.Fires = true
		once = true
		b.Deed = "picks it up"
	case Monster, OldOne:
		if class != "monster_zombie" || flags&ZombieCrucified == 0 {
			b.Fires, once, b.Deed, b.Answer = true, true, "kills it", pick(b.Role == Monster, "wakes", "")
		}
	case Boss:
		// He has to rise before lightning can kill him.
		b.passOn("rises")
		once = true
	case Plat:
		b.Answer = "comes down"
		b.Waits = named
	case Train:
		b.Answer = "sets off"
		b.Waits = named
	case Wall:
		b.Answer = "swaps its textures"
	case Lightning:
		b.Answer = "strikes"
		b.Waits = true
	case Shooter:
		b.Answer = "shoots"
		b.Waits = class == "trap_spikeshooter"
	case Light:
		switched := IsSwitched(e)
		b.Answer = pick(switched, "is switched", "")
		b.Waits = switched && flags&StartOff != 0
		b.Lasts = named || class != "light"
	case Effect:
		b.Answer = pick(class == "func_sound", "plays its sound", "shows its message")
		b.Waits = true
	case Transient, Static, Compiled:
		b.Lasts = false
	}
	if once {
		b.Times = 1
	}
	b.Waits = b.Waits || b.Passes && b.Deed == ""
}

func (b *Behaviour) passOn(answer string) { b.Answer, b.Fires, b.Passes = answer, true, true }

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// KeyOf returns the class of the key that a door needs, or "".
func KeyOf(door *level.Entity) string {
	return pick(door.SpawnFlags()&DoorGoldKey != 0, GoldKey, pick(door.SpawnFlags()&DoorSilverKey != 0, SilverKey, ""))
}

// KeyName returns the plain name of a key's class.
func KeyName(class string) string { return pick(class == GoldKey, "gold key", "silver key") }
