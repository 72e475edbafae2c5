package mod_test

import (
	"slices"
	"testing"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/mod"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

func TestEachEffectIsUnderItsCause(t *testing.T) {
	for _, c := range []struct{ commands, want string }{
		{"touch #2; wait 0.3", `
#2 func_button is touched by player
  #2 func_button is used by player
    #2 func_button moves to 0 4 0
    #2 func_button plays vault/slide.wav
#2 func_button stops at 0 4 0
  #3 func_door (gate) is used by #2
    #3 func_door (gate) moves to 0 0 104
    #3 func_door (gate) plays vault/slide.wav
  #4 light (gate) is used by #2
    #4 light (gate) sets light style 32 to "m"
      #4 light (gate) goes on
`},
		{"damage #5 15; damage #5 100; wait 1.1", `
#5 monster_hound (hound) loses 15 health to player
  #5 monster_hound (hound) is woken by player
#5 monster_hound (hound) loses 100 health to player
  #5 monster_hound (hound) is killed by player
    #17 timer is spawned at 0 0 0
#5 monster_hound (hound) ends its delay
  #6 func_door (bars) is used by #5
    #6 func_door (bars) moves to 0 0 -114
    #6 func_door (bars) plays vault/slide.wav
`},
		{"place -235 -170 25; wait 0.1; expect state player yaw=315", `
#11 trigger_teleport is touched by player
  player is taken by #11 to -208 144 25
#13 trigger_secret is touched by player
  #13 trigger_secret counts as a secret
  #13 trigger_secret shows "A hidden cache"
  #13 trigger_secret is removed
#14 weapon_rocketlauncher is touched by player
  #14 weapon_rocketlauncher is picked up
    item_touch prints "You have the launcher"
    player plays vault/pickup.wav
`},
		{"wait 0.1; give weapon_rocketlauncher; place 400 0 25; shoot 0 0 weapon_rocketlauncher; wait 0.3", `
player shoots, and hits #5 at 623.969 0 47
  #18 rocket is spawned at 400 0 47
#5 monster_hound (hound) is woken by player
#5 monster_hound (hound) plays vault/bark.wav
#18 rocket is touched by #5
  #18 rocket explodes
  #5 monster_hound (hound) loses 80 health to player
    #5 monster_hound (hound) is killed by player
      #19 timer is spawned at 0 0 0
  #18 rocket is removed
`},
		{"touch #10; wait 0.1", `
#10 trigger_changelevel is touched by player
  #10 trigger_changelevel begins the intermission
  #10 trigger_changelevel leads to the map start
`},
	} {
		_, got := timeline(t, fixture.ModMap(t, "vault"), mod.Options{}, c.commands)
		fixture.SameLines(t, got, c.want)
	}
}

func TestTraceListsTheCallsThatMatter(t *testing.T) {
	_, got := timeline(t, fixture.ModMap(t, "vault"), mod.Options{Trace: true}, "wait 1; fire vault; wait 1.5")
	fixture.SameLines(t, got, `
#9 func_door (vault) is used by player
  #9 func_door (vault) calls mover_use (movers.qc)
    #9 func_door (vault) moves to 0 0 104
    #9 func_door (vault) calls sound (builtins.qc)
      #9 func_door (vault) plays vault/slide.wav
#9 func_door (vault) calls mover_arrive (movers.qc)
  #9 func_door (vault) stops at 0 0 104
    #9 func_door (vault) calls setorigin (builtins.qc)
    #9 func_door (vault) calls fire_target (wiring.qc)
      #9 func_door (vault) calls fire (wiring.qc)
`)
}

func TestAReplayIsToldWhatStartsHidden(t *testing.T) {
	m := onFloor(t, "test_fault @100\nfunc_button @200\nmonster_hound origin=0,200,24")
	m.Entities[1].Set("origin", "0 0 8")
	var hidden []record.EntityRef
	out := play.Output{Track: true, Event: func(e record.Event) error {
		if e.Event == record.EventHide {
			hidden = append(hidden, e.ID)
		}
		return nil
	}}
	_, err := play.Run(m, newGame(t, mod.Options{}), normal, nil, out)
	if err != nil || !slices.Equal(hidden, []record.EntityRef{1}) {
		t.Errorf("got %v, %v", hidden, err)
	}
}

func TestEventsAreOfWhatATickLeaves(t *testing.T) {
	hound := fixture.Entity("monster_hound origin=200,0,24 angle=180 targetname=dog")
	runCases(t, []playtest.Case{
		{
			Name: "what happens in the first tick has its end as time", Entities: fixture.Entities("trigger_once @-32"),
			Commands: "wait 0.1; expect event=remove t=0.014",
		},
		{
			Name:     "two blows in a tick are one event",
			Entities: fixture.Entities("monster_hound origin=50,0,24 angle=180\nmonster_hound origin=-50,0,24"),
			Commands: "wait 0.3; expect event=damage by=1 amount=20; also none event=damage by=2",
		},
		{
			Name: "a think that is the use is no use", Commands: "wait 1; expect none event=use; also event=print",
			Entities: fixture.Entity("test_opcodes think=opcodes_use nextthink=2.5"),
		},
		{
			Name: "a message that is kept up is told once", Commands: "wait 1; expect event=message t=0.014; " +
				"also none event=message t>0.014",
			Entities: fixture.Entity("test_body solid=1 origin=0,0,8 message=Hello"),
		},
		{
			Name: "a hound that looks away", Entities: fixture.Entity("monster_hound origin=200,0,24"),
			Commands: "wait 3; expect none event=damage; also none event=wake",
		},
		{
			Name: "a hound that hunts the player down", Entities: hound,
			Commands: "wait 10; expect id=player event=kill by=1; also event=wake by=player",
		},
		{
			Name: "notarget", Entities: hound, Settings: sim.Settings{NoTarget: true},
			Commands: "wait 3; expect none event=wake; fire dog; wait 3; expect event=damage",
		},
		{
			Name: "god", Entities: hound, Settings: sim.Settings{God: true},
			Commands: "wait 3; expect event=wake; also state player health=100 flags&64",
		},
	})
}

func TestExpectationsOfTheModsFields(t *testing.T) {
	door := fixture.Entities("func_door targetname=door travel=0,0,64 duration=0.5 @100")
	hound := fixture.Entity("monster_hound origin=200,0,24")
	runCases(t, []playtest.Case{
		{
			Name: "fields of each type", Entities: door,
			Commands: "expect state #1 opened=0 enemy=0; fire door; " +
				`expect state #1 opened=1 travel.z=64 duration<1 enemy=player think=mover_arrive model="\*1" fields.opened=1`,
		},
		{
			Name: "items as classnames and as bits",
			Commands: "give item_key1; expect state player items=item_key1 items&131072 itembits=131073 weapon=1; " +
				"also none event=*",
		},
		{
			Name: "a failure shows the field", Entities: door, Commands: "expect state #1 opened=1",
			WantDiagnostic: "visible=true targetname=door opened=0",
		},
		{
			Name: "a field that is misspelled", Entities: door, Commands: "expect state #1 opend=0",
			WantDiagnostic: `neither an event nor the mod has a field "opend"; did you mean "opened"?`,
		},
		{Name: "a field of no event", Commands: "expect none opened=1", WantDiagnostic: `"expect state" tests the mod's`},
		{Name: "a class that is only spawned", Commands: "expect none rocket; also none timer"},
		{Name: "a class that nothing can have", Commands: "expect none rokcet", WantDiagnostic: `did you mean "rocket"?`},
		{Name: "a selector that can match nothing", Commands: "use (rokcet)", WantDiagnostic: "nothing in test.map matches"},
		{Name: "a selector that matches nothing yet", Commands: "use (rocket)", WantDiagnostic: "no such entity now"},
		{
			Name: "what is spawned can be selected",
			Commands: "give weapon_rocketlauncher; impulse 2; move 0.2 attack; " +
				"expect state (rocket) owner=player origin.x>50",
		},
		{
			Name: "the dead are gone, and still have a state", Entities: hound,
			Commands: "damage #1 35; expect gone #1; also state #1 health=-5",
		},
		{
			Name: "a volume is not gone", Entities: fixture.Entity("test_fault", fixture.Box("skip", 0, 0, 0, 9, 9, 9)),
			Commands: "expect gone #1", WantDiagnostic: "to be gone",
		},
		{Name: "the living are not gone", Entities: hound, Commands: "expect gone #1", WantDiagnostic: "to be gone"},
	})
}

func TestGivingAndShooting(t *testing.T) {
	hound := fixture.Entity("monster_hound origin=300,0,24")
	const launcher = "wait 0.1; give weapon_rocketlauncher; "
	runCases(t, []playtest.Case{
		{
			Name:     "a gift in mid-air leaves nothing behind",
			Commands: "place 0 0 900; " + launcher + "wait 0.2; expect state player ammo_rockets=5; also none event=*",
		},
		{Name: "no class", Commands: "give item_kye1", WantDiagnostic: `did you mean "item_key1"?`},
		{Name: "no item", Commands: "give monster_hound", WantDiagnostic: "makes nothing to pick up"},
		{Name: "no weapon", Commands: "shoot 0 0 weapon_bow", WantDiagnostic: "no item of the game"},
		{
			Name: "a shot does not turn the player, and needs a rest", Entities: hound,
			Commands: "wait 0.1; place 0 0 24 90; shoot 0 0; shoot 0 0; wait 1; " +
				"expect state #1 health=10; also state player yaw=90",
		},
		{
			Name: "the first shot waits until the game heeds the key", Entities: hound,
			Commands: "shoot 0 0; expect none event=shoot; wait 1; expect event=shoot t<0.1; also state #1 health=10",
		},
		{
			Name: "a gift lets only the player off precaching", Entities: fixture.Entity("test_fault use=fault_model"),
			Commands: launcher + "use #1", WantDiagnostic: "which it has not precached",
		},
		{
			Name: "a weapon that the player lacks", Entities: hound,
			Commands: "shoot 0 0 weapon_rocketlauncher; wait 1; expect none event=*",
		},
		{
			Name: "with no weapon named, the first", Entities: hound,
			Commands: launcher + "shoot 180 0 weapon_rocketlauncher; wait 1; shoot 0 0; expect state #1 health=10",
		},
		{
			Name: "or the one that an impulse has picked", Entities: hound,
			Commands: launcher + "impulse 2; shoot 0 0; expect rocket event=spawn",
		},
	})
}
