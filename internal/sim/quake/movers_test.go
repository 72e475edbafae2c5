package quake_test

import (
	"testing"

	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

func TestDoors(t *testing.T) {
	//nolint:lll // a table
	checkEvents(t, []eventTest{
		{"opens by its size less its lip, fires, waits and closes",
			[]string{playtest.Cube("func_door targetname=a target=b", 0), fixture.Entity("info_notnull targetname=b")}, "fire a; wait 5",
			"0.0 use #1 by player; 0.0 move #1 to 56 0 0; 0.0 use #2 by #1; 0.6 stop #1; 3.6 move #1 to 0 0 0; 4.1 stop #1"},
		{"a use while open starts the wait afresh",
			[]string{playtest.Cube("func_door targetname=a angle=-1 wait=2", 0)}, "fire a; wait 2; fire a; wait 2.2",
			"0.0 use #1 by player; 0.0 move #1 to 0 0 56; 0.6 stop #1; 2.0 use #1 by player; 4.0 move #1 to 0 0 0"},
		{"a door that starts open goes to where it was drawn",
			[]string{playtest.Cube("func_door targetname=a angle=-2 spawnflags=1 wait=-1", 0)}, "fire a; wait 0.25; state; wait 9",
			"0.0 use #1 by player; 0.0 move #1 to 0 0 0; 0.2 state player at 0 0 0 health 100 secrets 0 skill 1 []; 0.2 state #1 at 0 0 -31; 0.6 stop #1"},
		{"a toggle stays until the next use",
			[]string{playtest.Cube("func_door targetname=a spawnflags=32", 0)}, "fire a; wait 9; fire a",
			"0.0 use #1 by player; 0.0 move #1 to 56 0 0; 0.6 stop #1; 9.0 use #1 by player; 9.0 move #1 to 0 0 0"},
		{"touching doors are a group, whose master takes over the name",
			[]string{playtest.Cube("func_door angle=180", 0), playtest.Cube("func_door targetname=a", 64), playtest.Cube("func_door", 129)}, "fire a",
			"0.0 use #1 by player; 0.0 move #1 to -56 0 0; 0.0 move #2 to 56 0 0; 0.0 use #2 by player"},
		{"an unnamed door opens when the player is near",
			[]string{playtest.Cube("func_door", 0)}, "place -79 32 32; wait 1; place -78 32 32; wait 0.1",
			"1.0 move #1 to 56 0 0"},
		{"its message is shown until it has been opened",
			[]string{playtest.Cube("func_door targetname=a message=Shut\\nfast wait=-1", 0)}, "touch #1; touch #1; fire a; wait 3; touch #1",
			`0.0 message #1 "Shut\nfast"; 0.0 use #1 by player; 0.0 move #1 to 56 0 0; 0.6 stop #1`},
		{"a key door uses up its key, and stays open",
			[]string{playtest.Cube("func_door spawnflags=8", 0), fixture.Entity("item_key2 origin=500,0,0")}, "touch #1; touch #2; wait 2.1; touch #1; wait 9; state player",
			`0.0 message #1 "You need the gold key"; 0.0 pickup #2; 2.1 move #1 to 56 0 0; 2.7 stop #1
			11.1 state player at 0 0 0 health 100 secrets 0 skill 1 []`},
		{"damage adds up",
			[]string{playtest.Cube("func_door health=10", 0)}, "damage #1 6; damage #1 6; damage #1 6",
			"0.0 damage #1 by player; 0.0 damage #1 by player; 0.0 kill #1 by player; 0.0 move #1 to 56 0 0"},
		{"clip brushes do not count toward its size",
			[]string{fixture.Entity("func_door targetname=a", fixture.Cube(), fixture.Box("clip", 0, 0, 0, 500, 8, 8))}, "fire a",
			"0.0 use #1 by player; 0.0 move #1 to 56 0 0"},
		{"a secret door makes four moves",
			[]string{playtest.Cube("func_door_secret t_width=24 t_length=49 wait=2", 0)}, "damage #1 1; wait 1; damage #1 1; wait 9",
			`0.0 damage #1 by player; 0.0 move #1 to 0 -24 0; 0.5 stop #1; 1.5 move #1 to 49 -24 0; 2.5 stop #1
			4.5 move #1 to 0 -24 0; 5.5 stop #1; 6.5 move #1 to 0 0 0; 7.0 stop #1`},
	})
}

func TestButtons(t *testing.T) {
	//nolint:lll // a table
	checkEvents(t, []eventTest{
		{"fires on arrival, and ignores presses until it returns",
			[]string{playtest.Cube("func_button target=a", 0), fixture.Entity("info_notnull targetname=a")}, "touch #1; wait 2; touch #1; wait 1; touch #1",
			"0.0 move #1 to 60 0 0; 1.5 stop #1; 1.5 use #2 by #1; 2.5 move #1 to 0 0 0; 3.0 move #1 to 60 0 0"},
		{"a button with health must be shot, and a move of no length takes 0.1 s",
			[]string{playtest.Cube("func_button health=1 lip=64 wait=-1", 0)}, "touch #1; wait 1; damage #1 1; wait 9",
			"1.0 damage #1 by player; 1.0 kill #1 by player; 1.0 move #1 to 0 0 0; 1.1 stop #1"},
	})
}

func TestPlatsAndTrains(t *testing.T) {
	corners := fixture.Entity("path_corner targetname=p target=q origin=0,0,100") +
		fixture.Entity("path_corner targetname=q target=p origin=200,0,100 wait=-1")
	checkEvents(t, []eventTest{
		{"a plat rises for the player, and sinks 3 s later",
			[]string{playtest.Cube("func_plat height=90", 0)}, "touch #1; wait 5",
			"0.0 move #1 to 0 0 0; 0.6 stop #1; 3.6 move #1 to 0 0 -90; 4.2 stop #1"},
		{"a named plat waits at the top for its first use",
			[]string{playtest.Cube("func_plat targetname=a", 0)}, "touch #1; wait 9; fire a; wait 1; fire a",
			"9.0 use #1 by player; 9.0 move #1 to 0 0 -56; 9.4 stop #1; 10.0 use #1 by player"},
		{"a named train puts its low corner on each path corner",
			[]string{playtest.Cube("func_train targetname=a target=p", 1000), corners}, "wait 1; fire a; wait 9; fire a",
			"1.0 use #1 by player; 1.0 move #1 to -800 0 100; 3.0 stop #1; 10.0 use #1 by player"},
		{"an unnamed train has been under way for 0.8 s",
			[]string{playtest.Cube("func_train target=p", 0), corners}, "wait 9", "1.2 stop #1"},
	})
}

func TestRidingAndCrushing(t *testing.T) {
	over := func(keys string) string { return playtest.BoxEntity(keys, -64, -64, 80, 64, 64, 160) }
	path := fixture.Entity("path_corner targetname=p target=q origin=-64,-64,80") +
		fixture.Entity("path_corner targetname=q target=p origin=-64,-64,0 wait=-1")
	lift := playtest.BoxEntity("func_plat height=100", 200, -64, 100, 328, 64, 108)
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a plat carries the player, an item and a monster", Entities: lift + fixture.Entity("item_shells origin=290,30,20") + fixture.Entity("monster_army origin=220,-44,40"),
			Commands: "place 250 0 33; wait 2; expect state player origin.z=132.031 velocity.z=0; also state #2 origin.z=108.031; also state #3 origin.z=132.031"},
		{Name: "a plat turns round under a low ceiling", Brushes: fixture.Box("roof", 200, -64, 120, 328, 64, 136), Entities: lift,
			Commands: "place 264 0 33; wait 0.5; expect event=damage amount=1 by=1; also event=move to.z=-100"},
		{Name: "a door hurts once and goes back", Entities: over("func_door targetname=a angle=-2 dmg=7"),
			Commands: `fire a; wait 1; expect event=block by=player; also state player health=93; also state #1 origin="0 0 0"`},
		{Name: "a door that never returns hurts in every tick, and ends its move over the corpse", Entities: over("func_door targetname=a angle=-2 wait=-1"),
			Commands: "fire a; wait 0.5; expect state player health<70 health>50; wait 2; expect id=player event=kill; also id=1 event=stop"},
		{Name: "a train hurts twice a second", Entities: over("func_train targetname=a target=p dmg=10") + path,
			Commands: "fire a; wait 2; expect state player health=60; also none event=stop"},
		{Name: "a button only waits", Entities: over("func_button targetname=a angle=-2"),
			Commands: "fire a; wait 5; expect none event=stop or event=damage; place 500 0 24; wait 2; expect event=stop"},
		{Name: "a door pushes the player along", Entities: playtest.BoxEntity("func_door targetname=a wait=-1 lip=-136", -100, -64, 0, -36, 64, 128),
			Commands: `fire a; wait 3; expect state player origin.x>=180 origin.x<183 velocity="0 0 0" health=100`},
		{Name: "an item does not block", Entities: playtest.BoxEntity("func_door targetname=a angle=-2 wait=-1", 436, -64, 80, 564, 64, 160) + fixture.Entity("item_shells origin=500,0,0"),
			Commands: "fire a; wait 1; expect event=stop"},
		{Name: "a monster opens a door whose field it starts in", Entities: playtest.Cube("func_door wait=-1", 500) + fixture.Entity("monster_army origin=460,0,24"),
			Commands: "expect state #1 origin.x=56"},
	})
}
