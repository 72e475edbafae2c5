package profile

// This file has the rows that several games have inherited from Quake, or share through a compiler.

// worldClasses are the classes whose brushes the compilers merge into the world.
const worldClasses = "worldspawn func_group func_detail* func_illusionary_visblocker"

// familyKeys are the keys that mean the same in all the games. Mods number their further links, as in target2.
var familyKeys = []KeyRow{
	{OwnName, "*", "targetname#"},
	{Kill, "*", "killtarget#"},
	{Path, "func_train* func_tracktrain misc_teleporttrain path_*", "target"},
	{Teleport, "trigger_teleport* misc_teleporter", "target"},
	{Aim, "light*", "target"},
	{Fire, "*", "target# deathtarget# pathtarget# angrytarget# itemtarget#"},
	{Path, "*", "combattarget#"},
	{Mangle, "light*", "mangle"},
	{Angles, "*", "mangle"},
	{Plain, "*", "classname origin angle angles spawnflags mapversion wad _wad _tb_* _name _comment model map"},
}

// ericwKeys are the keys of ericw-tools, which compile for Quake, Hexen 2, Quake 2 and Half-Life. The light compiler
// takes its keys with or without a leading "_".
var ericwKeys = []KeyRow{
	{Refers, "*", "_switchableshadow_target switchableshadow_target _surflight_targetname _autominlight_target"},
	{Mangle, "*", `_sunlight_mangle sunlight_mangle _sun_mangle sun_mangle _sun_angle sun_angle _sun2_mangle sun2_mangle
		_project_mangle project_mangle`},
	{Mangle, "light*", "_mangle"},
	{Plain, "*", "_external_map* _surface _sky_surface _sun_surface _lightgrid_dist"},
}

// ericwNoFillKeys let an entity stand in the void.
var ericwNoFillKeys = []string{"_nofill", "_lightgrid_hint"}

// familyFacings come after a game's own rows.
var familyFacings = []FacingRow{
	{NoFacing, anyOf(worldClasses + " misc_external_map")},
	{TurnsBrushes, brushes("*rotating*")},
	slidingClasses,
	{MovesAlong, anyOf("target_laser* target_blaster*")},
	{NoneAtZero, anyOf("trigger_*")},
	{FacesIfStated, brushes("*")},
	{FacesEast, points("monster_* npc_* prop_* info_player_* testplayerstart")},
	{FacesEast, points("info_teleport_destination* misc_teleporter_dest*")},
	{FacesEast, points("*").having("model mdl")},
	{FacesIfStated, points("light*")},
}

// slidingClasses move along their angle in every game that has kept their names.
var slidingClasses = FacingRow{
	MovesAlong, anyOf("func_door* func_button* func_water* func_conveyor* trigger_monsterjump* trap_*"),
}

// spotCones is for the games in which the key "angle" of a spotlight is its width.
var spotCones = FacingRow{AngleIsCone, anyOf("light*").having("target mangle _mangle _surface_spotlight")}

// movers picks the sliding movers by a word of their class. On other classes the length keys hold speeds, counts and
// frames.
var movers = Who{
	Classes:   list("*door* *button* *plat* *lift* *elev* *water* *movelinear* *bob* *track*"),
	Except:    list("trigger_*"),
	IsBrushes: true,
}

// The lengths that the games since Quake use if a mover has no "lip".
const (
	DoorLip   = 8
	ButtonLip = 4
	PlatLip   = 8
)

var (
	lipOfDoor   = LengthRow{Who: brushes("func_door"), Key: "lip", Along: Forward, Default: DoorLip}
	lipOfButton = LengthRow{Who: brushes("func_button"), Key: "lip", Along: Forward, Default: ButtonLip}
	lipOfPlat   = LengthRow{Who: brushes("func_plat"), Key: "lip", Along: Upward, Default: PlatLip}
	// dropOfPlat is for the games in which a plat's lip is fixed, so that only "height" can state a scaled travel.
	dropOfPlat = LengthRow{Who: brushes("func_plat"), Key: "height", Along: Upward, Default: -PlatLip, AddsHeight: true}
)

// SecretFirstDown is the spawnflag of a secret door that goes down first, and not to the side.
const SecretFirstDown = 4

// familyLengths come after a game's own rows. On a rotating entity "distance" is in degrees.
var familyLengths = []LengthRow{
	{Who: movers, Key: "lip", Along: Forward},
	{Who: movers, Key: "height", Along: Upward},
	{Who: brushes("func_door_secret").flagged(SecretFirstDown), Key: "t_width", Along: Upward},
	{Who: movers, Key: "t_width", Along: Sideways},
	{Who: movers, Key: "t_length", Along: Forward},
	{Who: movers, Key: "movedistance"},
	{Who: movers, Key: "wheels"},
	{Who: movers.except("*rot*"), Key: "distance", Along: Forward},
}

// familyAxes are Quake 2's and Half-Life's, which Quake's mods have taken over.
var familyAxes = []AxisRow{
	{Who: anyOf("func_door_rotating func_rot_button"), X: 64, Y: 128, Reverse: 2},
	{Who: anyOf("func_rotating"), X: 4, Y: 8, Reverse: 2},
	{Who: anyOf("momentary_rot_button func_pendulum"), X: 64, Y: 128, AmountKey: "distance"},
	{Who: anyOf("func_platrot"), X: 64, Y: 128, AmountKey: "rotation"},
}

// quakeStarts are the starts of Quake and of the games that have kept its names.
var quakeStarts = list("testplayerstart info_player_start info_player_deathmatch info_player_coop info_player_start2")

// Half-Life's multi_manager, which mods of other games have taken over, and its keys that are no names.
var (
	managers    = list("multi_manager")
	managerKeys = list("classname targetname origin angle angles spawnflags wait _*")
)

// The limits of a level's coordinates, in map units.
const (
	// MaxNetworkCoord is where the coordinates that the older games send to their clients wrap round.
	MaxNetworkCoord = 4096
	// maxEditorCoord is where editors and compilers give up.
	maxEditorCoord = 65536
)
