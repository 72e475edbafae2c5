package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

func blocks(boxes ...geom.Box) geom.CollisionModel {
	var solids []geom.Convex
	for _, box := range boxes {
		solids = append(solids, geom.Convex{Bounds: box, Kind: 1})
	}
	return geom.NewCollisionModel(solids)
}

func slab(x0, x1 float64) geom.Box {
	return geom.Box{Min: geom.Vec{x0, -9, -9}, Max: geom.Vec{x1, 9, 9}}
}

func TestHowASweepEnds(t *testing.T) {
	walls := blocks(slab(10, 20), slab(20, 30), slab(50, 60))
	for name, c := range map[string]struct {
		from, to, end float64 // of the box's high side
		start, all    bool
	}{
		"it stops a gap short":                   {0, 15, 10 - geom.StopDistance, false, false},
		"but may end nearer by itself":           {0, 9.99, 9.99, false, false},
		"touching is not inside":                 {10, 0, 0, false, false},
		"and leaves no way on":                   {10, 11, 10, false, false},
		"from inside it goes through neighbours": {12, 40, 40, true, false},
		"and is stopped once it is out":          {12, 70, 50 - geom.StopDistance, true, false},
		"it may never get out":                   {12, 28, 28, true, true},
	} {
		box := geom.Box{Min: geom.Vec{c.from - 1}, Max: geom.Vec{c.from, 1, 1}}
		hit := walls.Trace(&geom.Sweep{Box: box, Delta: geom.Vec{c.to - c.from}})
		end := c.from + hit.Fraction*(c.to-c.from)
		if math.Abs(end-c.end) > 1e-9 || hit.StartSolid != c.start || hit.AllSolid != c.all {
			t.Errorf("%s: it ends at %v with %+v", name, end, hit)
		}
	}
}

func TestABoxAtTheStopDistanceGoesNowhere(t *testing.T) {
	wall := geom.Convex{Bounds: slab(10, 20)}
	sweep := geom.Sweep{Box: geom.Box{Max: geom.Vec{10 - geom.StopDistance - 1e-13, 1, 1}}, Delta: geom.Vec{1}}
	if hit := wall.Trace(&sweep); hit.Fraction != 0 {
		t.Errorf("got %+v", hit)
	}
}

func TestAPointBoxDoesNotSlipThroughASeam(t *testing.T) {
	walls := blocks(slab(10, 20), slab(20, 30))
	sweep := geom.Sweep{Box: geom.PointBox(geom.Vec{20, -100, 0}), Delta: geom.Vec{0, 200, 0}}
	if hit := walls.Trace(&sweep); hit.Normal != (geom.Vec{0, -1, 0}) {
		t.Errorf("got %+v", hit)
	}
	sweep.Ignore = 1
	if walls.Trace(&sweep).Fraction != 1 {
		t.Error("a kind that it passes through has stopped it")
	}
}

// The oracle is the definition: a box overlaps a solid if their planes together
// enclose something. Without the bevels this fails beside slanted edges.
func TestABoxOverlapsJustWhatItCuts(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		planes := geom.Box{}.Grown(geom.Vec{40, 40, 40}).Planes()
		for range rapid.IntRange(1, 6).Draw(t, "cuts") {
			planes = append(planes, geom.NewPlane(drawVec(t, 5), rapid.Float64Range(5, 40).Draw(t, "dist")))
		}
		var builder geom.Builder
		shape, err := builder.Enclose(planes)
		if err != nil {
			t.Fatal(err)
		}
		solid := geom.NewCollisionModel([]geom.Convex{geom.NewConvex(shape, planes, 1)})
		cuts := func(box geom.Box, margin float64) bool {
			_, err := builder.Enclose(append(box.Grown(geom.Vec{margin, margin, margin}).Planes(), planes...))
			return err == nil
		}
		for range 30 {
			box := geom.BoxAround(drawVec(t, 50)).Grown(geom.Vec{16, 16, 28})
			if got := solid.KindsIn(box) != 0; got && !cuts(box, 0.01) || !got && cuts(box, -0.01) {
				t.Fatalf("overlap with %v is %v", box, got)
			}
			sweep := geom.Sweep{Box: box, Delta: drawVec(t, 100)}
			if hit := solid.Trace(&sweep); !hit.StartSolid && cuts(box.Moved(sweep.Delta.Mul(hit.Fraction)), -0.01) {
				t.Fatalf("%+v ends in the solid", sweep)
			}
		}
	})
}
