package profile

import "slices"

// rotateControllers are the classes by which Quake's mods rotate brushes. Their angles say how far they turn.
const rotateControllers = "func_rotate_* path_rotate"

var quake = &Profile{
	Title:   "Quake",
	Headers: list("quake quake1 quakeworld quakespasm"),
	Telltales: list(`monster_army monster_demon1 monster_hell_knight monster_shalrath monster_shambler monster_tarbaby
		monster_wizard monster_enforcer monster_ogre item_armor1 item_armor2 item_armorInv item_shells item_spikes
		item_rockets item_cells item_key1 item_key2 item_sigil item_artifact_* weapon_supernailgun
		weapon_nailgun weapon_lightning light_fluoro* misc_explobox* ambient_comp_hum ambient_drip ambient_drone
		ambient_suck_wind ambient_swamp*`),
	Dialects: []string{"quake", "valve220"},
	Rules:    Rules{HasQuakeClasses: true},
	Names:    Names{NameKey: "targetname", Managers: managers, ManagerKeys: managerKeys, DefinedLink: Fire},
	Directions: Directions{
		AngleKey:    "angle",
		Facings:     slices.Concat([]FacingRow{{NoFacing, anyOf(rotateControllers)}, spotCones}, familyFacings),
		Axes:        familyAxes,
		Lengths:     slices.Concat([]LengthRow{lipOfDoor, lipOfButton, dropOfPlat}, familyLengths),
		MovesByMins: list("func_train misc_teleporttrain"),
	},
	Compiler: quakeCompiler,
	Play: Play{
		Starts:             quakeStarts,
		Exits:              list("trigger_changelevel monster_oldone"),
		EyeHeight:          22,
		NotEasyFlag:        256,
		LinksTouchingDoors: true,
	},
	Look:   Look{HasTwoLayerSky: true},
	Lights: Lights{DefaultCone: 40, AnyEntityShines: true, IsDirectOnly: true, SwitchesStyles: true},
	Keys:   keyTable(quakeKeys, ericwKeys, familyKeys),
}

var quakeCompiler = Compiler{
	OriginShifts:   true,
	PivotsOnTarget: list("rotate_*"),
	NeedsSealing:   true,
	DetailSkySeals: true,
	NoFillKeys:     ericwNoFillKeys,
	MaxCoord:       MaxNetworkCoord,
}

var quakeKeys = []KeyRow{
	{Spin, rotateControllers, "angles rotate"},
	{YawSpin, rotateControllers, "angle"},
	{Direction, "*", "movedir"},
	// Today's engines draw the sky from the place that begins this value.
	{Place, "worldspawn", "_skyroom skyroom"},
	{Plain, "*", "avelocity view_ofs"},
}
