package profile

import "slices"

// textureLists are the compilers' classes whose keys are the names of textures.
const textureLists = "info_texlights info_minlights info_chopscale info_smoothvalue info_translucent info_angularfade"

// engineFields are the keys that the engine takes, in any case, before a class sees them.
const engineFields = `globalname oldorigin velocity basevelocity movedir avelocity punchangle v_angle fixangle
	idealpitch pitch_speed ideal_yaw yaw_speed modelindex model viewmodel weaponmodel absmin absmax mins maxs size ltime
	nextthink solid movetype skin body effects gravity friction light_level frame scale sequence animtime framerate
	controller blending rendermode renderamt rendercolor renderfx health frags weapons takedamage deadflag view_ofs
	button impulse chain dmg_inflictor enemy aiment owner groundentity flags colormap team max_health teleport_time
	armortype armorvalue waterlevel watertype target netname message dmg_take dmg_save dmg dmgtime noise noise1 noise2
	noise3 speed air_finished pain_finished radsuit_finished`

var halfLife = &Profile{
	Name:    "halflife",
	Title:   "Half-Life",
	Headers: list("halflife goldsrc counterstrike svencoop"),
	Telltales: list(`multi_manager multisource ambient_generic monstermaker trigger_auto env_beam env_glow env_render
		env_sprite env_sound env_shake env_spark light_environment scripted_sequence info_landmark infodecal
		info_texlights func_healthcharger func_recharge func_tracktrain func_wall_toggle path_track item_suit
		item_battery item_healthkit weapon_crowbar weapon_9mm* ammo_9mm* monster_headcrab monster_scientist`),
	Dialects: []string{"valve220", "quake"},
	Names: Names{
		NameKey:     "targetname",
		IdleNamed:   list("info_landmark trigger_transition"),
		Managers:    managers,
		ManagerKeys: slices.Concat(managerKeys, list(engineFields)),
		// Many mods have taken over Source's "!activator" and its like.
		FixedNames: list(`game_player* game_round_* game_entity_restart n_min n_max n_recharger* n_draw* n_leaving*
			n_teleport* n_dead n_ending !*`),
		DefinedLink: Fire,
	},
	Directions: Directions{
		AngleKey: "angles",
		Facings:  halfLifeFacings,
		Axes:     valveAxes,
		Lengths:  slices.Concat([]LengthRow{lipOfButton, valvePlatDrop}, familyLengths),
	},
	Compiler: Compiler{
		Contents:      ToolNames,
		NamesCurrents: true,
		NeedsSealing:  true,
		NoFillKeys:    ericwNoFillKeys,
		Classes: list(`info_compile_parameters info_hullshape info_sunlight light_surface light_shadow light_bounce
			info_overview_point info_portal info_leaf func_vis ` + textureLists),
		OpenClasses: list(textureLists + " game_player_equip"),
		MaxCoord:    MaxNetworkCoord,
	},
	Play: Play{
		Starts:       list("info_player_start info_player_deathmatch info_player_coop info_vip_start info_ctfspawn"),
		Exits:        list("trigger_changelevel trigger_endsection game_end"),
		EyeHeight:    28,
		OriginAtFeet: list("monster_*"),
	},
	Lights: Lights{
		NoLights: list("light_shadow light_bounce light_surface"),
		Falloff:  InverseSquare, DefaultCone: 20, InnerConeKey: "_cone", OuterConeKey: "_cone2", SwitchesStyles: true,
	},
	Files: FileOrder{LooseFilesWin: true},
	Keys:  keyTable(halfLifeKeys, ericwKeys, familyKeys),
}

