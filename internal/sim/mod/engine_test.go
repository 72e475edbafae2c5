package mod_test

import (
	"errors"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/sim/mod"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

// The level has run for 1.006 seconds when the player enters.

// body is a small box that moves as its keys say.
func body(keys string) string {
	return fixture.Entity("test_body mins=-1,-1,-1 maxs=1,1,1 " + keys)
}

func TestMoveTypes(t *testing.T) {
	wall := fixture.Box("wall", 400, -512, 0, 416, 512, 512)
	flying := func(name, keys, holds string) playtest.Case {
		return playtest.Case{
			Name: name, Brushes: wall, Entities: body("origin=200,100,100 solid=2 " + keys),
			Commands: "wait 3; expect state #1 " + holds,
		}
	}
	runCases(t, []playtest.Case{
		flying("none", "velocity=100,0,0", "origin.x=200 origin.z=100"),
		flying("step", "movetype=4", "origin.z<2 flags&512 watertype=-1 waterlevel=-1"),
		flying("step, flying", "movetype=4 flags=1", "origin.z=100"),
		flying("fly", "movetype=5 velocity=100,0,0 avelocity=0,10,0", "origin.x>399 origin.x<402 origin.z=100 angles.y>39"),
		flying("toss", "movetype=6 velocity=100,0,0 avelocity=0,10,0", `origin.x<270 origin.z<2 frags=1 avelocity="0 0 0"`),
		flying("toss with its own gravity", "movetype=6 gravity=0.01", "origin.z>30 origin.z<40"),
		flying("noclip", "movetype=8 velocity=100,0,0 avelocity=10,0,0", "origin.x>600 frags=0 angles.x>39"),
		flying("missile", "movetype=9 velocity=100,0,0", "origin.x>399 origin.z=100 frags=1"),
		flying("bounce", "movetype=10", "origin.z<2 flags&512 frags>2"),
		flying("gib", "movetype=11", "origin.z<2 frags=1"),
		{
			Name: "one that the engine lacks", Entities: body("movetype=2"),
			WantDiagnostic: "has the movetype 2, which would crash",
		},
		{
			Name: "a stepper in water", Brushes: fixture.Box("*water", 100, -64, 0, 300, 64, 64),
			Entities: body("origin=200,0,100 movetype=4"), Commands: "expect state #1 watertype=-3 waterlevel=1",
		},
		{
			Name: "a stepper at rest whose waterlevel is assigned", Entities: body("origin=200,0,9 movetype=4 use=body_soak"),
			Commands: "use #1; expect state #1 waterlevel=3; wait 0.1; expect state #1 waterlevel=-1",
		},
		{
			Name: "a missile finds a monster larger, and passes its owner",
			Entities: body("origin=300,10,50 solid=2 flags=32") + body("origin=100,0,50 solid=2 movetype=9 velocity=100,0,0") +
				body("origin=100,20,50 solid=2 movetype=9 velocity=100,0,0 owner=2"),
			Commands: "wait 2; expect state #2 origin.x<300; also state #3 origin.x>300",
		},
	})
}

func TestWhatAProgramCanSeeOfTheEngine(t *testing.T) {
	lift := playtest.BoxEntity("func_door targetname=lift travel=0,0,64", 100, -64, 0, 228, 64, 16)
	runCases(t, []playtest.Case{
		{
			Name: "a pusher carries what has bounced to rest", Entities: lift + body("origin=150,0,20 solid=2 movetype=10"),
			Commands: "fire lift; wait 2; expect state #2 origin.z>80",
		},
		{
			Name: "a pusher is blocked", Brushes: fixture.Box("wall", 100, -64, 100, 228, 64, 116), Entities: lift,
			Commands: "place 150 0 41; wait 0.1; fire lift; wait 1; expect id=1 event=block by=player; also event=damage by=1",
		},
		{
			Name:     "any mover touches any trigger",
			Entities: body("origin=300,0,50 solid=1") + body("origin=100,0,50 solid=2 movetype=5 velocity=100,0,0"),
			Commands: "wait 2; expect state #1 frags>0",
		},
		{
			Name: "what starts in an entity does not see the floor",
			Entities: playtest.BoxEntity("func_door travel=1,0,0", 100, -64, 0, 228, 64, 16) +
				fixture.Entity("item_key1 origin=150,0,30"),
			Commands: "expect gone #2", WantDiagnostic: "an item has no floor",
		},
		{
			Name:     "a distant think comes on time",
			Entities: fixture.Entity("test_opcodes think=opcodes_use nextthink=9.5"),
			Commands: "wait 10; expect event=print t=7.5",
		},
		{
			Name:     "the body rolls and leans, and the view does not",
			Commands: "move 1 side=400 pitch=30; expect state player pitch=30 angles.x=-10 angles.z=8 v_angle.z=0",
		},
		{
			Name:     "the roll bends a run to the side when the player looks down",
			Commands: "move 1 side=400 pitch=60; expect state player origin.x>10",
		},
		{
			Name: "a weapon's kick wears off",
			Commands: "wait 0.1; move 0.014 attack; wait 0.1; expect state player punchangle.x<-1 angles.x>0; " +
				"wait 0.2; expect state player angles.x=0",
		},
		{Name: "a jump", Commands: "wait 0.1; move 0.33 jump; expect state player origin.z>67 origin.z<68"},
		{
			Name: "swimming", Brushes: fixture.Box("*slime", -512, -512, 0, 512, 512, 512),
			Commands: "move 1 up=200; expect state player waterlevel=3 watertype=-4 origin.z>100",
		},
	})
}

func TestCvars(t *testing.T) {
	with := func(name string, value float32) sim.Game {
		return newGame(t, mod.Options{Cvars: map[string]float32{name: value}})
	}
	hounds := fixture.Entities(`
		monster_hound origin=200,0,24 spawnflags=1024
		monster_hound origin=200,99,24 spawnflags=2048`)
	runCases(t, []playtest.Case{
		{Name: "speed", Mod: with("sv_maxspeed", 100), Commands: "move 1 forward=400; expect state player velocity.x=100"},
		{Name: "gravity", Mod: with("sv_gravity", 0), Commands: "wait 1; expect state player origin.z=25"},
		{
			Name: "the user's gravity stays", Mod: with("sv_gravity", 0), Settings: sim.Settings{KeepsGravity: true},
			Commands: "wait 1; expect state player origin.z<25",
		},
		{Name: "skill", Mod: with("skill", 3), Entities: hounds, Commands: "expect gone #1; also state #2 health=60"},
		{Name: "deathmatch", Mod: with("deathmatch", 1), Entities: hounds, Commands: "expect gone #2; also state #1 solid=3"},
	})
}

func TestKeysBecomeFields(t *testing.T) {
	keys := func(name, keys, holds string) playtest.Case {
		return playtest.Case{Name: name, Entities: fixture.Entity("test_fault " + keys), Commands: "expect state #1 " + holds}
	}
	runCases(t, []playtest.Case{
		keys("angle", "angle=90", `angles="0 90 0"`),
		keys("a number's start", "duration=2.5s delay=x", "duration=2.5 delay=0"),
		keys("two spaces in a vector", "travel=1,,3 velocity=4", `travel="1 0 3" velocity="4 0 0"`),
		keys("a part of a vector", "origin=1,2,3 origin_z=9", `origin="1 2 9"`),
		keys("case matters", "Duration=2 _delay=2 invented=2", "duration=0 delay=0"),
		keys("a new line", `message=a\nb`, `message~'^a\nb$'`),
		keys("an entity and a function", "enemy=1 think=main", "enemy=player think=main"),
		{Name: "no such function", Entities: fixture.Entity("light use=nope"), WantDiagnostic: `has no function "nope"`},
		{
			Name: "no such class", Entities: fixture.Entities("func_dor\nfunc_dor"), Commands: "expect gone (func_dor)",
			WantDiagnostic: `12:1: the game has no class "func_dor", so it is left out; did you mean "func_door"?`,
		},
	})
}

func TestStandingInForTheCompilers(t *testing.T) {
	brush := fixture.Box("wall", 100, 0, 0, 164, 64, 64)
	runCases(t, []playtest.Case{
		{
			Name:     "models are numbered on every skill, and detail has none",
			Entities: fixture.Entities("func_button spawnflags=256 @100\nfunc_detail @200\nfunc_button model=*9 @300"),
			Commands: `expect state #3 model="\*2" modelindex=3 mins="300 0 0"; also gone #2`,
		},
		{
			Name: "a box takes in clip", Entities: fixture.Entity("func_button", brush, fixture.Box("clip", 0, 64, 0, 8, 99, 8)),
			Commands: `expect state #1 mins="0 0 0" maxs="164 99 64"`,
		},
		{
			Name:     "an origin brush",
			Entities: fixture.Entity("func_door travel=0,0,1", brush, fixture.Box("origin", 92, -8, 0, 108, 8, 16)),
			Commands: `expect state #1 origin="100 0 8" mins="0 0 -8"; move 1 forward=200; expect state player origin.x<84`,
		},
		{
			Name: "a rotating thing turns about its target",
			Entities: fixture.Entity("rotate_test target=axle", brush) +
				fixture.Entity("light targetname=axle origin=90.9,-3.9,0"),
			Commands: `expect state #1 origin="90 -3 0" mins="10 3 0"; move 1 forward=200; expect state player origin.x<84`,
		},
		{
			Name: "light styles",
			Entities: fixture.Entities("light targetname=a style=5\nfunc_button _switchableshadow=1 @100\n" +
				"light targetname=b\nlight targetname=a"),
			Commands: "expect state (targetname=a) style=32 on=true; also state #3 style=34; " +
				"use #1; expect id=4 event=light on=false; also event=lightstyle style=32 pattern=a",
		},
	})
}

func TestBoxesOfModels(t *testing.T) {
	game := newGame(t, mod.Options{ModelBox: func(name string) (geom.Box, bool, error) {
		if name == "broken.mdl" {
			return geom.Box{}, true, errors.New("broken.mdl is broken")
		}
		return geom.Box{Max: geom.Vec{5, 6, 7}}, name == "here.mdl", nil
	}})
	model := func(name, holds string) playtest.Case {
		return playtest.Case{
			Name: name, Mod: game, Entities: fixture.Entity("test_body model=" + name), Commands: "expect state #1 " + holds,
		}
	}
	runCases(t, []playtest.Case{
		model("here.mdl", `maxs="5 6 7"`),
		model("missing.mdl", `mins="-16 -16 -16" maxs="16 16 16"`),
		model("broken.mdl", `maxs="16 16 16"`).WithDiagnostic("broken.mdl is broken"),
		model("maps/b_explob.bsp", `mins="0 0 0" maxs="32 32 64"`),
		{
			Name:     "a compiled level is a brush",
			Entities: fixture.Entity("test_body model=a.bsp solid=4 movetype=7 origin=100,0,0"),
			Commands: "move 1 forward=200; expect state player origin.x>83 origin.x<84",
		},
	})
}

func TestTheLevelAfterwards(t *testing.T) {
	m := onFloor(t, `
		rotate_test target=axle angle=90 @100
		info_teleport_destination targetname=axle origin=100,0,0
		monster_hound origin=0,300,24
		item_key1 origin=0,-300,24
		light targetname=lamp
		light`)
	const rocket = "give weapon_rocketlauncher; impulse 2; move 0.1 yaw=180 attack"
	w, _ := timeline(t, m, mod.Options{}, "damage #3 99; touch #4; fire lamp; "+rocket)
	after := mapexport.Map(w)
	fixture.SameLines(t, fixture.EntityLines(after), `
		worldspawn @1
		rotate_test target=axle angle=90 @1
		info_teleport_destination targetname=axle origin=100,0,0
		light targetname=lamp spawnflags=1
		light
		info_player_start origin=0,0,24.031 angle=180`)
	want := geom.Box{Min: geom.Vec{36, 0, 0}, Max: geom.Vec{100, 64, 64}}
	if got := new(level.BrushBuilder).Bounds(after, after.Entities[1]); got != want {
		t.Errorf("the turned brush is at %v", got)
	}
}
