package profile

import "slices"

var doom3 = &Profile{
	Name:    "doom3",
	Title:   "Doom 3",
	Headers: list("doom3 quake4"),
	Rules:   Rules{HasScripts: true},
	Names:   Names{FoldsKeys: true, FoldsNames: true, NameKey: "name", IdleNamed: list("*"), DefinedLink: Fire},
	Directions: Directions{
		AngleKey: "angle",
		Facings:  doom3Facings,
		Axes: []AxisRow{
			{
				Who: anyOf("func_rotating*"), XKey: "x_axis", YKey: "y_axis", IsOwn: true,
				AmountKey: "speed", DefaultAmount: 100,
			},
			{
				Who: anyOf("func_bobbing"), XKey: "x_axis", YKey: "y_axis", Slides: true,
				AmountKey: "height", DefaultAmount: bobHeight,
			},
		},
		Lengths: slices.Concat([]LengthRow{lipOfDoor, lipOfPlat, heightOfBob}, familyLengths),
	},
	Compiler: Compiler{
		Contents:     ToolNames,
		NeedsSealing: true,
		NoOccupants:  []Who{anyOf("*").having("noFlood noflood"), anyOf("light").having("light_start")},
		MaxCoord:     2 * maxEditorCoord,
	},
	Play: Play{
		Starts:       list("info_player_start info_player_deathmatch"),
		EyeHeight:    68,
		OriginAtFeet: list("*"),
	},
	Look:   Look{HasShaders: true, NamesSky: true, DiffuseSuffix: "_d"},
	Lights: Lights{Falloff: ByRadius, DefaultCone: 40},
	Files:  FileOrder{LooseFilesWin: true},
	Keys:   keyTable(doom3Keys, familyKeys),
}

var doom3Keys = []KeyRow{
	{OwnName, "*", "name targetname"},
	{OwnModel, "*", "model"},
	{Plain, "*", "targetsonly"},
	{Path, "path_*", "target*"},
	{Path, "*", "alt_path#"},
	{Kill, "func_remove", "target*"},
	{Fire, "*", "target* triggeropened* triggerclosed* triggerblocked* wakeup_target*"},
	{Fire, "path_*", "trigger"},
	{Refers, "*", `bind cameratarget attachedto attachedview guitarget* buddy* synclock innerdoor floordoor_* statusgui*
		ent1 ent2 camshot visualview switchtoview entityname onname offname attack_target`},
	{Refers, "moveable_* item_*", "owner"},
	{Refers, "monster_* char_* path_*", "enemy focus"},
	{Team, "func_*", "team"},
	// These hold a class, an item, a joint, or a name in another level.
	{Plain, "*", "def_* item* requires remove inv_* bindtojoint bindtobody triggername levelname"},

	{Place, "*", "light_origin floorpos_*"},
	{Curve, "*", "curve_*"},
	{Matrix, "*", "rotation light_rotation"},
	{Yaw, "*", "movedir"},
	{LocalOffset, "*", "light_target light_up light_right light_start light_end light_center"},
	{Offset, "func_securitycamera ai_attackcone*", "viewoffset lightoffset offset"},
	{Direction, "*", "uniform init_velocity gravitydir"},
	{YawSpin, "func_securitycamera", "sweepangle"},
	{Mins, "trigger_*", "mins"},
	{Tied, "*", "snapangle"},
	{Size, "*", "light_radius scandist triggersize"},
	// A camera's old_origin is a place in its animation's file.
	{Plain, "*", `old_origin offsetmodel shake mins maxs size point1 point2 editor_* noflood noprelight inline
		inlineallstatics overridematerial forceentitynames movefuncgroups not_easy not_medium not_hard not_multiplayer`},
}

var doom3Facings = []FacingRow{
	{NoFacing, anyOf("worldspawn func_splinemover func_camera_anim")},
	{TurnsBrushes, brushes("func_door*").having("movedir")},
	{FacesEast, points("func_door*").having("movedir")},
	{MovesAlong, anyOf("func_door*")},
	{BuiltFacing, brushes("func_pendulum trigger_facing")},
	{BuiltFacing, brushes("trigger_*").having("facing=1")},
	{TurnsBrushes, brushes("*")},
	{FacesIfStated, points("speaker target_* trigger_* path_corner info_location*")},
	{FacesEast, points("*")},
}
