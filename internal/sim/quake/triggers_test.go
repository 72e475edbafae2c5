package quake_test

import (
	"slices"
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

func TestFiringRule(t *testing.T) {
	//nolint:lll // a table
	checkEvents(t, []eventTest{
		{"is depth first, in file order",
			[]string{fixture.Entity("trigger_relay targetname=a target=b"), fixture.Entity("info_notnull targetname=a"), fixture.Entity("info_notnull targetname=b")}, "fire a",
			"0.0 use #1 by player; 0.0 use #3 by #1; 0.0 use #2 by player"},
		{"a killtarget keeps the target from being fired",
			[]string{fixture.Entity("trigger_relay targetname=a killtarget=b target=c"), fixture.Entity("monster_dog targetname=b"), fixture.Entity("info_notnull targetname=c")}, "fire a; fire b",
			"0.0 use #1 by player; 0.0 remove #2"},
		{"each delayed firing has its own timer, which outlives the sender",
			[]string{fixture.Entity("trigger_relay targetname=a delay=2 message=Hi"), fixture.Entity("trigger_relay targetname=b killtarget=a")}, "fire a; wait 1; fire a; fire b; wait 3",
			`0.0 use #1 by player; 1.0 use #1 by player; 1.0 use #2 by player; 1.0 remove #1; 2.0 message #1 "Hi"; 3.0 message #1 "Hi"`},
		{"an unknown class is reported once",
			[]string{fixture.Entity("mod_thing targetname=a"), fixture.Entity("mod_thing targetname=a")}, "fire a",
			`warning test.map:4:1: the class "mod_thing" is not in the original game, so it does nothing; 0.0 use #1 by player; 0.0 use #2 by player`},
	})
}

func TestTriggers(t *testing.T) {
	//nolint:lll // a table
	checkEvents(t, []eventTest{
		{"a trigger_multiple fires again after its wait",
			[]string{playtest.Cube("trigger_multiple wait=1 sounds=2", 0)}, "place 32 32 32; wait 1.5",
			"0.0 sound #1 misc/talk.wav; 1.0 sound #1 misc/talk.wav"},
		{"a trigger_once needs the player to face its angle, and then removes itself",
			[]string{playtest.Cube("trigger_once angle=360 message=Hi", 0)}, "place 0 0 0 180; wait 1; place 0 0 0 45; wait 1; touch #1",
			`1.0 message #1 "Hi"; 1.1 remove #1`},
		{"a secret is counted",
			[]string{playtest.Cube("trigger_secret", 0)}, "touch #1; state player",
			`0.0 secret #1; 0.0 sound #1 misc/secret.wav; 0.0 message #1 "You found a secret area!"
			0.0 state player at 0 0 0 health 100 secrets 1 skill 1 []`},
		{"a counter fires on its last use",
			[]string{fixture.Entity("trigger_counter targetname=a target=b"), fixture.Entity("info_notnull targetname=b")}, "fire a; fire a; fire a; wait 1",
			`0.0 use #1 by player; 0.0 message #1 "Only 1 more to go..."; 0.0 use #1 by player; 0.0 message #1 "Sequence completed!"
			0.0 use #2 by #1; 0.0 use #1 by player; 0.1 remove #1`},
		{"a hurt trigger hurts once a second, until the player is dead",
			[]string{playtest.BoxEntity("trigger_hurt dmg=60", -999, -999, -999, 999, 999, 999)}, "place 0 0 0; wait 5",
			"0.0 damage player by #1; 1.0 damage player by #1; 1.0 kill player by #1"},
		{"after the exit nothing touches the player",
			[]string{playtest.Cube("trigger_changelevel map=next", 0), playtest.Cube("trigger_hurt", 500), playtest.Cube("trigger_setskill message=2", 900)},
			"give item_key1; touch #3; touch #1; touch #1; wait 1; place 500 0 0; wait 1; state player",
			"0.0 exit #1 next; 2.0 state player at 500 0 0 health 100 secrets 0 skill 2 [item_key1]"},
		{"the full game passes the shareware gate",
			[]string{playtest.Cube("trigger_onlyregistered message=Buy target=a", 0), fixture.Entity("info_notnull targetname=a")}, "touch #1",
			"0.0 use #2 by #1; 0.0 remove #1"},
		{"lights switch, unless they have a style of their own",
			[]string{fixture.Entity("light targetname=a"), fixture.Entity("light_fluoro targetname=a spawnflags=1"), fixture.Entity("light targetname=a style=10")}, "fire a",
			"0.0 use #1 by player; 0.0 light #1 false; 0.0 use #2 by player; 0.0 light #2 true; 0.0 use #3 by player"},
	})
}

func TestGodLosesNoHealth(t *testing.T) {
	_, got := playtest.Run(t, sim.Settings{God: true}, "damage player 500; state player")
	if want := []string{"0.0 state player at 0 0 0 health 100 secrets 0 skill 0 []"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTriggersThatMoveAndHurt(t *testing.T) {
	here := func(keys string) string { return playtest.BoxEntity(keys, -32, -32, 0, 32, 32, 64) }
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "a push is ten times its speed", Entities: here("trigger_push angle=-1 speed=50"),
			Commands: `wait 0.02; expect state player velocity="0 0 500"`},
		{Name: "a push that works once is spent by another trigger in it", Entities: playtest.BoxEntity("trigger_push spawnflags=1", 500, 0, 0, 564, 64, 64) + playtest.Cube("trigger_once", 500),
			Commands: "wait 0.1; expect id=1 event=remove"},
		{Name: "a hurt trigger that rests through a re-touch stays off until the next",
			Entities: playtest.BoxEntity("trigger_hurt", -999, -999, 0, 999, 999, 999) + playtest.Cube("trigger_teleport targetname=a target=a", 1500),
			Commands: "wait 5; expect state player health=95; fire a; wait 0.1; expect state player health=90"},
		{Name: "a trigger with health is a wall until it is shot", Entities: playtest.BoxEntity("trigger_once health=1 message=Hit", 100, -64, 0, 116, 64, 128),
			Commands: "move 1 forward=400; expect state player origin.x<84; shoot 0 0; expect text=Hit; move 1 forward=400; expect state player origin.x>200"},
		{Name: "at a right angle to its direction, rounding decides", Entities: here("trigger_multiple angle=90 message=Hi"),
			Commands: "move 1 yaw=180; expect none event=message; move 1 yaw=179; expect event=message"},
		{Name: "lights of one name show as the last one is switched", Entities: fixture.Entity("light targetname=a") + fixture.Entity("light targetname=a spawnflags=1"),
			Commands: "expect state #1 on=true lit=false; fire a; expect state #1 on=false lit=true"},
		{Name: "a wall swaps its textures", Entities: playtest.Cube("func_wall targetname=a", 500),
			Commands: "fire a; expect event=swap on=true; fire a; expect event=swap on=false"},
	})
}

