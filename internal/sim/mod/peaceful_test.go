package mod_test

import (
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/sim/mod"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

func TestAPeacefulRun(t *testing.T) {
	peaceful := func(name, entities, commands string) playtest.Case {
		return playtest.Case{Name: name, Entities: entities, Commands: commands, Settings: sim.Settings{Peaceful: true}}
	}
	hound := fixture.Entity("monster_hound origin=200,0,24 angle=180 targetname=hound target=gate")
	gate := fixture.Entity("func_door travel=0,0,64 targetname=gate", fixture.Box("wall", 500, 0, 0, 516, 64, 64))
	sentry := fixture.Entity("test_sentry strength=1")
	runCases(t, []playtest.Case{
		{Name: "without it a hound hunts", Entities: hound, Commands: "wait 5; expect state player health<100"},
		{Name: "without it a sentry hurts", Entities: sentry, Commands: "wait 3; expect state player health<100"},
		peaceful("a hound neither sees, nor is set on, nor hits back", hound,
			"wait 2; fire hound; wait 2; damage #1 5; wait 2; expect state #1 origin.x=200; expect state player health=100"),
		peaceful("a monster's damage does nothing", sentry, "wait 3; expect state player health=100"),
		peaceful("a hound blocks", hound, "move 2 forward=400; expect state player origin.x<170"),
		peaceful("a hound that sleeps can be killed, and fires", hound+gate,
			"wait 60; damage #1 100; wait 2; expect #2 event=stop"),
		peaceful("a trap hurts", fixture.Entity("test_embers strength=7", fixture.Cube()),
			"touch #1; expect state player health=93"),
		peaceful("ammunition lasts", "", "wait 0.1; give weapon_rocketlauncher; impulse 2; move 10 pitch=-45 attack; "+
			"expect state player ammo_rockets=5; move 1 attack; expect event=spawn"),
		peaceful("a monster wakes for its own timer", fixture.Entity("test_sentry wait=20 target=gate")+gate,
			"wait 18.5; expect state #2 origin.z=0; wait 2; expect state #2 origin.z=64"),
	})
}

func TestAnIdleMonsterSleepsOnlyInAPeacefulRun(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn", fixture.Floor()),
		fixture.Entities("info_player_start origin=0,0,24\ntest_sentry"))
	for _, isPeaceful := range []bool{false, true} {
		settings := sim.Settings{Gravity: sim.DefaultGravity, Peaceful: isPeaceful}
		w, err := sim.Start(m, brushmodel.New(m), mod.New(fixture.Progs(t), mod.Options{}), settings)
		sentry, _ := w.EntityOf(m.Entities[2])
		thinks := 0
		for due := sentry.NextThink; err == nil && w.Ticks() < 100*sim.TicksPerSecond; err = w.Tick() {
			if sentry.NextThink != due {
				due = sentry.NextThink
				thinks++
			}
		}
		if err != nil || isPeaceful != (thinks < 100) || !isPeaceful && thinks < 900 {
			t.Errorf("peaceful is %v: got %d thinks and the error %v", isPeaceful, thinks, err)
		}
	}
}
