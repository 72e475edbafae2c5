package nav_test

import (
	"math"
	"slices"
	"testing"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

func TestGatesAreFoundByWhatTheyDo(t *testing.T) {
	gates := newHall(t, fixture.Ground(0, 1024, 0),
		fixture.HallDoor("targetname=t"),
		fixture.Entity("trigger_once target=t", fixture.Slab(200, 216, 0, 64)),
		fixture.Entity("trigger_hurt dmg=7", fixture.Slab(300, 316, 0, 64)),
		fixture.Entity("trigger_push angle=90", fixture.Slab(400, 416, 0, 64)),
		fixture.Entity("trigger_teleport target=d", fixture.Slab(600, 616, 0, 64)),
		fixture.Entity("info_teleport_destination targetname=d origin=800,0,0"),
		fixture.Entity("item_shells origin=900,0,0"),
	).graph.Gates
	var kinds []nav.GateKind
	for _, gate := range gates {
		kinds = append(kinds, gate.Kind)
	}
	if want := []nav.GateKind{nav.GateSolid, nav.GateHurt, nav.GatePush, nav.GateTeleporter}; !slices.Equal(kinds, want) {
		t.Fatalf("got the kinds %v, want %v", kinds, want)
	}
	if travel := geom.BoxAround(gates[0].Poses...).Size(); travel.Sub(geom.Vec{2: 504}).Len() > 1 {
		t.Errorf("the door's poses span %v", travel)
	}
	if gates[1].Damage != 7 {
		t.Errorf("the trigger_hurt does %v damage", gates[1].Damage)
	}
	if at := gates[3].Exits[0].Origin; at != (geom.Vec{800, 0, 27}) {
		t.Errorf("the teleporter leads to %v", at)
	}
}

func TestEdgesThroughADoorNeedItOpen(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 1024, 0), fixture.HallDoor("targetname=t"))
	if !h.canCross(func(e nav.Edge) bool { return e.Kind == nav.Walk }) {
		t.Error("no edge leads through the door")
	}
	if h.canCross(func(e nav.Edge) bool { return h.graph.AreMet(h.world, e.Preconditions, nav.NoGate, 0) }) {
		t.Error("the closed door meets the preconditions")
	}
}

func TestAForecastOpensOnlyAnAutomaticDoor(t *testing.T) {
	for keys, opens := range map[string]bool{"": true, "targetname=t": false} {
		h := newHall(t, fixture.Ground(0, 1024, 0), fixture.HallDoor(keys))
		forecast := h.graph.Forecast(t.Context(), h.world)
		open := h.graph.Preconditions(h.column(500)[0].Preconditions)[0]
		if when := forecast.FirstMet(open, h.column(460)[0], 0); (when != nav.Never) != opens {
			t.Errorf("with the keys %q the door opens at %v for a player beside it", keys, when)
		}
		if when := forecast.FirstMet(open, h.column(100)[0], 0); when != nav.Never || forecast.Moves(0) {
			t.Errorf("with the keys %q the door opens at %v for a player far off", keys, when)
		}
	}
}

func TestAForecastSeesATrainLoop(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 1024, 0),
		fixture.Entity("func_train target=a", fixture.Slab(300, 364, 100, 116)),
		fixture.Entity("path_corner targetname=a target=b origin=300,-64,100"),
		fixture.Entity("path_corner targetname=b target=a origin=700,-64,100"))
	if forecast := h.graph.Forecast(t.Context(), h.world); !forecast.Moves(0) || !forecast.Loops(0) {
		t.Errorf("got moves %v, loops %v", forecast.Moves(0), forecast.Loops(0))
	}
}

func TestARegionEndsAtAClosedGate(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 1024, 0), fixture.HallDoor("targetname=t"))
	for _, isClosed := range []bool{false, true} {
		closed := []*geom.Vec{nil}
		if isClosed {
			closed[0] = &geom.Vec{}
		}
		region := h.graph.NewRegion(closed, math.Inf(1))
		if !region.FillFrom(t.Context(), h.world.Player().Origin) {
			t.Fatal("the region is unbounded")
		}
		overhead := region.Touches(geom.BoxAround(geom.Vec{200, 0, 400}))
		beyond := region.Touches(geom.BoxAround(geom.Vec{800, 0, 100}))
		if !overhead || beyond == isClosed {
			t.Errorf("with the door closed %v: got overhead %v, beyond %v", isClosed, overhead, beyond)
		}
	}
}

func TestATrainThatWaitsForHoursDoesNotLoop(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 1024, 0),
		fixture.Entity("func_train target=a", fixture.Slab(300, 364, 100, 116)),
		fixture.Entity("path_corner targetname=a target=b origin=300,-64,100"),
		fixture.Entity("path_corner targetname=b target=a wait=9999 origin=700,-64,100"))
	if forecast := h.graph.Forecast(t.Context(), h.world); !forecast.Moves(0) || forecast.Loops(0) {
		t.Errorf("got moves %v, loops %v", forecast.Moves(0), forecast.Loops(0))
	}
}
