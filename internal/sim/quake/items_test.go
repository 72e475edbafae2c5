package quake_test

import (
	"strings"
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

func item(keys string) string { return fixture.Entity(keys + " origin=500,0,30") }

func TestItems(t *testing.T) {
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "an item drops to the floor", Entities: item("item_shells"), Commands: "expect state #1 origin.z=0.031"},
		{Name: "with no floor, or in a wall, it is lost", Brushes: fixture.Box("w", 900, -99, 0, 1100, 99, 400),
			Entities: fixture.Entity("item_shells origin=0,500,251") + fixture.Entity("item_shells origin=1000,0,300"), Commands: "expect gone (item_shells)"},
		{Name: "an item is taken from 16 away", Entities: item("item_armor1"),
			Commands: "place 451 0 24; wait 0.1; expect none event=pickup; place 452 0 24; wait 0.1; expect event=pickup; also gone #1"},
		{Name: "health is refused at 100, and then fires nothing", Entities: item("item_health target=a") + fixture.Entity("info_notnull targetname=a"),
			Commands: "touch #1; expect none *; damage player 10; touch #1; expect id=2 event=use; also state player health=100"},
		{Name: "rotten health gives 15", Entities: item("item_health spawnflags=3"), Commands: "damage player 50; touch #1; expect state player health=65"},
		{Name: "a megahealth wears off", Entities: item("item_health spawnflags=2"),
			Commands: "touch #1; wait 4.9; expect state player health=200; wait 10; expect state player health=190; wait 200; expect state player health=100"},
		{Name: "armour takes its share, rounded up", Commands: "give item_armor1; damage player 10; damage player 1; expect state player health=93 armor=96; also none amount<7"},
		{Name: "worse armour is refused", Entities: item("item_armor1"), Commands: "give item_armor2; touch #1; expect none event=pickup"},
		{Name: "the pentagram saves health but not armour, for 30 s",
			Commands: "give item_artifact_invulnerability; give item_armorInv; damage player 100; expect state player health=100 armor=120 items=item_artifact_invulnerability; wait 31; expect state player not items=item_*"},
		{Name: "shells are refused at the limit, but never cells", Entities: item("item_shells spawnflags=1") + item("item_shells spawnflags=1") + item("item_weapon spawnflags=1") + item("item_cells"),
			Commands: "touch #1; touch #2; expect id=2 event=pickup; touch #3; expect none *; give item_cells; give weapon_lightning; touch #4; expect event=pickup"},
		{Name: "weapons are held", Entities: item("weapon_nailgun"), Commands: "touch #1; expect state player items=weapon_nailgun"},
		{Name: "a second key stays", Entities: item("item_key1"), Commands: "give item_key1; touch #1; expect none event=pickup"},
		{Name: "a rune says so", Entities: item("item_sigil spawnflags=1"), Commands: `touch #1; expect text="You got the rune!"`},
		{Name: "nothing comes back in single player", Entities: item("item_armor1"), Commands: "touch #1; wait 400; expect gone #1"},
		{Name: "in deathmatch it does", Settings: sim.Settings{Deathmatch: true}, Entities: item("item_armor1") + item("weapon_nailgun"),
			Commands: "touch #1; touch #2; wait 19.9; expect none event=respawn; wait 0.2; expect id=1 event=respawn; also gone #2; wait 10; touch #2; expect id=2 event=pickup"},
	})
}

func TestTraps(t *testing.T) {
	shooter := func(keys string) string { return fixture.Entity(keys + " origin=266,0,32 angle=180") }
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a spike flies at 500, does 9 and shoves", Entities: shooter("trap_spikeshooter targetname=a"),
			Commands: "fire a; wait 0.45; expect none event=damage; wait 0.1; expect event=damage by=1 amount=9; also state player velocity.x<0"},
		{Name: "a super spike does 18", Entities: shooter("trap_spikeshooter targetname=a spawnflags=1"), Commands: "fire a; wait 1; expect amount=18"},
		{Name: "a laser flies at 600 and does 15", Entities: shooter("trap_spikeshooter targetname=a spawnflags=3"), Commands: "fire a; wait 0.45; expect amount=15"},
		{Name: "a wall stops a spike", Brushes: fixture.Box("w", 100, -64, 0, 116, 64, 99), Entities: shooter("trap_spikeshooter targetname=a"), Commands: "fire a; wait 9; expect none event=damage"},
		{Name: "a spike finds a monster that it only grazes", Entities: shooter("trap_spikeshooter targetname=a") + fixture.Entity("monster_army origin=150,30,24"), Commands: "fire a; wait 1; expect id=2 event=damage"},
		{Name: "but a laser does not", Entities: shooter("trap_spikeshooter targetname=a spawnflags=2") + fixture.Entity("monster_army origin=150,30,24"), Commands: "fire a; wait 1; expect none id=2 event=damage; also event=impact origin.x<17"},
		{Name: "a shooter starts by the level's clock", Entities: shooter("trap_shooter wait=2 nextthink=3"),
			Commands: "wait 2.9; expect none event=launch; wait 0.2; expect event=launch; wait 1.8; expect none event=launch; wait 0.2; expect event=launch"},
		{Name: "a fireball does 20", Entities: fixture.Entity("misc_fireball origin=0,0,60"), Commands: "wait 20; expect event=damage amount=20 by=1"},
		{Name: "a box blasts by the distance", Entities: fixture.Entity("misc_explobox origin=100,0,0"), Commands: "wait 1; damage #1 20; expect id=player amount=109"},
		{Name: "a box sets off the next, whose list of victims replaces its own, and fires nothing",
			Entities: fixture.Entity("misc_explobox origin=100,0,0 target=a") + fixture.Entity("misc_explobox2 origin=200,0,0") + fixture.Entity("info_notnull targetname=a"),
			Commands: "wait 1; damage #1 20; expect none id=player; also id=2 event=kill by=1; also none event=use; also gone (misc_*)"},
		{Name: "a wall shelters from it", Brushes: fixture.Box("w", 50, -99, 0, 60, 99, 99), Entities: fixture.Entity("misc_explobox origin=100,0,0"), Commands: "damage #1 20; expect none id=player"},
		{Name: "a box is solid", Entities: fixture.Entity("misc_explobox origin=100,-16,0"), Commands: "move 1 forward=400; expect state player origin.x=83.969"},
	})
}

func TestALostKeyIsReported(t *testing.T) {
	_, log := playtest.Run(t, sim.Settings{}, "", item("item_key1"), item("item_shells"),
		fixture.Entity("info_player_start"))
	if len(log) != 1 || !strings.Contains(log[0], "#1 item_key1 is lost") {
		t.Errorf("got %q", log)
	}
}
