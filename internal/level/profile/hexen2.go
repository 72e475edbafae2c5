package profile

import "slices"

var hexen2 = &Profile{
	Name:    "hexen2",
	Title:   "Hexen 2",
	Headers: list("hexen2 hexenii"),
	Telltales: list(`item_mana_* art_* wp_weapon* monster_archer* monster_golem_* monster_imp_* breakable_brush
		puzzle_piece light_torch_castle light_torch_rome light_torch_meso light_torch_eqypt`),
	Dialects: []string{"hexen2", "quake", "valve220"},
	// Another level's exit names the starts.
	Names: Names{NameKey: "targetname", IdleNamed: list("info_player_*"), DefinedLink: Fire},
	Directions: Directions{
		AngleKey: "angle",
		Facings:  hexen2Facings,
		Axes:     slices.Concat([]AxisRow{{Who: anyOf("func_angletrigger"), X: 2, Y: 4, Reverse: 1}}, familyAxes),
		Lengths: slices.Concat([]LengthRow{
			lipOfDoor, lipOfButton, dropOfPlat,
			{Who: brushes("func_door"), Key: "level", Along: Forward},
			{Who: brushes("func_pressure"), Key: "lip", Along: Forward, Default: ButtonLip},
			{Who: brushes("func_crusher"), Key: "lip", Along: Forward},
		}, familyLengths),
		MovesByMins: list("func_train"),
	},
	Compiler: quakeCompiler,
	Play: Play{
		Starts:             quakeStarts,
		Exits:              list("trigger_changelevel"),
		EyeHeight:          50,
		OriginAtFeet:       list("*"),
		NotEasyFlag:        4096,
		LinksTouchingDoors: true,
	},
	Look:   Look{HasTwoLayerSky: true, LacksFullbrights: true},
	Lights: Lights{DefaultCone: 40, IsDirectOnly: true, SwitchesStyles: true},
	Files:  FileOrder{LooseFilesWin: true},
	Keys:   keyTable(hexen2Keys, ericwKeys, familyKeys),
}

var hexen2Keys = []KeyRow{
	{Fire, "*", "close_target failtarget nexttarget"},
	{Fire, "trigger_counter", "puzzle_id"},
	{Aim, "camera_remote trap_lightning trap_fireball weather_lightning_start", "target"},
	{Refers, "trigger_control trigger_stop trigger_deathtouch trigger_message_transfer", "target"},
	{Team, "trigger_* func_* camera_remote obj_chaos_orb", "netname"},
	{Team, "*", "spawnername team"},
	// This is the start's name in another level.
	{Plain, "trigger_changelevel", "target"},

	{Spin, "func_door", "v_angle"},
	{Spin, "func_rotating_movechain", "avelocity"},
	{Spin, "path_corner", "mangle angles"},
	{Direction, "*", "movedir"},
	// A counter's mangle is the order of its combination.
	{Plain, "trigger_counter", "mangle"},
	{Spin, "func_angletrigger", "mangle"},
	{Plain, "*", "CD MIDI"},
}

var hexen2Facings = slices.Concat([]FacingRow{
	{NoFacing, anyOf("path_corner func_wall func_illusionary func_obstacle func_plat func_newplat")},
	spotCones,
	{MovesAlong, anyOf("func_pressure func_crusher trigger_push")},
	{TurnsBrushes, brushes("func_angletrigger func_train breakable_brush brush_pushable")},
	{FacesEast, points("obj_* player_sheep")},
}, familyFacings)
