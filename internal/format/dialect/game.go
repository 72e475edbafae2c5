package dialect

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// AsMap converts a Source map for a .map file, and adds a header that names the game. It leaves other maps alone.
func AsMap(m *level.Map, losses *Losses) {
	// A Source map that already has that header has come from a .map file.
	if !m.Profile().UsesVMF || m.VMF == nil && mapfile.DetectGame(m) == m.Game {
		return
	}
	valve.Convert(losses, nil, m)
	mapfile.AddHeader(m, valve.Format)
}

// AdoptGame sets the game of a converted map: the game that its header names, if that game has the dialect, and else
// the game that the dialect implies.
func (d *Dialect) AdoptGame(m *level.Map, warn func(error)) {
	game := mapfile.DetectGame(m)
	lacksDialect := !slices.Contains(game.Profile().Dialects, d.Name)
	if lacksDialect || !mapfile.HasGameLine(m) && !d.game.Profile().HasQuakeClasses {
		game = d.game
	}
	for _, e := range m.Entities {
		if m.Profile().UsesVMF && !game.Profile().UsesVMF {
			// The id was Hammer's number for the entity, and other games complain about the key.
			e.Unset("id")
		}
	}
	SetGame(m, game, warn)
	if lacksDialect {
		mapfile.SetGameLine(m)
	}
}

// SetGame changes the game of a map, and warns if that changes what an origin key does.
func SetGame(m *level.Map, game level.Game, warn func(error)) {
	updated := *m
	updated.Game = game
	changed := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool {
		return len(e.Brushes) == 0 || m.OriginOffset(e) == updated.OriginOffset(e)
	})
	if len(changed) > 0 {
		const message = "the origin key of %s %s; mapcat --where '@brushes>0' --unset origin removes such keys"
		effect := "was only a pivot, but Quake moves the brushes by it"
		if updated.OriginIsPivot(changed[0]) {
			effect = "moved its brushes, but is now only a pivot"
		}
		warn(diag.Errorf(m.Pos(changed[0].Line), message, diag.Count(len(changed), "brush entity", "brush entities"), effect))
	}
	m.Game = game
}
