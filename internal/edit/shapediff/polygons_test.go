package shapediff

import (
	"testing"

	"mappipe/internal/base/geom"
)

// A broken level may have such a face.
func TestAPolygonThatIsNotConvexCanBeSplit(t *testing.T) {
	var zigzag geom.Winding
	for i := range 40 {
		zigzag = append(zigzag, geom.Vec{float64(i), float64(i%2*2 - 1)})
	}
	front, back := split(zigzag, geom.Plane{Normal: geom.Vec{1: 1}})
	if len(front) != 60 || len(back) != 60 {
		t.Errorf("got %d and %d corners", len(front), len(back))
	}
}
