package sim

import "mappipe/internal/format/record"

// Game gives entities their behaviour, as QuakeC does for Quake's engine. It owns all state that the engine does
// not read, such as where a door opens to, and keeps an entity's share of that by the entity's [Ref].
//
// A Game that has not been cloned belongs to no world, and only Clone is called on it. [Start] runs a clone, so
// one Game can start any number of levels.
//
// A game may also implement [IO], [Script] and [Mod].
type Game interface {
	// Clone returns a copy of the game that belongs to w: a new world, or a copy of the game's own.
	Clone(w *World) Game

	Callbacks
	Commands
	Inspector
}

// Callbacks are the entry points by which the engine runs a [Game].
type Callbacks interface {
	// Load is called before any entity spawns. The world's geometry is there by then.
	Load()
	// Spawn readies an entity, or removes it. The engine has read the keys of its own fields, and given the entity
	// its brush model. The slot may have been another entity's.
	Spawn(e *Entity)
	// Connect puts the player into the level.
	Connect(player *Entity)

	// StartFrame is called before the entities have their turns.
	StartFrame()
	// PlayerPreThink and PlayerPostThink are called round the player's physics in each frame. Only a [Mod] gets them
	// for a player with MoveNone.
	PlayerPreThink(player *Entity)
	PlayerPostThink(player *Entity)
	// Think is called when an entity's NextThink has come.
	Think(e *Entity)
	// Touch is called when an entity that is solid or a trigger meets another.
	Touch(e, other *Entity)
	// Blocked is called when a pusher cannot move for a body in its way.
	Blocked(pusher, body *Entity)
	// RunQueued runs what the game has put off. It is called after a command and after a tick's frame, and then
	// with tickEnded once that tick counts as over.
	RunQueued(tickEnded bool)

	// Backtrace says what the game has just been doing, as the end of an error message, or is empty.
	Backtrace() string
}

// Commands are what a play file can do to a [Game], in the player's name and between two ticks.
type Commands interface {
	// Fire uses every entity of a targetname.
	Fire(name string)
	// Use uses one entity, as a firing of its name would.
	Use(e *Entity)
	// TouchByPlayer makes an entity react as if the player had touched it, or had entered its trigger field.
	TouchByPlayer(e *Entity)
	// Damage hurts an entity, if it can be hurt.
	Damage(victim *Entity, amount float64)
	// Shoot fires a weapon if that is ready, or says that there is no such weapon. See [Weapon.Class].
	Shoot(class string, yaw, pitch float64) error
	// Give hands the player an item, or says why it cannot.
	Give(class string) error
	// PlayerPlaced tells the game that the player has been put somewhere, at rest.
	PlayerPlaced()
	// State adds the game's own fields of an entity to its state event.
	State(e *Entity, event *record.Event)
}

// IO is implemented by a [Game] whose entities have Source's inputs and outputs.
type IO interface {
	// FindTargets lists the entities that a target stands for, in a connection that the player fires.
	FindTargets(target string) []Ref
	// Input sends an input to entities.
	Input(refs []Ref, name, value string)
	// Output makes entities fire one of their outputs.
	Output(refs []Ref, name, value string)
}

// Script is implemented by a [Game] that can run a level's script.
type Script interface {
	// ScriptHasWork reports whether a thread may yet run if nobody does anything.
	ScriptHasWork() bool
	// ScriptSteps returns how many instructions have run.
	ScriptSteps() int64
	// ScriptThreads lists the names of the threads that have not ended.
	ScriptThreads() []string
}

// Script returns the game's script host. For a game with none it is a host with nothing to do.
func (w *World) Script() Script {
	if script, ok := w.game.(Script); ok {
		return script
	}
	return noScript{}
}

type noScript struct{}

func (noScript) ScriptHasWork() bool     { return false }
func (noScript) ScriptSteps() int64      { return 0 }
func (noScript) ScriptThreads() []string { return nil }
