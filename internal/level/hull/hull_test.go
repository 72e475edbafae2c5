package hull_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/hull"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

const solid = level.ContentsSolid

func hullsOf(t rapid.TB, brushes ...string) *[3]hull.Hull {
	t.Helper()
	m := qbsp.Compiler{NoLight: true}.Level(t, fixture.Map(t, fixture.Entity("worldspawn", brushes...)))
	return &m.Compiled.Models[0].Hulls
}

func TestATraceStopsShortOfAWall(t *testing.T) {
	hulls := hullsOf(t, fixture.Cube(), fixture.Box("clip", 200, 0, 0, 264, 64, 64))
	for _, c := range []struct {
		name        string
		hull        int
		from, to, x float64
		want        geom.Hit
	}{
		{"a point", 0, -100, 100, -geom.StopDistance, geom.Hit{Normal: geom.Vec{-1}}},
		{"the player", 1, 150, 0, 80 + geom.StopDistance, geom.Hit{Normal: geom.Vec{1}}},
		{"a shambler", 2, -100, 100, -32 - geom.StopDistance, geom.Hit{Normal: geom.Vec{-1}}},
		{"a point through clip", 0, 100, 300, 300, geom.Hit{}},
		{"within a wall", 0, 10, 20, 20, geom.Hit{StartSolid: true, AllSolid: true}},
		{"out of a wall and into clip", 1, 10, 300, 184 - geom.StopDistance, geom.Hit{StartSolid: true, Normal: geom.Vec{-1}}},
	} {
		got := hulls[c.hull].Trace(geom.Vec{c.from, 32, 32}, geom.Vec{c.to - c.from}, solid)
		c.want.Fraction = got.Fraction
		if x := c.from + got.Fraction*(c.to-c.from); math.Abs(x-c.x) > 1e-9 || got != c.want {
			t.Errorf("%s: got %+v, which ends at %v", c.name, got, x)
		}
	}
}

// drawBoxes returns some boxes, and the player's hull of a level that has them for brushes.
func drawBoxes(t *rapid.T) (grown []geom.Box, h *hull.Hull) {
	var brushes []string
	for range rapid.IntRange(1, 5).Draw(t, "count") {
		var b geom.Box
		for k := range 3 {
			b.Min[k] = float64(rapid.IntRange(-8, 8).Draw(t, "corner") * 16)
			b.Max[k] = b.Min[k] + float64(rapid.IntRange(1, 8).Draw(t, "size")*16)
		}
		brushes = append(brushes, fixture.Box("wall", b.Min[0], b.Min[1], b.Min[2], b.Max[0], b.Max[1], b.Max[2]))
		grown = append(grown, geom.Box{Min: b.Min.Sub(classes.PlayerBox.Max), Max: b.Max.Sub(classes.PlayerBox.Min)})
	}
	return grown, &hullsOf(t, brushes...)[1]
}

func TestSpansAgreeWithTheBrushes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		boxes, h := drawBoxes(t)
		const height, steps = 1024, 128
		// The line lies on no plane.
		from := geom.Vec{float64(rapid.IntRange(-150, 150).Draw(t, "x")) + 0.5, float64(rapid.IntRange(-150, 150).Draw(t, "y")) + 0.5}
		from[2] = height/2 + 0.5
		delta, reach := geom.Vec{2: -height}, geom.Vec{8, 8, 1}
		exact := h.Spans(nil, from, delta, solid)
		near := h.SpansNear(nil, from, delta, reach, solid)
		deep := h.SpansDeepIn(nil, from, delta, reach, solid)
		isSolid := func(p geom.Vec) bool {
			return slices.ContainsFunc(boxes, func(b geom.Box) bool { return b.Contains(p) })
		}
		for step := range steps {
			fraction := float64(step) / steps
			has := func(spans []geom.Span) bool {
				return slices.ContainsFunc(spans, func(s geom.Span) bool { return s.Enter <= fraction && fraction <= s.Leave })
			}
			p := from.Add(delta.Mul(fraction))
			corners := 0
			for i := range 8 {
				if isSolid(p.Add(geom.Vec{reach[0] * float64(i&1*2-1), reach[1] * float64(i&2-1), reach[2] * float64(i&4/2-1)})) {
					corners++
				}
			}
			if has(exact) != isSolid(p) || (h.Contents(p) == solid) != isSolid(p) || has(near) != (corners > 0) ||
				has(deep) != (corners == 8) {
				t.Fatalf("at %v, with %d corners in solid: exact %v, near %v, deep %v", p, corners, exact, near, deep)
			}
		}
	})
}

func TestFloorsAreOnlyTheOpenTops(t *testing.T) {
	hulls := hullsOf(t, fixture.Cube(), fixture.Box("wall", 0, 0, 64, 64, 64, 128), fixture.Box("*water", 200, 0, 0, 300, 64, 32))
	bounds := geom.Box{}.Grown(geom.Vec{1024, 1024, 1024})
	floors, isWhole := hulls[1].Floors(bounds, solid)
	want := "[{{[-16.0 -16.0 152.0] [80.0 80.0 152.0]} [0.0 0.0 1.0]}]"
	if !isWhole || fmt.Sprintf("%.1f", floors) != want {
		t.Errorf("got the floors %v", floors)
	}
	pools, isWhole := hulls[0].Boxes(bounds, level.ContentsLiquid)
	if !isWhole || !slices.Equal(pools, []geom.Box{{Min: geom.Vec{200, 0, 0}, Max: geom.Vec{300, 64, 32}}}) {
		t.Errorf("got the pools %v", pools)
	}
}

func TestSharedSubtreesDoNotMakeCountlessWays(t *testing.T) {
	const depth = 200
	h := &hull.Hull{}
	for i := range depth {
		plane := geom.NewPlane(geom.Vec{1, float64(i), 1}, float64(i)/depth)
		h.Nodes = append(h.Nodes, hull.Node{Plane: plane, Children: [2]hull.Child{hull.Child(i + 1), hull.Child(i + 1)}})
	}
	h.Nodes = append(h.Nodes, hull.Node{Plane: geom.Plane{Normal: geom.Vec{2: 1}}, Children: [2]hull.Child{hull.Leaf(0), hull.Leaf(solid)}})
	from, delta := geom.Vec{2: 100}, geom.Vec{2: -200}
	if hit := h.Trace(from, delta, solid); math.Abs(hit.Fraction-0.5) > 0.001 || len(h.Spans(nil, from, delta, solid)) != 1 {
		t.Errorf("got %+v", hit)
	}
	for _, s := range h.SpansDeepIn(nil, from, delta, geom.Vec{8, 8, 8}, solid) {
		if s.Enter < 0.5 {
			t.Errorf("%v is in the open", s)
		}
	}
	if _, isWhole := h.Boxes(geom.Box{}.Grown(geom.Vec{64, 64, 64}), level.ContentsLiquid); isWhole {
		t.Error("all ways are said to have been searched")
	}
}
