package profile

import "slices"

// quake2 takes in the mission packs and the rerelease.
var quake2 = &Profile{
	Name:    "quake2",
	Title:   "Quake 2",
	Headers: list("quake2 quakeii heretic2 kingpin sof soldieroffortune ddaynormandy digitalpaint quetoo"),
	Telltales: list(`target_changelevel target_explosion target_goal target_help target_secret target_splash
		func_areaportal func_explosive item_adrenaline item_armor_jacket item_armor_shard item_pack item_bandolier
		item_power_* weapon_hyperblaster weapon_chaingun point_combat monster_soldier* monster_infantry monster_gunner
		monster_berserk misc_teleporter misc_deadsoldier light_mine*`),
	Dialects: []string{"quake2", "quake2-valve"},
	Names:    quake2Names,
	Directions: Directions{
		AngleKey: "angle",
		Facings:  quake2Facings,
		Axes:     familyAxes,
		Lengths: slices.Concat([]LengthRow{
			lipOfDoor, lipOfButton, lipOfPlat, {Who: brushes("func_plat2"), Key: "lip", Along: Upward},
		}, familyLengths),
		MovesByMins: list("func_train"),
	},
	Compiler: quake2Compiler,
	Play: Play{
		Starts: list(`info_player_start info_player_deathmatch info_player_coop info_player_team1
			info_player_team2`),
		Exits:           list("target_changelevel"),
		ExitsNameStarts: true,
		EyeHeight:       22,
		NotEasyFlag:     256,
	},
	Lights: quake2Lights,
	Keys:   keyTable(quake2Keys, ericwKeys, familyKeys),
}

// These are also the facts of the games on Quake 2's engine.
var (
	quake2Names = Names{
		FoldsKeys:  true,
		FoldsNames: true,
		NameKey:    "targetname",
		// Another level's exit names these.
		IdleNamed:   list("info_player_* info_landmark"),
		DefinedLink: Fire,
	}
	quake2Compiler = Compiler{Contents: Bits, NeedsSealing: true, NoFillKeys: ericwNoFillKeys, MaxCoord: MaxNetworkCoord}
	quake2Lights   = Lights{DefaultCone: 20, SwitchesStyles: true}
)

var quake2Keys = []KeyRow{
	{Path, "point_combat target_actor hint_path target_camera misc_viper misc_strogg_ship misc_crashviper", "target"},
	{Path, "misc_transport", "target"},
	{Path, "func_button", "pathtarget"},
	{Teleport, "trigger_ctf_teleport", "target"},
	{Aim, "target_laser target_steam misc_viper_missile dynamic_light", "target"},
	{Refers, `trigger_elevator turret_* target_anger target_lightramp func_clock target_light target_healthbar
		trigger_fog info_nav_lock target_changelevel`, "target"},
	{Refers, "turret_invisible_brain target_anger", "killtarget"},
	{Refers, "target_camera func_eye", "pathtarget"},
	{Refers, "*", "shadowlightstyletarget"},
	{Fire, "*", "healthtarget"},
	{Team, "*", "team"},
	// These hold classes.
	{Plain, "target_spawner", "target"},
	{Plain, "*", "item reinforcements start_items"},

	{MinYaw, "turret_breach", "minyaw"},
	{Direction, "*", "_sun_vector"},
	{SpinAxis, "*", "skyaxis"},
	{Mins, "trigger_*", "mins"},
	{Height, "*", "heightfog_start_dist heightfog_end_dist heightfog_start_dist_off heightfog_end_dist_off"},
	{LocalOffset, "func_eye", "eye_position"},
	{Size, "func_eye target_light", "radius"},
	{Size, "*", "shadowlightradius shadowlightstartfadedistance shadowlightendfadedistance fade_start_dist fade_end_dist"},
	{Plain, "*", "maxyaw light style"},
}

var quake2Facings = slices.Concat([]FacingRow{
	{NoFacing, anyOf(worldClasses + " misc_external_map")},
	{NoFacing, brushes("func_plat func_plat2 func_train func_door_rotating func_areaportal")},
	{MovesAlong, anyOf("func_door func_door_secret* func_button func_water trigger_monsterjump trigger_flashlight")},
	{MovesAlong, points("target_splash target_spawner target_blaster target_laser target_steam")},
	{MovesAlong, points("target_mal_laser monster_turret")},
	spotCones,
	{MovesAlong, points("light_spot")},
	{MovesAlong, points("target_actor").flagged(1)},
	{NoneAtZero, anyOf("trigger_*")},
	{BuiltWithTarget, points("turret_driver")},
	{BuiltWithMuzzle, brushes("turret_breach")},
	{BuiltFacing, brushes("turret_base func_eye")},
	{TurnsBrushes, brushes("*")},
	{FacesEast, points("misc_* info_landmark light_mine*")},
}, familyFacings)
