package replay

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/scene"
)

// Nobody is no entity's id.
const Nobody record.EntityRef = math.MinInt32

// Who reads an id in a record.
func Who(v record.Value) record.EntityRef {
	switch {
	case v.Kind == record.Number && math.Abs(v.Number()) < math.MaxInt32:
		return record.EntityRef(v.Number())
	case v.Text == "player":
		return record.Player
	}
	return Nobody
}

// Place reads a point in a record, and reports whether it is one that can be drawn.
func Place(v record.Value) (geom.Vec, bool) {
	if p, ok := v.Vector(); ok && p.Len() < scene.Farthest {
		return p, true
	}
	return geom.Vec{}, false
}