var halfLifeKeys = []KeyRow{
	{Fire, "monster_turret monster_miniturret monster_sentry", "target"},
	{Path, "func_vehicle func_guntarget info_bigmomma", "target"},
	{Aim, "trigger_camera info_intermission", "target"},
	{Refers, `func_traincontrols func_vehiclecontrols func_tankcontrols* func_op4mortarcontroller env_render
		trigger_changetarget trigger_setorigin game_player_team info_portal`, "target"},
	{Fire, "func_door* func_water path_track", "netname"},
	{Fire, "path_corner path_track func_guntarget", "message"},
	{Fire, "*", "TriggerTarget reachtarget intarget outtarget incount outcount m_iszNewTarget"},
	{Path, "monster_bigmomma", "netname"},
	{Path, "*", "altpath toptrack bottomtrack moveto"},
	{SpawnedName, "monstermaker", "netname"},
	{Team, "monster_*", "netname"},
	{Refers, "*", `master train laserentity m_iszXController m_iszYController landmark copypointer LightningStart
		LightningEnd LaserTarget light_origin zhlt_usemodel zhlt_copylight zhlt_usestyle zhlt_hull# _fname`},
	{RefersOrClass, "*", "m_iszEntity"},
	{RefersOrClass, "scripted_sentence", "entity listener"},
	// These hold a class, or a name in another level.
	{Plain, "*", "monstertype changetarget globalname globalstate"},

	{PlaceOrZero, "func_rotating", "spawnorigin"},
	{Place, "*", "model_center"},
	{Direction, "*", "velocity basevelocity"},
	{Size, "func_tank*", "barrel barrelz minRange maxRange"},
	{Lateral, "func_tank*", "barrely"},
	{Size, "func_vehicle", "length width height"},
	{Size, "func_mortar_field", "m_flSpread"},
	{Size, "env_sound env_shake env_beam info_bigmomma scripted_* aiscripted_*", "radius Radius m_flRadius"},
	{Tied, "*", "zhlt_transform zhlt_minsmaxs"},

	{Plain, "*", "zhlt_* compiler wadconfig wadcfgfile convertto convertfrom style sounds MaxRange"},
}

var halfLifeFacings = slices.Concat([]FacingRow{
	{NoFacing, anyOf(worldClasses + " misc_external_map")},
	{TurnsBrushes, brushes("func_door_rotating")},
	{MovesAlong, anyOf(`func_door func_water momentary_door func_button func_conveyor trigger_push trigger_monsterjump
		*gibshooter env_shooter env_blood`)},
	// A breakable's yaw is the way that its pieces fly.
	{FacesEast, brushes("func_breakable func_pushable").having("explosion=1")},
	{NoFacing, brushes(`trigger_* func_wall func_wall_toggle func_monsterclip func_illusionary func_plat func_platrot
		func_trackchange func_trackautochange func_breakable`)},
	{BuiltWithTarget, brushes("func_traincontrols func_vehiclecontrols")},
	{BuiltFacing, brushes("func_tank* func_tracktrain func_vehicle").except("func_tankcontrols*")},
	{TurnsBrushes, brushes("*")},
	// The game takes a sprite's yaw for its roll.
	{NoFacing, points("env_sprite env_glow")},
	{AimsByPitch, points("light_spot light_environment")},
	{FacesEast, points("monstermaker scripted_sequence aiscripted_sequence cycler* item_* weapon_* ammo_* xen_*")},
	{FacesEast, points("hostage_entity armoury_entity")},
	{FacesEast, points("trigger_camera info_intermission info_vip_start info_ctfspawn info_bigmomma")},
}, familyFacings)

// valveAxes and valvePlatDrop are Half-Life's, which Source has kept.
var (
	valveAxes = slices.Concat(familyAxes, []AxisRow{
		{Who: anyOf("func_trackchange func_trackautochange"), X: 64, Y: 128, AmountKey: "rotation"},
		{Who: anyOf("beam_spotlight"), X: 16, Y: 32, IsOwn: true, Reverse: 8},
	})
	valvePlatDrop = LengthRow{
		Who: brushes("func_plat func_platrot func_trackchange func_trackautochange"),
		Key: "height", Along: Upward, Default: -PlatLip, AddsHeight: true,
	}
)
