package classes

import "strings"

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

// toolKeys lists the keys that have an effect whatever fields a game has, since an engine, an editor or a compiler
// reads them. The light compilers take their keys with or without a leading "_".
var toolKeys = strings.Fields(`angle light alpha scale wad mapversion MaxRange sky skyname qlsky skyroom skyfog fog
	wateralpha lavaalpha slimealpha telealpha color deviance minlight minlight_color mincolor dirt shadow
	shadowself shadowworldonly phong phong_angle sunlight sunlight2 sunlight3 sunlight_color sunlight_mangle
	sun_mangle`)

// lightKeys lists the further keys that the light compilers read on lights and on the world.
var lightKeys = strings.Fields(`delay wait style mangle target targetname samples anglesense anglescale softangle
	falloff sun surface bounce bouncescale range dist gamma ambient dirtdepth dirtscale dirtgain dirtmode`)

func builtInKeys() map[string]KeyType {
	all := map[string]KeyType{}
	for t, names := range quakeKeys {
		for name := range strings.FieldsSeq(names) {
			all[name] = t
		}
	}
	return all
}
