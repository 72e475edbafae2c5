package replay

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/stream"
	"mappipe/internal/view/scene"
)

// Nobody is no entity's id.
const Nobody stream.Who = math.MinInt32

// Who reads an id in a record.
func Who(v stream.Value) stream.Who {
	switch {
	case v.Kind == stream.Number && math.Abs(v.Number()) < math.MaxInt32:
		return stream.Who(v.Number())
	case v.Text == "player":
		return stream.Player
	}
	return Nobody
}

// Place reads a point in a record, and reports whether it is one that can be drawn.
func Place(v stream.Value) (geom.Vec, bool) {
	if p, ok := v.Vector(); ok && p.Len() < scene.Farthest {
		return p, true
	}
	return geom.Vec{}, false
}
