package quake_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/sim"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/playtest"
)

// Each of these levels would pass the limit of pairs in one tick, if all its entities looked at each other.
func TestCrowdsDoNotLookAtEachOther(t *testing.T) {
	many := func(entity string) string { return strings.Repeat(entity, 7000) }
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "monsters", Entities: many(fixture.Entity("monster_dog origin=200,0,40")), Commands: "expect state #7000 origin.z<25"},
		{Name: "items on a door", Entities: playtest.BoxEntity("func_door angle=-1 speed=500", 200, 0, 0, 264, 64, 64) + many(fixture.Entity("item_health origin=216,16,80")),
			Commands: "use #1; wait 0.2; expect state #7001 origin.z>119"},
		{Name: "plats", Entities: many(playtest.BoxEntity("func_plat", 200, 0, 0, 264, 64, 64)), Commands: "wait 0.1; expect state #7000 origin.z=-56"},
		{Name: "doors of one name, beside the player", Entities: many(playtest.BoxEntity("func_door targetname=a angle=-1 speed=500", 17, -32, 0, 64, 32, 64)),
			Commands: "fire a; wait 0.2; expect state #7000 origin.z=56"},
	})
}

func TestEachOfACrowdCanHaveADelay(t *testing.T) {
	playtest.RunCases(t, []playtest.Case{{
		Name:     "delays",
		Entities: strings.Repeat(fixture.Entity("trigger_relay targetname=a delay=0.01 message=Hi"), 33_000),
		Commands: "fire a; wait 0.03; expect id=33000 text=Hi",
	}})
}

func TestRemovedEntitiesLeaveTheNameIndex(t *testing.T) {
	for _, survivor := range []int{0, 50, 99} {
		entities := strings.Repeat(fixture.Entity("trigger_relay targetname=a"), 100)
		kill := fmt.Sprintf("input (trigger_relay not @id=%d) Kill", survivor+1)
		_, log := playtest.Run(t, sim.Settings{}, kill+"; fire a; fire a", entities)
		want := fmt.Sprintf("0.0 use #%d by player", survivor+1)
		if strings.Count(strings.Join(log, ";"), " use ") != 2 || log[len(log)-1] != want {
			t.Errorf("got %q, want %s twice", log[len(log)-3:], want)
		}
	}
}

func TestLimitsOfARun(t *testing.T) {
	//nolint:lll // a table
	playtest.RunCases(t, []playtest.Case{
		{Name: "time", Commands: "wait 86400; wait 86400; wait 0.1", WantDiagnostic: "commands:3:7: this takes the run past the limit of 172800 seconds"},
		{Name: "pairs", Entities: strings.Repeat(fixture.Entity("event_lightning targetname=a"), 5000) + playtest.BoxEntity("func_door target=lightning", 200, 0, 0, 264, 64, 64),
			Commands: "fire a", WantDiagnostic: "over the limit of 20000000 pairs in one tick"},
	})
}

func TestAFloodOfEventsStops(t *testing.T) {
	doors := strings.Repeat(playtest.Cube("func_door targetname=a spawnflags=32", 0), 800)
	w, _ := playtest.Run(t, sim.Settings{}, "", doors)
	w.Flush = func() error {
		w.TakeEvents()
		return nil
	}
	err := w.Fire("a")
	if err == nil || !strings.Contains(err.Error(), "over the limit of 500000 events in one tick") {
		t.Errorf("got %v", err)
	}
}
