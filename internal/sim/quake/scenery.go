package quake

import "mappipe/internal/sim"

// scenery holds the classes that only mark a place, make a noise, or are not there at all.
var scenery = family{
	"info_player_start":      doNothing,
	"info_player_start2":     doNothing,
	"info_player_coop":       doNothing,
	"info_player_deathmatch": doNothing,
	"testplayerstart":        doNothing,
	"info_intermission":      doNothing,
	"info_notnull":           spawnNotNull,
	"info_null":              (*sim.World).Remove,
	"noclass":                (*sim.World).Remove,
	"air_bubbles":            doNothing,
	"viewthing":              doNothing,
	"misc_noisemaker":        doNothing,
	"ambient_suck_wind":      doNothing,
	"ambient_drone":          doNothing,
	"ambient_flouro_buzz":    doNothing,
	"ambient_drip":           doNothing,
	"ambient_comp_hum":       doNothing,
	"ambient_thunder":        doNothing,
	"ambient_light_buzz":     doNothing,
	"ambient_swamp1":         doNothing,
	"ambient_swamp2":         doNothing,
}

// spawnNotNull makes a point that a script can move through everything.
func spawnNotNull(_ *sim.World, e *sim.Entity) { e.ScriptMovable = true }

func doNothing(*sim.World, *sim.Entity) {}
