package sim

import (
	"cmp"

	"mappipe/internal/base/geom"
)

// An action is something done to the level from outside, between two ticks and
// in the player's name. It takes no time.
func (w *World) act(action func(player *Entity)) error {
	if w.err == nil {
		w.Activator = Player
		w.checks = 0
		action(w.Player())
	}
	return w.serve(false)
}

// Fire uses every entity of a name.
func (w *World) Fire(name string) error {
	return w.act(func(player *Entity) {
		for e := range w.FindByName(name) {
			w.Activator = Player
			w.Use(e, player)
		}
	})
}

// UseOne uses an entity, as a firing of its name would.
func (w *World) UseOne(ref Ref) error {
	return w.act(func(player *Entity) { w.Use(w.At(ref), player) })
}

// Touch makes an entity, or its field if it has one, react as if the player had touched it.
func (w *World) Touch(ref Ref) error {
	return w.act(func(player *Entity) {
		e := w.At(ref)
		if e.TriggerField != Worldspawn {
			e = w.At(e.TriggerField)
		}
		w.touch(e, player)
	})
}

// Reach lists the entities that the target of a connection stands for.
func (w *World) Reach(target string) []Ref { return w.game.Reach(w, target) }

// Input sends entities one of Source's inputs. What follows with no delay happens at once.
func (w *World) Input(refs []Ref, name, value string) error {
	return w.send(refs, w.game.Input, name, value)
}

// Output makes entities fire one of their outputs.
func (w *World) Output(refs []Ref, name, value string) error {
	return w.send(refs, w.game.Output, name, value)
}

func (w *World) send(refs []Ref, port func(*World, *Entity, string, string), name, value string) error {
	return w.act(func(*Entity) {
		for _, ref := range refs {
			if e := w.At(ref); !e.Gone {
				port(w, e, name, value)
			}
		}
	})
}

// Damage hurts an entity, with the player as the attacker.
func (w *World) Damage(ref Ref, amount float64) error {
	return w.act(func(player *Entity) { w.game.Damage(w, w.At(ref), player, amount) })
}

// Shoot fires a weapon of the player's along a line. He does not turn to it.
func (w *World) Shoot(class string, yaw, pitch float64) error {
	var refusal error
	err := w.act(func(player *Entity) { refusal = w.game.Shoot(w, player, class, yaw, pitch) })
	return cmp.Or(refusal, err)
}

// Give hands the player an item. It fails if the game has no such class.
func (w *World) Give(class string) error { return w.game.Give(w, class) }

// PlacePlayer puts the player somewhere, at rest and off the ground. He touches what
// is there in the next tick.
func (w *World) PlacePlayer(origin geom.Vec, yaw float64) {
	player := w.Player()
	c := &w.Client
	if !c.InLevel && !c.Finished && player.Health > 0 {
		player.MoveType = MoveWalk
	}
	c.InLevel = true
	c.WaterJump = false
	c.TeleportTime = 0
	c.FallSpeed = 0
	c.oldOrigin = origin
	c.nextUnstick = 0
	player.Angles = geom.Vec{1: yaw}
	w.Link(player, origin)
	w.Launch(player, geom.Vec{})
}

// PlayerTrappedIn returns what the player is stuck in with no way out, or nil.
func (w *World) PlayerTrappedIn() *Entity {
	player := w.Player()
	if t := w.traceEntity(player, geom.Vec{}); t.StartSolid && player.MoveType == MoveWalk {
		if _, found := w.findFreePosition(player); !found {
			return t.Entity
		}
	}
	return nil
}

// BrushModelAt returns the world or the brush entity that a body with this box would
// be in at a place, or nil.
func (w *World) BrushModelAt(box geom.Box, at geom.Vec) *Entity {
	return w.trace(nil, box, at, geom.Vec{}, TraceNoMonsters).Entity
}

// CanGetFree reports whether a player who is stuck in brushes at a place would work loose.
func (w *World) CanGetFree(box geom.Box, at geom.Vec) bool {
	_, found := w.findFreeNear(nil, box, at, TraceNoMonsters)
	return found
}

// EmitStates emits the state of the player and, if all is set, of every entity that exists.
func (w *World) EmitStates(all bool) {
	for e := range w.After(Worldspawn) {
		if e.IsPlayer() || all && !e.Helper && !e.Spent {
			w.appendEvent(new(w.StateEvent(e)))
		}
	}
}
