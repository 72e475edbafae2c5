package profile

import "slices"

var quake3 = &Profile{
	Name:    "quake3",
	Title:   "Quake 3",
	Headers: list("quake3 quakeiii quakelive"),
	Telltales: list(`target_position target_location target_give target_remove_powerups target_teleporter
		misc_portal_surface misc_portal_camera misc_model shooter_* holdable_* team_CTF_* ammo_lightning
		weapon_plasmagun item_haste item_regen item_enviro_suit func_bobbing lightJunior info_camp`),
	Dialects: []string{"quake3", "quake3-valve"},
	Names:    Names{FoldsKeys: true, FoldsNames: true, NameKey: "targetname", DefinedLink: Fire},
	Directions: Directions{
		AngleKey: "angle",
		Facings:  quake3Facings,
		Axes: []AxisRow{
			{Who: anyOf("func_rotating"), X: 4, Y: 8, AmountKey: "speed", DefaultAmount: 100},
			{Who: anyOf("func_bobbing"), X: 1, Y: 2, Slides: true, AmountKey: "height", DefaultAmount: bobHeight},
			// Many of the games on this engine have added Quake 2's rotating door.
			{Who: anyOf("func_door_rotating"), X: 64, Y: 128, Reverse: 2},
		},
		Lengths: slices.Concat([]LengthRow{lipOfDoor, lipOfButton, lipOfPlat, heightOfBob}, familyLengths),
	},
	Compiler: Compiler{
		Contents:     ToolNames,
		NeedsSealing: true,
		NoOccupants:  []Who{brushes("*"), anyOf("_decal")},
		Classes:      list("misc_model _decal _skybox light lightJunior"),
		MaxCoord:     maxEditorCoord,
	},
	Play: Play{
		Starts: list(`info_player_start info_player_deathmatch team_CTF_redplayer team_CTF_blueplayer team_CTF_redspawn
			team_CTF_bluespawn`),
		EyeHeight: 26,
	},
	Look:   Look{HasShaders: true, ShowsBareImages: true},
	Lights: Lights{Falloff: InverseSquare, DefaultCone: 40, ConeByRadius: true},
	Files:  FileOrder{SortsInUpperCase: true},
	Keys:   keyTable(quake3Keys, familyKeys),
}

// bobHeight is how far a func_bobbing moves if it does not say, in Quake 3 and in Doom 3.
const bobHeight = 32

var heightOfBob = LengthRow{Who: anyOf("func_bobbing func_riser"), Key: "height", Default: bobHeight}

var quake3Keys = []KeyRow{
	{Teleport, "target_teleporter", "target"},
	{Aim, "trigger_push target_push shooter_* target_laser info_player_intermission misc_portal_camera _decal", "target"},
	{Refers, "misc_portal_surface target_give misc_model", "target"},
	{Refers, "*", "_target _clone _ins _instance"},
	{OwnName, "*", "_targetname _clonename"},
	{Team, "*", "team"},

	{WorldMins, "*", "min"},
	{Size, "light*", "radius"},
	{Size, "worldspawn", "_farplanedist"},
	{Plain, "*", `targetshadername targetshadernewname gridsize blocksize chopsize modelscale modelscale_vec lightmapscale
		alphamap layers shader offsets terrain max ambient ignoreleaks fog patchmeta patchquality patchsubdivide frame
		skin model2 light scale fade style notsingle notteam notfree notta notq3a gametype nobots nohumans`},
}

var quake3Facings = slices.Concat([]FacingRow{
	{NoFacing, anyOf(worldClasses)},
	{TurnsBrushes, brushes("func_door_rotating")},
	{MovesAlong, anyOf("func_door func_button")},
	{FacesIfStated, points("target_push target_laser shooter_* misc_portal_camera").having("target")},
	{MovesAlong, points("target_push target_laser shooter_* misc_portal_camera")},
	{BuiltFacing, brushes("func_pendulum")},
	{NoFacing, brushes("func_plat func_train func_static func_rotating func_bobbing")},
	{FacesEast, points("team_CTF_* misc_model _skybox target_position")},
}, familyFacings)
