package classes

import "strings"

// Role is the part that a class plays in a level's logic.
type Role uint8

// The roles that a class can have. Most are named for the Quake class that has the role.
const (
	Unknown   Role = iota
	Inert          // persists, but neither fires nor responds to a use
	Transient      // removed right after loading
	Static         // removed right after loading, but the engine goes on drawing it
	Compiled       // consumed by the compiler
	Door
	SecretDoor
	Button
	Plat
	Train
	PathCorner
	Wall
	Trigger
	Relay
	Counter
	Teleporter
	Destination
	Tripwire // fires once when touched, and ignores a use
	Item
	Monster
	Boss
	OldOne
	Lightning
	Light // a light that may be switchable
	Shooter
	Effect // only plays a sound or shows a message
)

// Shape says whether a class has brushes.
type Shape uint8

// A class may allow either form, or be only a point entity, or only a brush entity.
const (
	AnyShape Shape = iota
	Point
	Brushes
)

// quakeClasses lists the classes of the original game and of its compilers.
//
//nolint:lll // a table
var quakeClasses = []struct {
	role  Role
	shape Shape
	names string
}{
	{Compiled, AnyShape, "worldspawn func_group"},
	{Compiled, Brushes, "func_detail func_detail_wall func_detail_fence func_detail_illusionary func_illusionary_visblocker"},
	// What the entity becomes is named by one of its keys.
	{Unknown, AnyShape, "misc_external_map"},
	{Door, Brushes, "func_door"},
	{SecretDoor, Brushes, "func_door_secret"},
	{Button, Brushes, "func_button"},
	{Plat, Brushes, "func_plat"},
	{Train, Brushes, "func_train"},
	{Train, Point, "misc_teleporttrain"},
	{PathCorner, Point, "path_corner"},
	{Wall, Brushes, "func_wall func_episodegate func_bossgate"},
	{Static, Brushes, "func_illusionary"},
	{Trigger, Brushes, "trigger_multiple trigger_once trigger_secret"},
	{Relay, AnyShape, "trigger_relay"},
	{Counter, AnyShape, "trigger_counter"},
	{Teleporter, Brushes, "trigger_teleport"},
	{Destination, Point, "info_teleport_destination"},
	{Tripwire, Brushes, "trigger_changelevel trigger_onlyregistered"},
	{Inert, Brushes, "trigger_hurt trigger_push trigger_monsterjump trigger_setskill"},
	{Item, Point, `item_health item_armor1 item_armor2 item_armorInv item_shells item_spikes item_rockets item_cells item_weapon
		item_key1 item_key2 item_sigil item_artifact_invulnerability item_artifact_envirosuit item_artifact_invisibility
		item_artifact_super_damage weapon_supershotgun weapon_nailgun weapon_supernailgun weapon_grenadelauncher
		weapon_rocketlauncher weapon_lightning`},
	{Monster, Point, `monster_army monster_dog monster_enforcer monster_knight monster_hell_knight monster_ogre monster_ogre_marksman
		monster_demon1 monster_shambler monster_shalrath monster_zombie monster_tarbaby monster_wizard monster_fish`},
	{Boss, Point, "monster_boss"},
	{OldOne, Point, "monster_oldone"},
	{Lightning, Point, "event_lightning"},
	{Light, Point, "light light_fluoro"},
	{Static, Point, "light_globe light_torch_small_walltorch light_flame_large_yellow light_flame_small_yellow light_flame_small_white"},
	{Shooter, Point, "trap_spikeshooter trap_shooter"},
	// These two classes are mappipe's own.
	{Effect, Point, "func_sound func_message"},
	{Transient, AnyShape, "info_null noclass"},
	{Inert, AnyShape, "info_notnull"},
	{Inert, Point, `info_player_start info_player_start2 info_player_coop info_player_deathmatch testplayerstart info_intermission
		light_fluorospark misc_explobox misc_explobox2 misc_fireball misc_noisemaker air_bubbles viewthing ambient_suck_wind
		ambient_drone ambient_flouro_buzz ambient_drip ambient_comp_hum ambient_thunder ambient_light_buzz ambient_swamp1 ambient_swamp2`},
}

// KeyType is what kind of value a key takes.
type KeyType uint8

// The kinds of value that a key can take.
const (
	Text KeyType = iota
	Number
	Vector
	Function // the name of a QuakeC function, which can give any class any behaviour
)

// quakeKeys lists the keys that the original game has a field for, on every class, and after them the keys that
// its compilers and today's engines read.
//
//nolint:lll // a table
var quakeKeys = map[KeyType]string{
	Text: `classname target targetname killtarget message map wad model mdl noise noise1 noise2 noise3 noise4 netname deathtype
		weaponmodel owner enemy oldenemy goalentity movetarget groundentity chain aiment dmg_inflictor trigger_field
		light sky skyfog fog color sunlight_color sunlight_mangle sun_mangle`,
	Number: `angle spawnflags delay wait speed lip height dmg health count sounds style worldtype t_width t_length yaw_speed nextthink
		effects frame skin items volume distance cnt state flags solid movetype takedamage max_health armortype armorvalue
		modelindex ltime frags weapon weaponframe currentammo ammo_shells ammo_nails ammo_rockets ammo_cells deadflag
		button0 button1 button2 impulse fixangle idealpitch ideal_yaw colormap team teleport_time waterlevel watertype
		dmg_take dmg_save light_lev aflag healamount healtype pausetime search_time attack_state attack_finished pain_finished
		show_hostile lefty waitmin waitmax fly_sound dmgtime air_finished bubble_count swim_flag jump_flag walkframe hit_z
		invincible_finished invisible_finished super_damage_finished radsuit_finished wasinpain inpain axhitme
		mapversion alpha scale wateralpha lavaalpha slimealpha telealpha deviance sunlight sunlight2 minlight`,
	Vector: `origin angles mangle velocity avelocity movedir mins maxs size absmin absmax oldorigin view_ofs v_angle punchangle
		pos1 pos2 dest dest1 dest2 finaldest finalangle`,
	Function: "use touch think think1 blocked th_stand th_walk th_run th_missile th_melee th_pain th_die",
}

// The spawnflags that bear on the wiring.
const (
	DoorDontLink      = 4 // the door links no others, and so gets no trigger field either
	DoorGoldKey       = 8
	DoorSilverKey     = 16
	DoorToggle        = 32
	TriggerNoTouch    = 1
	SecretOpenOnce    = 1
	SecretAlwaysShoot = 16
	ZombieCrucified   = 1
)

// The classes of the two keys.
const (
	SilverKey = "item_key1"
	GoldKey   = "item_key2"
)

// MaxSounds returns the highest "sounds" value that a class of the original
// game has sounds for, and whether that key picks from a list at all.
func MaxSounds(class string) (last float64, ok bool) {
	switch class {
	case "func_door":
		return 4, true
	case "func_button", "func_door_secret", "trigger_multiple", "trigger_once", "trigger_secret", "func_sound":
		return 3, true
	case "func_plat":
		return 2, true
	case "func_train":
		return 1, true
	}
	return 0, false
}

func builtInClasses() map[string]*Class {
	all := map[string]*Class{}
	for _, row := range quakeClasses {
		for name := range strings.FieldsSeq(row.names) {
			all[name] = &Class{Name: name, Role: row.role, Shape: row.shape, Original: true}
		}
	}
	return all
}

func builtInKeys() map[string]KeyType {
	all := map[string]KeyType{}
	for t, names := range quakeKeys {
		for name := range strings.FieldsSeq(names) {
			all[name] = t
		}
	}
	return all
}
