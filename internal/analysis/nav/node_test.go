package nav_test

import (
	"math"
	"slices"
	"testing"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

func TestEachFloorOfAColumnHasANode(t *testing.T) {
	// The player does not fit under the lowest shelf.
	h := newHall(t, fixture.Ground(0, 1024, 0)+fixture.Slab(400, 600, 40, 48)+fixture.Slab(400, 600, 200, 216))
	for x, floors := range map[float64][]float64{200: {0}, 500: {216, 48}} {
		var got []float64
		for _, n := range h.column(x) {
			if n.Kind != nav.Floor || n.Gate != nav.NoGate || n.Preconditions != 0 || n.IsHazard() {
				t.Errorf("%s is not a plain floor", describe(n))
			}
			got = append(got, math.Round(n.Origin[2]-standing))
		}
		if !slices.Equal(got, floors) {
			t.Errorf("at x=%v the floors are at %v, want %v", x, got, floors)
		}
	}
}

func TestThePlayersNodeIsNearThePlayer(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 1024, 0))
	n := h.graph.Node(h.graph.PlayerNode(h.world))
	if n.Origin.Sub(h.world.Player().Origin).Len() > spacing {
		t.Errorf("got %s", describe(n))
	}
}

func TestWallsAndLedgesAreBorders(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 512, 0)+fixture.Ground(512, 1024, -200))
	for _, test := range []struct {
		x       float64
		isLedge bool
		away    geom.Vec
	}{
		{x: 16, away: geom.Vec{1}},
		{x: 256},
		{x: 512, isLedge: true, away: geom.Vec{-1}},
	} {
		n := h.column(test.x)[0]
		isBorder := h.graph.IsBorder(n)
		isLedge := h.graph.IsLedge(n)
		away := h.graph.AwayFromBorder(n)
		if isBorder != (test.away != geom.Vec{}) || isLedge != test.isLedge || away != test.away {
			t.Errorf("%s: got border %v, ledge %v, away %v", describe(n), isBorder, isLedge, away)
		}
	}
}

func TestLiquidsHaveLayersOfNodes(t *testing.T) {
	for liquid, isHazard := range map[string]bool{"water": false, "slime": true, "lava": true} {
		nodes := newHall(t, fixture.Ground(0, 256, 0)+pool(liquid, 256, 1024, -16)).column(600)
		if len(nodes) < 8 {
			t.Fatalf("%s: 496 units of depth have only %d nodes", liquid, len(nodes))
		}
		if top := nodes[0]; top.WaterLevel != 2 || math.Round(top.Origin[2]) != -24 {
			t.Errorf("%s: the surface is %s, with water level %d", liquid, describe(top), top.WaterLevel)
		}
		for i, n := range nodes {
			if n.Kind != nav.Water || n.IsHazard() != isHazard || i > 0 && n.WaterLevel != 3 {
				t.Errorf("%s: %s has hazard %v and water level %d", liquid, describe(n), n.IsHazard(), n.WaterLevel)
			}
		}
	}
}

func TestATriggerInMidAirHasNodes(t *testing.T) {
	hurt := fixture.Entity("trigger_hurt", fixture.Slab(400, 600, 200, 216))
	nodes := newHall(t, fixture.Ground(0, 1024, 0), hurt).column(500)
	if top := nodes[0]; top.Kind != nav.Air || !top.IsHazard() {
		t.Errorf("the top node is %s", describe(top))
	}
	if bottom := nodes[len(nodes)-1]; bottom.Kind != nav.Floor || bottom.IsHazard() {
		t.Errorf("the bottom node is %s", describe(bottom))
	}
}

func TestAGraphStopsGrowingWhenFullOrCancelled(t *testing.T) {
	h := newHall(t, fixture.Ground(0, 1024, 0))
	h.graph.IsCancelled = func() bool { return true }
	if len(h.column(500)) > 0 {
		t.Error("a cancelled graph has built a node")
	}
	h.graph.IsCancelled = func() bool { return false }
	if len(h.column(500)) == 0 {
		t.Error("the column stays empty after the cancellation")
	}
	h.graph.MaxNodes = 1
	if !h.graph.IsFull() || len(h.column(900)) > 0 {
		t.Error("a full graph has built a node")
	}
}
