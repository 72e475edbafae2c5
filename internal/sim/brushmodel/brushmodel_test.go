package brushmodel_test

import (
	"testing"

	"mappipe/internal/sim/brushmodel"
	"mappipe/internal/testutil/fixture"
)

func TestOnlyAnEntityWithoutItsShapeIsSaidToNeedItsLevel(t *testing.T) {
	for wall, want := range map[string]int{
		fixture.Entity("func_wall model=*1"):                 1,
		fixture.Entity("func_wall model=*1", fixture.Cube()): 0,
	} {
		geometry := brushmodel.New(fixture.Map(t, fixture.Entity("worldspawn"), wall))
		geometry.WorldModel()
		if warnings := geometry.TakeWarnings(); len(warnings) != want {
			t.Errorf("got the warnings %v, want %d, for\n%s", warnings, want, wall)
		}
	}
}
