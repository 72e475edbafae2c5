package quake_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/sim"
)

// Each of these would pass the limit of pairs in one tick, if all its entities looked at each other.
func TestCrowdsDoNotLookAtEachOther(t *testing.T) {
	many := func(entity string) string { return strings.Repeat(entity, 7000) }
	try(t, []trial{
		{name: "monsters", entities: many(point("monster_dog origin=200,0,40")), commands: "expect state #7000 origin.z<25"},
		{name: "items on a door", entities: brushed("func_door angle=-1 speed=500", 200, 0, 0, 264, 64, 64) + many(point("item_health origin=216,16,80")),
			commands: "use #1; wait 0.2; expect state #7001 origin.z>119"},
		{name: "plats", entities: many(brushed("func_plat", 200, 0, 0, 264, 64, 64)), commands: "wait 0.1; expect state #7000 origin.z=-56"},
		{name: "doors of one name, beside the player", entities: many(brushed("func_door targetname=a angle=-1 speed=500", 17, -32, 0, 64, 32, 64)),
			commands: "fire a; wait 0.2; expect state #7000 origin.z=56"},
	})
}

func TestEachOfACrowdCanHaveADelay(t *testing.T) {
	try(t, []trial{{name: "delays", entities: strings.Repeat(point("trigger_relay targetname=a delay=0.01 message=Hi"), 33_000), commands: "fire a; wait 0.03; expect id=33000 text=Hi"}})
}

func TestTheDeadLeaveTheirName(t *testing.T) {
	for _, survivor := range []int{0, 50, 99} {
		entities := strings.Repeat(point("trigger_relay targetname=a"), 100)
		kill := fmt.Sprintf("input (trigger_relay not @id=%d) Kill", survivor+1)
		_, log := run(t, sim.Settings{}, kill+"; fire a; fire a", entities)
		want := fmt.Sprintf("0.0 use #%d by player", survivor+1)
		if strings.Count(strings.Join(log, ";"), " use ") != 2 || log[len(log)-1] != want {
			t.Errorf("got %q, want %s twice", log[len(log)-3:], want)
		}
	}
}

func TestLimitsOfARun(t *testing.T) {
	try(t, []trial{
		{name: "time", commands: "wait 86400; wait 86400; wait 0.1", complaint: "commands:3:7: this takes the run past the limit of 172800 seconds"},
		{name: "pairs", entities: strings.Repeat(point("event_lightning targetname=a"), 5000) + brushed("func_door target=lightning", 200, 0, 0, 264, 64, 64),
			commands: "fire a", complaint: "over the limit of 20000000 pairs in one tick"},
	})
}

func TestAFloodOfEventsStops(t *testing.T) {
	w, _ := run(t, sim.Settings{}, "", strings.Repeat(cube("func_door targetname=a spawnflags=32", 0), 800))
	w.Flush = func() error {
		w.TakeEvents()
		return nil
	}
	err := w.Fire("a")
	if err == nil || !strings.Contains(err.Error(), "over the limit of 500000 events in one tick") {
		t.Errorf("got %v", err)
	}
}
