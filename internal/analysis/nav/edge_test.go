package nav_test

import (
	"slices"
	"testing"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/testutil/fixture"
)

// Each hall can be crossed by walking and the moves that it needs, and not by walking alone.
func TestEachObstacleNeedsItsKindOfEdge(t *testing.T) {
	type kinds = []nav.EdgeKind
	floor := fixture.Ground(0, 1024, 0)
	lava := fixture.Ground(0, 300, 0) + pool("lava", 300, 700, -64) + fixture.Ground(700, 1024, 0)
	water := fixture.Ground(0, 300, 0) + pool("water", 300, 700, -16) + fixture.Ground(700, 1024, 0)
	lift := fixture.Entity("func_plat height=248", fixture.Slab(416, 512, 248, 256))
	teleporter := fixture.Entity("trigger_teleport target=d", fixture.Slab(480, 500, 0, 96)) +
		fixture.Entity("info_teleport_destination targetname=d origin=700,0,0")
	push := fixture.Entity("trigger_push angles=-40,0,0 speed=80", fixture.Slab(240, 290, 0, 16))
	for _, test := range []struct {
		name, brushes, entities string
		needs                   kinds
	}{
		{"a floor", floor, "", nil},
		{"a step of 18", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, 18), "", nil},
		{"stairs", stairs(32), "", nil},
		{"steep stairs", stairs(8), "", nil},
		{"a step of 40", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, 40), "", kinds{nav.Hop}},
		{"a drop", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, -200), "", kinds{nav.Drop}},
		{"a gap of 200", fixture.Ground(0, 400, 0) + fixture.Ground(600, 1024, 0), "", kinds{nav.Jump}},
		{"a pool", water, "", kinds{nav.Drop, nav.Swim}},
		{"a lift", fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, 256), lift, kinds{nav.Ride}},
		{"a teleporter", floor + fixture.Slab(500, 516, 0, 512), teleporter, kinds{nav.Teleport}},
		{"a push", lava, push, kinds{nav.Fly}},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := newHall(t, test.brushes, test.entities)
			if !h.canCross(func(e nav.Edge) bool { return e.Kind == nav.Walk || slices.Contains(test.needs, e.Kind) }) {
				t.Errorf("walking and the kinds %v do not get across", test.needs)
			}
			if test.needs != nil && h.canCross(func(e nav.Edge) bool { return e.Kind == nav.Walk }) {
				t.Error("walking alone gets across")
			}
		})
	}
}

func TestNoEdgeLeadsPastWhatThePlayerCannotPass(t *testing.T) {
	floor := fixture.Ground(0, 1024, 0)
	slit := fixture.Box("rock", 500, -64, 0, 600, -15, 512) + fixture.Box("rock", 500, 15, 0, 600, 64, 512)
	for name, brushes := range map[string]string{
		"a thin wall":   floor + fixture.Slab(500, 501, 0, 512),
		"a low ceiling": floor + fixture.Slab(500, 600, 52, 512),
		"a slit of 30":  floor + slit,
		"a step of 48":  fixture.Ground(0, 512, 0) + fixture.Ground(512, 1024, 48),
		"a gap of 400":  fixture.Ground(0, 300, 0) + fixture.Ground(700, 1024, 0),
		"a bank of 96":  fixture.Ground(0, 300, 0) + pool("water", 300, 700, -96) + fixture.Ground(700, 1024, 0),
	} {
		if newHall(t, brushes).canCross(func(nav.Edge) bool { return true }) {
			t.Errorf("%s can be crossed", name)
		}
	}
}
