package sim

// Stocktaker is implemented by a [Game] that can tell what a level holds to fight and to pick up.
type Stocktaker interface {
	// TotalSecrets returns the number of secrets that the game shows the player.
	TotalSecrets() int
	// YieldsToWeapons reports whether enough shots would kill an entity that takes damage.
	YieldsToWeapons(e *Entity) bool

	// ClearStage readies a clone, and the clones of that, for trying entities one by one. Nothing there reacts to a use,
	// or holds another entity up.
	ClearStage()
	// Restore lets one entity on a cleared stage react to a use, as it does in the world that the stage is a clone of.
	Restore(e *Entity, original *World)
	// TryItem has a player with room for everything take an item on a cleared stage, and returns what that has given.
	TryItem(e *Entity) Gain
}

// Stocktaker returns the game if it is a [Stocktaker], and else nil.
func (w *World) Stocktaker() Stocktaker {
	game, _ := w.game.(Stocktaker)
	return game
}

// AmmoAmounts has a number each for shells, nails, rockets and cells.
type AmmoAmounts [4]float64

// Gain is what an item gives.
type Gain struct {
	Health, Armor float64
	Ammo          AmmoAmounts
	// IsWeapon and IsKey tell that the player has got one of the weapons or keys that the status bar shows.
	IsWeapon, IsKey bool
}

// Gunsmith is implemented by a [Game] whose weapons may differ from id's.
type Gunsmith interface {
	// DamagePerRound returns the most damage that a weapon does for one unit of each ammunition, or 0 if no weapon is
	// found to use it. The player must stand in the open, facing along x. The world is left as it is.
	DamagePerRound() AmmoAmounts
}

// Gunsmith returns the game if it is a [Gunsmith], and else nil.
func (w *World) Gunsmith() Gunsmith {
	game, _ := w.game.(Gunsmith)
	return game
}

// HurryUse uses an entity as [World.UseOne] does, but begins no new batch. So the game's limits for one command hold
// for any number of these calls together.
func (w *World) HurryUse(e *Entity) {
	if w.err == nil {
		w.game.Use(e)
	}
}

// HurryThink runs an entity's pending think at once, as if its time had come. Nothing else moves on, so this is only
// for a clone that is thrown away.
func (w *World) HurryThink(e *Entity) {
	if e.NextThink <= 0 || e.MoveType == MovePush || w.err != nil {
		return
	}
	w.Now = max(float64(e.NextThink), w.clock)
	w.callThink(e)
	w.Now = w.clock
}
