package profile

import "slices"

// daikatana has Quake 2's engine. Its code is not published, so its keys are as its entity definitions describe them.
var daikatana = &Profile{
	Name:     "daikatana",
	Title:    "Daikatana",
	Headers:  list("daikatana"),
	Dialects: []string{"daikatana", "quake2", "quake2-valve"},
	Names:    quake2Names,
	Directions: Directions{
		AngleKey: "angle",
		Facings: slices.Concat([]FacingRow{
			{TurnsBrushes, brushes("func_door_rotate func_rotate")},
			{MovesAlong, anyOf("func_multi_button target_effect")},
			{NoneAtZero, anyOf("NPCtrigger_*")},
			{FacesEast, points("deco_* info_mikiko* info_superfly_start")},
		}, familyFacings),
		Axes: []AxisRow{
			{Who: anyOf("func_door_rotate"), X: 128, Y: 256, Reverse: 2},
			{Who: anyOf("func_rotate"), X: 4, Y: 8, Reverse: 2},
		},
		Lengths: slices.Concat([]LengthRow{
			lipOfDoor, lipOfButton, lipOfPlat, {Who: anyOf("effect_rain effect_snow"), Key: "height", Along: Upward},
		}, familyLengths),
	},
	Compiler: quake2Compiler,
	Play: Play{
		Starts:      quake2.Starts,
		Exits:       list("trigger_changelevel"),
		EyeHeight:   22,
		NotEasyFlag: 4096,
	},
	Lights: quake2Lights,
	Keys:   keyTable(daikatanaKeys, familyKeys),
}

var daikatanaKeys = []KeyRow{
	{Path, "monster_path_corner", "target#"},
	{Aim, "target_laser target_blaster effect_lightning", "target"},
	{Refers, "trigger_changetarget func_monitor", "target"},
	{Fire, "trigger_changetarget", "newtarget"},
	{Teleport, "*", "sfly_target miko_target"},
	{Aim, "func_explosive", "vectortarget"},
	{Team, "*", "team"},
	{Team, "func_wall_explode", "group"},
	// These hold a class, or a name in another level.
	{Plain, "*", "spawnname monsterclass keyname item"},
	{Plain, "trigger_changelevel", "target"},

	{PlaceInXYZ, "trigger_sidekick_*", "x"},
	{Direction, "effect_steam", "vector"},
}
