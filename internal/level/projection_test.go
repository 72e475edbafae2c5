package level_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

func TestTextureCoordinates(t *testing.T) {
	const floor, wall = "( 128 0 0 ) ( 0 0 0 ) ( 0 64 0 ) t ", "( 0 1 0 ) ( 0 0 0 ) ( 0 0 1 ) t "
	for face, want := range map[string][2]float64{
		floor + "0 0 0 1 1":                                                         {10, -20},
		floor + "3 4 0 2 0":                                                         {8, -16}, // a scale of 0 counts as 1
		floor + "0 0 90 1 -1":                                                       {20, -10},
		wall + "0 0 0 1 1":                                                          {20, -30},
		"( 1 0 1 ) ( 0 0 0 ) ( 0 1 0 ) t 0 0 0 1 1":                                 {10, -20}, // a tie goes to z
		"( 1 1 0 ) ( 0 0 0 ) ( 0 0 1 ) t 0 0 0 1 1":                                 {20, -30}, // and then to x
		floor + "[ 0 0 2 1 ] [ 1 1 0 2 ] 45 1 -2":                                   {61, -13}, // the rotation is not applied
		"( 0 0 0 ) ( 0 64 0 ) ( 128 0 0 ) t 9 9 9 9 9 //TX1":                        {10, -40},
		"( 0 0 0 ) ( 0 64 0 ) ( 128 0 0 ) t 9 9 9 9 9 //TX2":                        {40, -10},
		"brushDef { ( 1 0 0 ) ( 0 0 0 ) ( 0 1 0 ) ( ( 1 0 0.5 ) ( 0 0.25 0 ) ) t }": {20.5 * 64, 2.5 * 64},
	} {
		projection := fixture.Map(t, "{\n{\n"+face+"\n}\n}").Entities[0].Brushes[0].Faces[0].Projection(geom.Vec{})
		if got := projection.UV(geom.Vec{10, 20, 30}); !cmp.Equal(got, want, cmpopts.EquateApprox(0, 1e-9)) {
			t.Errorf("%s: got %v, want %v", face, got, want)
		}
	}
}
