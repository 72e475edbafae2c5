package profile

import "slices"

var source = &Profile{
	Name:     "source",
	Title:    "Source",
	Headers:  list("source"),
	Dialects: []string{"valve220"},
	UsesVMF:  true,
	Rules:    Rules{HasConnections: true},
	Names: Names{
		FoldsKeys:       true,
		FoldsNames:      true,
		HasTargetSyntax: true,
		NameKey:         "targetname",
		IdleNamed:       list("*"),
		NameInputs:      list(sourceNameInputs),
		FirstWordInputs: list("setrelationship forcenpctoactbusy forcethisnpctoactbusy forceinteractionwithnpc"),
		DefinedLink:     Refers,
	},
	Directions: Directions{
		AngleKey: "angles",
		Facings:  sourceFacings,
		Implied: []ImpliedRow{
			{brushes("func_door func_water func_button func_conveyor func_movelinear func_water_analog"), "movedir", "0 0 0"},
			{brushes("trigger_push"), "pushdir", "0 0 0"},
			{brushes("trigger_catapult"), "launchDirection", "0 0 0"},
			{anyOf("env_blood"), "spraydir", "0 0 0"},
			{anyOf("func_breakable* func_physbox*").having("explosion=1 explosion=2"), "gibdir", "0 0 0"},
		},
		Axes:    valveAxes,
		Lengths: slices.Concat([]LengthRow{lipOfButton, valvePlatDrop}, familyLengths),
	},
	Compiler: Compiler{
		Contents:     ToolNames,
		NeedsSealing: true,
		NoOccupants: []Who{
			anyOf("func_detail func_instance* func_viscluster env_cubemap info_overlay* info_no_dynamic_shadow"),
		},
		Classes:     list("func_instance func_instance_parms func_instance_io_proxy func_instance_origin func_viscluster"),
		OpenClasses: list("func_instance* game_player_equip"),
		MaxCoord:    maxEditorCoord,
	},
	Play: Play{
		Starts: list(`info_player_start info_player_deathmatch info_player_coop info_player_teamspawn
			info_player_counterterrorist info_player_terrorist info_player_combine info_player_rebel info_player_allies
			info_player_axis info_coop_spawn info_survivor_position`),
		EyeHeight:    64,
		OriginAtFeet: list("*"),
	},
	Look: Look{HasShaders: true},
	Lights: Lights{
		Falloff: InverseSquare, DefaultCone: 20, InnerConeKey: "_inner_cone", OuterConeKey: "_cone", SwitchesStyles: true,
	},
	Keys: keyTable(sourceKeys, familyKeys),
}

var sourceKeys = []KeyRow{
	{OwnName, "*", "targetname"},
	{Path, "path_* func_train func_tracktrain func_tanktrain", "target"},
	{Path, "*", "altpath nextkey toptrack bottomtrack"},
	{Path, "point_viewcontrol", "moveto"},
	{Teleport, "trigger_teleport", "target"},
	{Aim, "light* env_sun", "target"},
	{Fire, "func_button func_door* trigger_once trigger_multiple trigger_relay trigger_counter", "target"},
	{Refers, "*", "target# " + sourceNameKeys},
	{Refers, "env_soundscape*", "position#"},
	{Refers, "logic_scene_list_manager", "scene#"},
	{Refers, "point_script_use_target", "model"},
	{Refers, "trigger_soundscape", "soundscape"},
	{RefersOrClass, "*", "actor subject allowuse seeentity m_iszentity searchname"},
	{RefersOrClass, "scripted_sentence", "entity listener"},
	{SpawnedName, "*", "*targetname renamenpc"},
	{Team, "*", "squadname npcsquadname hintgroup npchintgroup newhintgroup assaultgroup"},
	{Team, "info_node* info_hint", "group"},
	// These hold a class, or a name in another level.
	{Plain, "*", "npctype itemclass filterclass globalname globalstate"},

	{Place, "*", `hingeaxis slideaxis springaxis attachpoint lowerleft lowerright upperleft upperright point0 point1
		rescueeyepos teleport_origin basisorigin`},
	{Place, "phys_pulleyconstraint", "position2"},
	{Place, "func_elevator", "top bottom"},
	{Places, "*", "axis"},
	{Height, "env_fog_controller", "heightfogstart"},
	{Offset, "*", "teleportoffset targetpoint _shadoworiginoffset"},
	{Direction, "*", "basisu basisv basisnormal fogdir damageforce directionsuppressaircontrol velocity basevelocity"},
	{Angles, "*", `movedir pushdir launchdirection impulse_dir spraydir gibdir gibangles postspawndirection ajarangles
		anglestoface setlinearforceangles`},
	{Mins, "*_blocker", "mins boxmins"},
	{YawSpin, "phys_motor", "speed"},
	{YawSpin, "phys_torque", "force"},
	{Tied, "info_ladder func_*ladder", "mins.x normal.x"},
	{Size, "func_tank*", "barrel barrelz minrange maxrange"},
	{Lateral, "func_tank*", "barrely"},
	// These are relative to the player, or are Hammer's and the compiler's.
	{Plain, "*", "punchangle preferredcarryangles id hammerid mindxlevel maxdxlevel portalnumber overlayid sides# error"},
	{Plain, "*", "mincpulevel maxcpulevel mingpulevel maxgpulevel disablex360"},
	{Plain, "info_overlay", "uv# startu endu startv endv"},
	{Plain, "worldspawn", "world_mins world_maxs"},
}

// fixedOrientation is the spawnflag of a train that does not turn to follow its track.
const fixedOrientation = 16

var sourceFacings = slices.Concat([]FacingRow{
	{NoFacing, anyOf(worldClasses)},
	{TurnsBrushes, brushes("func_tracktrain func_tanktrain").flagged(fixedOrientation)},
	{TurnsBrushes, brushes("func_tracktrain func_tanktrain").having("orientationtype=0")},
	{BuiltWithTarget, brushes("func_traincontrols")},
	{BuiltFacing, brushes("func_tank* func_tracktrain")},
	{TurnsBrushes, brushes("*")},
	// An overlay lies in the plane of its basis.
	{NoFacing, points("info_overlay")},
	{AimsByPitch, points("light_spot light_environment light_directional light_dynamic env_sun").having("pitch")},
	{FacesEast, points(`func_instance light_spot light_environment point_teleport point_viewcontrol point_camera
		point_spotlight beam_spotlight env_projectedtexture env_entity_maker info_teleport* item_* weapon_* scripted_*`)},
	{FacesEast, points("*").having("angles")},
}, familyFacings)
