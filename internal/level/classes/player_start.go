package classes

import "mappipe/internal/level"

// PlayerStart returns the entity at which the player appears in a mode, or nil. If
// the mode's own kind of start is missing another kind serves, so that a
// deathmatch map can be looked at and tried out without a flag.
func PlayerStart(m *level.Map, mode Modes) *level.Entity {
	order := []string{
		"testplayerstart", "info_player_start", "info_player_deathmatch", "info_player_coop", "info_player_start2",
	}
	if mode == Deathmatch {
		order[1], order[2] = order[2], order[1]
	}
	if m.Game == level.Source {
		order = append(order,
			"info_player_teamspawn", "info_player_counterterrorist", "info_player_terrorist", "info_survivor_position")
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

// EyesAboveStart returns how far the player's eyes are above a start's origin, which in some games is at the
// player's feet.
func EyesAboveStart(game level.Game) float64 {
	switch game {
	case level.Hexen2:
		return 50
	case level.Source, level.Doom3:
		return 64
	}
	return EyeHeight
}