func TestGatesAndRunes(t *testing.T) {
	level := playtest.Cube("func_episodegate spawnflags=1", 500) + playtest.Cube("func_episodegate spawnflags=2", 600) +
		playtest.Cube("func_bossgate", 700) + fixture.Entity("info_player_start2 origin=-500,0,24")
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "none", Entities: level, Commands: "expect gone (func_episodegate); also state #3 *; also state player origin.x=0"},
		{Name: "one", Entities: level, Settings: sim.Settings{Runes: 2}, Commands: "expect gone #1; also state (@id=2 or @id=3) *; also state player origin.x=-500"},
		{Name: "all", Entities: level, Settings: sim.Settings{Runes: 15}, Commands: "expect gone #3"},
	})
}

func TestTeleporters(t *testing.T) {
	end := fixture.Entity("info_teleport_destination targetname=end origin=500,500,0 angle=90")
	closet := playtest.BoxEntity("trigger_teleport targetname=go target=end", -600, -32, 0, -400, 32, 64)
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "the player arrives raised, turned and moving", Entities: playtest.Cube("trigger_teleport target=end", 900) + end,
			Commands: `touch #1; expect event=teleport by=1; also state player origin="500 500 27" yaw=90 velocity="0 300 0"`},
		{Name: "the player cannot walk backwards at once", Entities: playtest.Cube("trigger_teleport target=end", 900) + end,
			Commands: "touch #1; move 0.65 forward=-400; expect state player velocity.y>=0; move 0.3 forward=-400; expect state player velocity.y<0"},
		{Name: "a named teleporter works for 0.2 s", Entities: closet + end,
			Commands: "touch #1; fire go; wait 0.25; touch #1; expect none event=teleport; fire go; wait 0.15; touch #1; expect event=teleport"},
		{Name: "it takes a standing monster", Entities: closet + end + fixture.Entity("monster_dog origin=-500,0,24"),
			Commands: "fire go; wait 1; expect state #3 origin.x=500 origin.z<25"},
		{Name: "but not if it is for players", Entities: playtest.BoxEntity("trigger_teleport target=end spawnflags=1", -600, -32, 0, -400, 32, 64) + end + fixture.Entity("monster_dog origin=-500,0,24"),
			Commands: "wait 1; expect state #3 origin.x=-500"},
		{Name: "the player telefrags a monster", Entities: playtest.Cube("trigger_teleport target=end", 900) + end + fixture.Entity("monster_ogre origin=500,500,24"),
			Commands: "touch #1; wait 0.1; expect id=3 event=damage by=player amount=50000; also id=3 event=gib"},
		{Name: "a monster that lands on the player dies itself", Entities: closet + end + fixture.Entity("monster_dog origin=-500,0,24"),
			Commands: "place 500 500 24; wait 1; fire go; wait 0.1; expect id=3 event=kill by=3; also state player health=100"},
	})
}
