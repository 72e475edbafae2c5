package dialect

import (
	"cmp"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// AsMap makes a Source map fit for a .map file, with a header that says whose rules apply.
// Any other is fit already.
func AsMap(m *level.Map, losses *Losses) {
	// One that has its header has come from a .map file.
	if m.Game != level.Source || m.VMF == nil && mapfile.DetectGame(m) == level.Source {
		return
	}
	valve.Convert(losses, nil, m)
	mapfile.AddHeader(m, valve.Format)
}

// AdoptGame puts a map that has been converted under the rules of its header or its dialect, and out of Source's.
func (d *Dialect) AdoptGame(m *level.Map, warn func(error)) {
	game, isStated := mapfile.HeaderGame(m)
	if !isStated {
		game = cmp.Or(d.game, mapfile.DetectGame(m))
	}
	for _, e := range m.Entities {
		if m.Game == level.Source && game != level.Source {
			// It was the editor's number for the entity, and other games complain of it.
			e.Unset("id")
		}
	}
	SetGame(m, game, warn)
}

// SetGame puts a map under another game's rules, and warns if that changes what an origin key does.
func SetGame(m *level.Map, game level.Game, warn func(error)) {
	recast := *m
	recast.Game = game
	changed := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool {
		return len(e.Brushes) == 0 || m.OriginOffset(e) == recast.OriginOffset(e)
	})
	if len(changed) > 0 {
		const message = "the origin key of %s %s; mapcat --where '@brushes>0' --unset origin removes such keys"
		effect := "was only a pivot, but Quake moves the brushes by it"
		if recast.OriginIsPivot(changed[0]) {
			effect = "moved its brushes, but is now only a pivot"
		}
		warn(diag.Errorf(m.Pos(changed[0].Line), message, diag.Count(len(changed), "brush entity", "brush entities"), effect))
	}
	m.Game = game
}
