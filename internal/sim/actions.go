package sim

import "mappipe/internal/geom"

// An action is something done to the level from outside, between two ticks and
// in the player's name. It takes no time.
func (w *World) act(action func(player *Entity)) error {
	if w.err == nil {
		w.Activator = Player
		action(w.Player())
	}
	return w.settle()
}

// Fire uses every entity of a name.
func (w *World) Fire(name string) error {
	return w.act(func(player *Entity) {
		for e := range w.Named(name) {
			w.Activator = Player
			w.Use(e, player)
		}
	})
}

// Touch makes an entity, or its field if it has one, react as if the player had touched it.
func (w *World) Touch(ref Ref) error {
	return w.act(func(player *Entity) {
		e := w.At(ref)
		if e.Field != Worldspawn {
			e = w.At(e.Field)
		}
		if !e.Gone && e.Touch != nil {
			e.Touch(w, e, player)
		}
	})
}

// Damage hurts an entity, with the player as the attacker.
func (w *World) Damage(ref Ref, amount float64) error {
	return w.act(func(player *Entity) { w.game.Damage(w, w.At(ref), player, amount) })
}

// Give hands the player an item, and reports whether the game knows the class.
func (w *World) Give(class string) bool { return w.game.Give(w, class) }

// Place puts the player somewhere. He touches what is there in the next tick.
func (w *World) Place(origin geom.Vec, yaw float64) {
	player := w.Player()
	player.Origin, player.Angles, player.Body = origin, geom.Vec{1: yaw}, !player.Finished
}

// Report emits the state of the player and, if all is set, of every entity that exists.
func (w *World) Report(all bool) {
	for e := range w.After(Worldspawn) {
		if e.IsPlayer() || all && !e.Helper {
			event := w.Emit(e, "state")
			event.Origin = Point(e.Origin)
			w.game.State(w, e, event)
		}
	}
}
