package replay

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/scene"
)

// NoEntity is no entity's id.
const NoEntity record.EntityRef = math.MinInt32

// ParseID reads an id in a record.
func ParseID(v record.Value) record.EntityRef {
	switch {
	case v.Kind == record.Number && math.Abs(v.Number()) < math.MaxInt32:
		return record.EntityRef(v.Number())
	case v.Text == "player":
		return record.Player
	}
	return NoEntity
}

// ParsePoint reads a point in a record, and reports whether it is one that can be drawn.
func ParsePoint(v record.Value) (geom.Vec, bool) {
	if p, ok := v.Vector(); ok && p.Len() < scene.MaxCoord {
		return p, true
	}
	return geom.Vec{}, false
}
