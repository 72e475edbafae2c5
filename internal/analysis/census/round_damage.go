package census

import (
	"strconv"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// idRoundDamage is what one unit of each ammunition does in id's game: half a blast of the double-barrelled shotgun, a
// nail, a rocket's direct hit on average, and a cell of the thunderbolt.
var idRoundDamage = sim.AmmoAmounts{28, 9, 110, 30}

// RoundDamage returns the damage that a game's best weapon does for one unit of each ammunition. A mod's weapons are
// measured on a bare floor, to two digits. Where that tells nothing, the figure is id's.
func RoundDamage(game sim.Game) sim.AmmoAmounts {
	damage := idRoundDamage
	start := []level.Pair{{Key: "classname", Value: "info_player_start"}, {Key: "origin", Value: "0 0 24"}}
	m := &level.Map{File: "range.map", Entities: []*level.Entity{
		{Pairs: []level.Pair{{Key: "classname", Value: "worldspawn"}}},
		{ID: 1, Pairs: start},
	}}
	w, err := sim.Start(m, bareFloor{}, game, sim.Settings{Skill: 1, Gravity: sim.DefaultGravity})
	if err != nil || w.Gunsmith() == nil {
		return damage
	}
	for kind, measured := range w.Gunsmith().DamagePerRound() {
		if measured > 0 {
			// Two digits hide the chance in a rocket's damage.
			damage[kind], _ = strconv.ParseFloat(strconv.FormatFloat(measured, 'e', 1, 64), 64)
		}
	}
	return damage
}

// bareFloor is the [sim.Geometry] of a level that is only a floor, at the height 0.
type bareFloor struct{}

func (bareFloor) WorldModel() *sim.Model {
	return brushmodel.OfBox(geom.Box{Min: geom.Vec{-4096, -4096, -64}, Max: geom.Vec{4096, 4096, 0}})
}

func (bareFloor) ModelOf(*level.Entity) *sim.Model { return nil }
func (bareFloor) TakeWarnings() []error            { return nil }
