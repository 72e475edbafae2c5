package game_test

import (
	"slices"
	"testing"

	"mappipe/internal/sim"
)

func TestFiringRule(t *testing.T) {
	tell(t, []story{
		{"is depth first, in file order",
			[]string{point("trigger_relay targetname=a target=b"), point("info_notnull targetname=a"), point("info_notnull targetname=b")}, "fire a",
			"0.0 use #1 by player; 0.0 use #3 by #1; 0.0 use #2 by player"},
		{"a killtarget keeps the target from being fired",
			[]string{point("trigger_relay targetname=a killtarget=b target=c"), point("monster_dog targetname=b"), point("info_notnull targetname=c")}, "fire a; fire b",
			"0.0 use #1 by player; 0.0 remove #2"},
		{"each delayed firing has its own timer, which outlives the sender",
			[]string{point("trigger_relay targetname=a delay=2 message=Hi"), point("trigger_relay targetname=b killtarget=a")}, "fire a; wait 1; fire a; fire b; wait 3",
			`0.0 use #1 by player; 1.0 use #1 by player; 1.0 use #2 by player; 1.0 remove #1; 2.0 message #1 "Hi"; 3.0 message #1 "Hi"`},
		{"a class that is not simulated says so once",
			[]string{point("mod_thing targetname=a"), point("mod_thing targetname=a")}, "fire a",
			`warning test.map:4:1: the class "mod_thing" is not simulated, so it does not react; 0.0 use #1 by player; 0.0 use #2 by player`},
	})
}

func TestTriggers(t *testing.T) {
	tell(t, []story{
		{"a multiple fires again after its wait",
			[]string{cube("trigger_multiple wait=1 sounds=2", 0)}, "place 32 32 32; wait 1.5",
			"0.0 sound #1 misc/talk.wav; 1.0 sound #1 misc/talk.wav"},
		{"a once needs the player to face its angle, and then removes itself",
			[]string{cube("trigger_once angle=360 message=Hi", 0)}, "place 0 0 0 180; wait 1; place 0 0 0 45; wait 1; touch #1",
			`1.0 message #1 "Hi"; 1.1 remove #1`},
		{"a secret is counted",
			[]string{cube("trigger_secret", 0)}, "touch #1; state player",
			`0.0 secret #1; 0.0 sound #1 misc/secret.wav; 0.0 message #1 "You found a secret area!"
			0.0 state player at 0 0 0 health 100 secrets 1 skill 1 []`},
		{"a counter fires on its last use",
			[]string{point("trigger_counter targetname=a target=b"), point("info_notnull targetname=b")}, "fire a; fire a; fire a; wait 1",
			`0.0 use #1 by player; 0.0 message #1 "Only 1 more to go..."; 0.0 use #1 by player; 0.0 message #1 "Sequence completed!"
			0.0 use #2 by #1; 0.0 use #1 by player; 0.1 remove #1`},
		{"a hurt trigger hurts once a second, until the player is dead",
			[]string{cube("trigger_hurt dmg=60", 0), point("info_player_start")}, "wait 5",
			"0.0 damage player by #1; 1.0 damage player by #1; 1.0 kill player by #1"},
		{"after the exit nothing touches the player",
			[]string{cube("trigger_changelevel map=next", 0), cube("trigger_hurt", 500), cube("trigger_setskill message=2", 900)},
			"give item_key1; touch #3; touch #1; touch #1; wait 1; place 500 0 0; wait 1; state player",
			"0.0 exit #1 next; 2.0 state player at 500 0 0 health 100 secrets 0 skill 2 [item_key1]"},
		{"the full game passes the shareware gate",
			[]string{cube("trigger_onlyregistered message=Buy target=a", 0), point("info_notnull targetname=a")}, "touch #1",
			"0.0 use #2 by #1; 0.0 remove #1"},
		{"lights switch, unless they have a style of their own",
			[]string{point("light targetname=a"), point("light_fluoro targetname=a spawnflags=1"), point("light targetname=a style=10")}, "fire a",
			"0.0 use #1 by player; 0.0 light #1 false; 0.0 use #2 by player; 0.0 light #2 true; 0.0 use #3 by player"},
	})
}

func TestGodLosesNoHealth(t *testing.T) {
	_, got := run(t, sim.Settings{God: true}, "damage player 500; state player")
	if want := []string{"0.0 state player at 0 0 0 health 100 secrets 0 skill 0 []"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
