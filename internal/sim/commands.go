package sim

import (
	"cmp"
	"errors"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

// runCommand does something to the level from outside, between two ticks. It takes no time.
func (w *World) runCommand(command func()) error {
	if w.err == nil {
		w.checks = 0
		command()
	}
	w.runQueued(false)
	return w.err
}

// Fire uses every entity of a targetname.
func (w *World) Fire(name string) error {
	return w.runCommand(func() { w.game.Fire(name) })
}

// UseOne uses an entity, as a firing of its name would.
func (w *World) UseOne(ref Ref) error {
	return w.runCommand(func() { w.game.Use(w.At(ref)) })
}

// Touch makes an entity react as if the player had touched it, or had entered its trigger field.
func (w *World) Touch(ref Ref) error {
	return w.runCommand(func() { w.game.TouchByPlayer(w.At(ref)) })
}

// Damage hurts an entity, with the player as the attacker.
func (w *World) Damage(ref Ref, amount float64) error {
	return w.runCommand(func() { w.game.Damage(w.At(ref), amount) })
}

// Shoot fires one of the player's weapons along a line. The player does not turn to it.
func (w *World) Shoot(class string, yaw, pitch float64) error {
	var refusal error
	err := w.runCommand(func() { refusal = w.game.Shoot(class, yaw, pitch) })
	return cmp.Or(refusal, err)
}

// Give hands the player an item. It fails if the game has no such class.
func (w *World) Give(class string) error { return w.game.Give(class) }

var errNoIO = errors.New("this game's entities have no inputs or outputs")

// FindTargets lists the entities that the target of a connection stands for.
func (w *World) FindTargets(target string) []Ref {
	if game, ok := w.game.(IO); ok {
		return game.FindTargets(target)
	}
	return nil
}

// Input sends entities one of Source's inputs. What follows with no delay happens at once.
func (w *World) Input(refs []Ref, name, value string) error {
	if game, ok := w.game.(IO); ok {
		return w.runCommand(func() { game.Input(refs, name, value) })
	}
	return errNoIO
}

// Output makes entities fire one of their outputs.
func (w *World) Output(refs []Ref, name, value string) error {
	if game, ok := w.game.(IO); ok {
		return w.runCommand(func() { game.Output(refs, name, value) })
	}
	return errNoIO
}

// PlacePlayer puts the player somewhere, at rest and off the ground. The triggers there are touched in the next tick.
func (w *World) PlacePlayer(origin geom.Vec, yaw float64) {
	player := w.Player()
	c := &w.Client
	if !c.InLevel && !c.Finished && player.Health > 0 {
		player.MoveType = MoveWalk
	}
	c.InLevel = true
	player.Flags &^= FlagWaterJump
	c.TeleportTime = 0
	c.OldOrigin = origin
	c.nextUnstick = 0
	player.Angles = geom.Vec{1: yaw}
	*w.View() = player.Angles
	w.Link(player, origin)
	w.Launch(player, geom.Vec{})
	w.game.PlayerPlaced()
}

// EmitStates emits the state of the player and of every entity that exists.
func (w *World) EmitStates() {
	for e := range w.After(Worldspawn) {
		if e.IsPlayer() || !e.Helper && !e.Spent {
			w.EmitState(new(w.StateEvent(e)))
		}
	}
}

// EmitState emits what [World.StateEvent] has returned.
func (w *World) EmitState(event *record.Event) { w.appendEvent(event) }
