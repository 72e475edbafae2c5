package tests

import (
	"path/filepath"
	"slices"
	"testing"

	"mappipe/internal/fixture"
	"mappipe/internal/geom"
	"mappipe/internal/level"
)

func TestLevelsAreSealed(t *testing.T) {
	for _, path := range fixture.Levels(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { checkSealed(t, fixture.Map(t, fixture.Read(t, path))) })
	}
}

// The outer walls of our levels are on a grid of 8 and at least that thick, so
// a flood on that grid finds any gap in them. It starts from every origin.
func checkSealed(t *testing.T, m *level.Map) {
	const step = 8
	var walls []level.Solid
	var boxes []geom.Box
	for solid := range new(level.Shaper).Solids(m, m.World()) {
		if surface := solid.Brush.Faces[0].Surface(m.Game); surface == level.Opaque || surface == level.Sky {
			walls, boxes = append(walls, solid), append(boxes, solid.Bounds())
		}
	}
	index, bounds := geom.NewBVH(boxes), new(level.Shaper).Bounds(m, m.World())
	inWall := func(p geom.Vec) (found bool) {
		index.Touching(geom.Box{Min: p, Max: p}, func(i int) {
			found = found || !slices.ContainsFunc(walls[i].Planes, func(plane geom.Plane) bool { return plane.Distance(p) > 0 })
		})
		return found
	}
	cellOf := func(p geom.Vec) (cell [3]int16) {
		for k, x := range p.Sub(bounds.Min) {
			cell[k] = int16(x / step)
		}
		return cell
	}

	inside := map[[3]int16]bool{}
	var open []geom.Vec
	for _, e := range m.Entities {
		if origin, placed := e.Vector("origin"); placed {
			cell := cellOf(origin)
			middle := bounds.Min.Add(geom.Vec{float64(cell[0]) + 0.5, float64(cell[1]) + 0.5, float64(cell[2]) + 0.5}.Mul(step))
			if open = append(open, middle); inWall(middle) && e.Class() != "path_corner" {
				t.Errorf("%s is in a wall", e)
			}
		}
	}
	for len(open) > 0 {
		p := open[len(open)-1]
		if open = open[:len(open)-1]; !bounds.Contains(p) {
			t.Fatalf("the level leaks at %v", p)
		} else if inside[cellOf(p)] || inWall(p) {
			continue
		}
		inside[cellOf(p)] = true
		for _, offset := range []geom.Vec{{step, 0, 0}, {0, step, 0}, {0, 0, step}} {
			open = append(open, p.Add(offset), p.Sub(offset))
		}
	}
}
