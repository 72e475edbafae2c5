package level_test

import (
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestAnOriginShiftsBrushesUnlessItIsAPivot(t *testing.T) {
	m := fixture.Map(t,
		fixture.Entity("func_wall origin=100,0,0", fixture.Cube()),
		fixture.Entity("func_wall origin=32,32,32", fixture.Cube(), fixture.Box("origin", 24, 24, 24, 40, 40, 40)))
	for i, want := range []geom.Vec{{132, 32, 32}, {32, 32, 32}} {
		if got, _ := new(level.BrushBuilder).Position(m, m.Entities[i]); got != want {
			t.Errorf("#%d is at %v, want %v", i, got, want)
		}
	}
}
