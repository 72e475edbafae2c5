package quake

import "mappipe/internal/sim"

// scenery holds the classes that only mark a place, make a noise, or are not there at all.
var scenery = family{
	"info_player_start":      stay,
	"info_player_start2":     stay,
	"info_player_coop":       stay,
	"info_player_deathmatch": stay,
	"testplayerstart":        stay,
	"info_intermission":      stay,
	"info_notnull":           spawnMark,
	"info_null":              (*sim.World).Remove,
	"noclass":                (*sim.World).Remove,
	"air_bubbles":            stay,
	"viewthing":              stay,
	"misc_noisemaker":        stay,
	"ambient_suck_wind":      stay,
	"ambient_drone":          stay,
	"ambient_flouro_buzz":    stay,
	"ambient_drip":           stay,
	"ambient_comp_hum":       stay,
	"ambient_thunder":        stay,
	"ambient_light_buzz":     stay,
	"ambient_swamp1":         stay,
	"ambient_swamp2":         stay,
}

// spawnMark makes a point that a script can move through everything.
func spawnMark(_ *sim.World, e *sim.Entity) { e.Puppet = true }

func stay(*sim.World, *sim.Entity) {}
