package classes

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/level"
)

// Unlimited is the value of Behaviour.MaxFires for an entity that can fire any number of times.
const Unlimited = math.MaxInt32

// Behaviour is what activates an entity and what the entity then does, as far as its own keys tell. A door's
// group can change a door's behaviour.
type Behaviour struct {
	Role Role
	// Original tells that the entity behaves as in Quake, and can do nothing but what these fields state.
	Original bool

	PlayerAction PlayerAction
	// AnswersUse tells that a use does something.
	AnswersUse bool
	// WaitsForUse tells that the entity does nothing until it is used.
	WaitsForUse bool

	// Fires tells that the entity calls SUB_UseTargets, so that its targets, delay and message work.
	Fires bool
	// Relays tells that a use makes the entity fire, once it has been used UsesNeeded times.
	Relays     bool
	UsesNeeded int
	// MaxFires is how many times the entity can fire.
	MaxFires int
	// CallDepth is how many frames the entity adds to QuakeC's call stack, if it fires before it counts as busy.
	CallDepth int

	// Persists tells that the entity still exists after loading, so that it can be used, killed or moved to.
	Persists bool
}

// BehaviourOf works out an entity's behaviour. An entity of unknown behaviour is assumed to fire and to respond
// to a use.
func (mc *MapClasses) BehaviourOf(e *level.Entity) Behaviour {
	class := mc.classes[e.Class()]
	if b, known := sourceBehaviour(e); known && GoesBySource(mc.Game, e.Class()) {
		return b
	}
	hacked := slices.ContainsFunc(e.Pairs, func(p level.Pair) bool { return mc.TypeOf(class, p.Key) == Function })
	if class == nil || class.Role == Unknown || hacked && class.Role != Compiled {
		b := OpenBehaviour(UnknownAction)
		b.AnswersUse = hacked || class == nil || mc.mayAnswerUse(class)
		return b
	}
	b := Behaviour{Role: class.Role, Original: class.Original, UsesNeeded: 1, MaxFires: Unlimited, Persists: true}
	b.fillByRole(e)
	if !b.Original && b.Role != Compiled {
		b.AnswersUse = mc.mayAnswerUse(class)
		b.Persists = b.Persists || e.Value("targetname") != ""
		if !b.Fires && mc.mayFire(class) {
			b.Fires = true
			b.Relays = true
			b.PlayerAction = cmp.Or(b.PlayerAction, UnknownAction)
		}
	}
	return b
}

// mayAnswerUse reports whether a mod's class may do anything when it is fired.
func (mc *MapClasses) mayAnswerUse(class *Class) bool {
	return mc.Code == nil || class.Name == level.ExternalClass || mc.Code.AnswersUse(class.Name)
}

// mayFire reports whether a mod's version of a class may fire, although Quake's does not.
func (mc *MapClasses) mayFire(class *Class) bool {
	// A marker's or a prop's target may be read by another class's code.
	isSelfContained := slices.Contains([]Role{Plat, Wall, Light, Shooter, Transient, Static}, class.Role)
	return mc.Code == nil || !isSelfContained || mc.Code.Fires(class.Name)
}

// WithScriptObject returns the behaviour of an entity that also has a script object, which may do anything.
func (b Behaviour) WithScriptObject() Behaviour {
	b.PlayerAction = cmp.Or(b.PlayerAction, UnknownAction)
	b.AnswersUse = true
	b.Original = false
	b.WaitsForUse = false
	b.Fires = true
	b.MaxFires = Unlimited
	return b
}

// The frames that a relay and a trigger add to QuakeC's call stack while they fire.
const (
	relayCalls   = 1
	triggerCalls = 3
)

// fillByRole sets the fields that follow from an entity's role and its keys.
func (b *Behaviour) fillByRole(e *level.Entity) {
	_, named := e.Lookup("targetname")
	class := e.Class()
	flags := e.SpawnFlags()
	shootable := e.Number("health") != 0
	stays := e.Number("wait") < 0
	once := false
	switch b.Role {
	case Door:
		b.setRelay()
		once = (stays || KeyOf(e) != "") && flags&DoorToggle == 0
		b.PlayerAction = pick(shootable, Shoots, NoAction)
	case SecretDoor:
		b.setRelay()
		once = stays || flags&SecretOpenOnce != 0
		b.CallDepth = relayCalls
		b.PlayerAction = pick(!named || flags&SecretAlwaysShoot != 0, Shoots, NoAction)
	case Button:
		b.setRelay()
		once = stays
		b.PlayerAction = pick(shootable, Shoots, Presses)
	case Trigger:
		b.setRelay()
		once = stays || class != "trigger_multiple"
		b.CallDepth = triggerCalls
		b.PlayerAction = pick(shootable, Shoots, pick(flags&TriggerNoTouch == 0, Touches, NoAction))
	case Relay:
		b.setRelay()
		b.CallDepth = relayCalls
	case Counter:
		b.setRelay()
		count := cmp.Or(e.Number("count"), 2)
		once = true
		b.UsesNeeded = int(min(max(math.Ceil(count), 1), Unlimited))
		if b.Original && (count < 0 || count != math.Trunc(count)) {
			// The count never reaches exactly 0.
			once = false
			b.MaxFires = 0
		}
	case Teleporter:
		b.setRelay()
		b.PlayerAction = pick(named, NoAction, Enters)
	case Tripwire:
		b.Fires = true
		once = true
		b.PlayerAction = Touches
	case Item:
		b.Fires = true
		once = true
		b.PlayerAction = PicksUp
	case Monster, OldOne:
		if !DefOf(class).Monster.IsZombie || flags&ZombieCrucified == 0 {
			b.Fires = true
			once = true
			b.PlayerAction = Kills
			b.AnswersUse = b.Role == Monster
		}
	case Boss:
		// The boss has to rise before lightning can kill it.
		b.setRelay()
		once = true
	case Plat, Train:
		b.AnswersUse = true
		b.WaitsForUse = named
	case Wall:
		b.AnswersUse = true
	case Lightning, Effect:
		b.AnswersUse = true
		b.WaitsForUse = true
	case Shooter:
		b.AnswersUse = true
		b.WaitsForUse = class == "trap_spikeshooter"
	case Light:
		switched := IsSwitched(e)
		b.AnswersUse = switched
		b.WaitsForUse = switched && flags&StartOff != 0
		b.Persists = named || class != "light"
	case Transient, Static, Compiled:
		b.Persists = false
	}
	if once {
		b.MaxFires = 1
	}
	b.WaitsForUse = b.WaitsForUse || b.Relays && b.PlayerAction == NoAction
}

// setRelay marks an entity that fires when it is used.
func (b *Behaviour) setRelay() {
	b.AnswersUse = true
	b.Fires = true
	b.Relays = true
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// OpenBehaviour returns the behaviour of a thing that nothing is known to hold back: it answers every use, and fires
// its targets each time.
func OpenBehaviour(action PlayerAction) Behaviour {
	return Behaviour{
		PlayerAction: action,
		AnswersUse:   true,
		Fires:        true,
		Relays:       true,
		UsesNeeded:   1,
		MaxFires:     Unlimited,
		Persists:     true,
	}
}
