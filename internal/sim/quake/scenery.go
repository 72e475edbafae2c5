package quake

// scenery holds the classes that only mark a place, make a noise, or are not there at all.
var scenery = family{
	"info_player_start":      DoNothing,
	"info_player_start2":     DoNothing,
	"info_player_coop":       DoNothing,
	"info_player_deathmatch": DoNothing,
	"testplayerstart":        DoNothing,
	"info_intermission":      DoNothing,
	"info_notnull":           spawnNotNull,
	"info_null":              (*World).Remove,
	"noclass":                (*World).Remove,
	"air_bubbles":            DoNothing,
	"viewthing":              DoNothing,
	"misc_noisemaker":        DoNothing,
	"ambient_suck_wind":      DoNothing,
	"ambient_drone":          DoNothing,
	"ambient_flouro_buzz":    DoNothing,
	"ambient_drip":           DoNothing,
	"ambient_comp_hum":       DoNothing,
	"ambient_thunder":        DoNothing,
	"ambient_light_buzz":     DoNothing,
	"ambient_swamp1":         DoNothing,
	"ambient_swamp2":         DoNothing,
}

// spawnNotNull makes a point that a script can move through everything.
func spawnNotNull(_ *World, e *Entity) { e.ScriptMovable = true }

// DoNothing is the spawn function of a class that only stays where it is, and any other action with no effect.
func DoNothing(*World, *Entity) {}
