package classes

import (
	"slices"

	"mappipe/internal/level"
)

// PlayerStart returns the entity at which the player appears in a mode, or nil. If
// the mode's own kind of start is missing another kind serves, so that a
// deathmatch map can be looked at and tried out without a flag.
func PlayerStart(m *level.Map, mode Modes) *level.Entity {
	// A game that asks for no start may still have borrowed the usual one.
	order := slices.Concat(m.Profile().Starts, []string{"info_player_start", "info_player_deathmatch"})
	if i := slices.Index(order, "info_player_start"); mode == Deathmatch {
		order = slices.Insert(order, i, "info_player_deathmatch")
	}
	for _, class := range order {
		for _, e := range m.Entities {
			if e.Class() == class && ModesOf(m.Game, e)&mode != 0 {
				return e
			}
		}
	}
	return nil
}
