package mesh_test

import (
	"math"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/mesh"
	"mappipe/internal/testutil/fixture"
)

// cone returns a brush with its base at height 0, and its tip above the point (x, 0).
func cone(sides int, x float64) string {
	var text strings.Builder
	rim := func(i int) string {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		return level.FormatVector(geom.Vec{x + 1000*cos, 1000 * sin, 0})
	}
	tip := level.FormatVector(geom.Vec{x, 0, 1000})
	for i := range sides {
		text.WriteString("( " + rim(i) + " ) ( " + tip + " ) ( " + rim(i+1) + " ) wall 0 0 0 1 1\n")
	}
	return "{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall 0 0 0 1 1\n" + text.String() + "}\n"
}

func TestLimitsAreNamedAndLoseNothing(t *testing.T) {
	var cones, panes string
	for i := range 6 {
		cones += cone(700, float64(i))
	}
	for i := range 500 {
		panes += box("{fence", float64(i)/2, 0, 0, float64(i)/2+512, 64, 64)
	}
	for name, c := range map[string]struct {
		brushes, says string
		minArea       float64
	}{
		"cutting": {cones, "the limit is 4000 steps of cutting for each face", (1 + math.Sqrt2) * math.Pi * 1000 * 1000},
		"mending": {panes, "so there may be cracks; the limit is 8 for each corner", 4 * 761 * 64},
	} {
		var messages fixture.Messages
		made := build(t, fixture.Map(t, world(c.brushes)), mesh.Options{Warn: messages.Add})
		if area := trianglesOf(made).area(); area < c.minArea || !strings.Contains(messages.String(), c.says) {
			t.Errorf("%s: the area is %g, and it says %q", name, area, messages.String())
		}
	}
}

func TestALongLineOfCornersIsCutWhole(t *testing.T) {
	const n = 100_000
	m := &mesh.Mesh{Points: []geom.Vec{{n - 1, 1e6, 0}, {0, 1e6, 0}}}
	ring := mesh.Polygon{0, 1}
	for i := range n {
		m.Points = append(m.Points, geom.Vec{float64(i), 0, 0})
		ring = append(ring, int32(i+2))
	}
	if got := len((&mesh.Triangulator{Mesh: m}).Triangles(ring)); got != n {
		t.Errorf("it has %d triangles, want %d", got, n)
	}
}
