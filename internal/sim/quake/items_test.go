package quake_test

import (
	"strings"
	"testing"

	"mappipe/internal/sim"
)

func item(keys string) string { return point(keys + " origin=500,0,30") }

func TestItems(t *testing.T) {
	try(t, []trial{
		{name: "it drops to the floor", entities: item("item_shells"), commands: "expect state #1 origin.z=0.031"},
		{name: "with no floor, or in a wall, it is lost", brushes: box("w", 900, -99, 0, 1100, 99, 400),
			entities: point("item_shells origin=0,500,251") + point("item_shells origin=1000,0,300"), commands: "expect gone (item_shells)"},
		{name: "it is taken from 16 away", entities: item("item_armor1"),
			commands: "place 451 0 24; wait 0.1; expect none event=pickup; place 452 0 24; wait 0.1; expect event=pickup; also gone #1"},
		{name: "health is refused at 100, and then fires nothing", entities: item("item_health target=a") + point("info_notnull targetname=a"),
			commands: "touch #1; expect none *; damage player 10; touch #1; expect id=2 event=use; also state player health=100"},
		{name: "rotten health gives 15", entities: item("item_health spawnflags=3"), commands: "damage player 50; touch #1; expect state player health=65"},
		{name: "a megahealth wears off", entities: item("item_health spawnflags=2"),
			commands: "touch #1; wait 4.9; expect state player health=200; wait 10; expect state player health=190; wait 200; expect state player health=100"},
		{name: "armour takes its share, rounded up", commands: "give item_armor1; damage player 10; damage player 1; expect state player health=93 armor=96; also none amount<7"},
		{name: "worse armour is refused", entities: item("item_armor1"), commands: "give item_armor2; touch #1; expect none event=pickup"},
		{name: "the pentagram saves health but not armour, for 30 s",
			commands: "give item_artifact_invulnerability; give item_armorInv; damage player 100; expect state player health=100 armor=120 items=item_artifact_invulnerability; wait 31; expect state player not items=item_*"},
		{name: "a full pouch refuses shells, but never cells", entities: item("item_shells spawnflags=1") + item("item_shells spawnflags=1") + item("item_weapon spawnflags=1") + item("item_cells"),
			commands: "touch #1; touch #2; expect id=2 event=pickup; touch #3; expect none *; give item_cells; give weapon_lightning; touch #4; expect event=pickup"},
		{name: "weapons are held", entities: item("weapon_nailgun"), commands: "touch #1; expect state player items=weapon_nailgun"},
		{name: "a second key stays", entities: item("item_key1"), commands: "give item_key1; touch #1; expect none event=pickup"},
		{name: "a rune says so", entities: item("item_sigil spawnflags=1"), commands: `touch #1; expect text="You got the rune!"`},
		{name: "nothing comes back in single player", entities: item("item_armor1"), commands: "touch #1; wait 400; expect gone #1"},
		{name: "in deathmatch it does", settings: sim.Settings{Deathmatch: true}, entities: item("item_armor1") + item("weapon_nailgun"),
			commands: "touch #1; touch #2; wait 19.9; expect none event=respawn; wait 0.2; expect id=1 event=respawn; also gone #2; wait 10; touch #2; expect id=2 event=pickup"},
	})
}

func TestTraps(t *testing.T) {
	shooter := func(keys string) string { return point(keys + " origin=266,0,32 angle=180") }
	try(t, []trial{
		{name: "a spike flies at 500, does 9 and shoves", entities: shooter("trap_spikeshooter targetname=a"),
			commands: "fire a; wait 0.45; expect none event=damage; wait 0.1; expect event=damage by=1 amount=9; also state player velocity.x<0"},
		{name: "a super spike does 18", entities: shooter("trap_spikeshooter targetname=a spawnflags=1"), commands: "fire a; wait 1; expect amount=18"},
		{name: "a laser flies at 600 and does 15", entities: shooter("trap_spikeshooter targetname=a spawnflags=3"), commands: "fire a; wait 0.45; expect amount=15"},
		{name: "a wall stops it", brushes: box("w", 100, -64, 0, 116, 64, 99), entities: shooter("trap_spikeshooter targetname=a"), commands: "fire a; wait 9; expect none event=damage"},
		{name: "it finds a monster that it only grazes", entities: shooter("trap_spikeshooter targetname=a") + point("monster_army origin=150,30,24"), commands: "fire a; wait 1; expect id=2 event=damage"},
		{name: "but a laser does not", entities: shooter("trap_spikeshooter targetname=a spawnflags=2") + point("monster_army origin=150,30,24"), commands: "fire a; wait 1; expect none id=2 event=damage; also event=impact origin.x<17"},
		{name: "a shooter starts by the level's clock", entities: shooter("trap_shooter wait=2 nextthink=3"),
			commands: "wait 2.9; expect none event=launch; wait 0.2; expect event=launch; wait 1.8; expect none event=launch; wait 0.2; expect event=launch"},
		{name: "a fireball does 20", entities: point("misc_fireball origin=0,0,60"), commands: "wait 20; expect event=damage amount=20 by=1"},
		{name: "a box blasts by the distance", entities: point("misc_explobox origin=100,0,0"), commands: "wait 1; damage #1 20; expect id=player amount=109"},
		{name: "it sets off the next, whose list of victims replaces its own, and fires nothing",
			entities: point("misc_explobox origin=100,0,0 target=a") + point("misc_explobox2 origin=200,0,0") + point("info_notnull targetname=a"),
			commands: "wait 1; damage #1 20; expect none id=player; also id=2 event=kill by=1; also none event=use; also gone (misc_*)"},
		{name: "a wall shelters from it", brushes: box("w", 50, -99, 0, 60, 99, 99), entities: point("misc_explobox origin=100,0,0"), commands: "damage #1 20; expect none id=player"},
		{name: "a box is solid", entities: point("misc_explobox origin=100,-16,0"), commands: "move 1 forward=400; expect state player origin.x=83.969"},
	})
}

func TestALostKeyIsReported(t *testing.T) {
	_, log := run(t, sim.Settings{}, "", item("item_key1"), item("item_shells"), point("info_player_start"))
	if len(log) != 1 || !strings.Contains(log[0], "#1 item_key1 is lost") {
		t.Errorf("got %q", log)
	}
}
