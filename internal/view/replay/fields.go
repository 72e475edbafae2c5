package replay

import (
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/view/scene"
)

// NoEntity is an id that no entity has.
const NoEntity record.EntityRef = math.MinInt32

// ParseID parses an entity's id in a record. It returns [NoEntity] if the value is not an id.
func ParseID(v record.Value) record.EntityRef {
	switch {
	case v.Kind == record.Number && math.Abs(v.Number()) < math.MaxInt32:
		return record.EntityRef(v.Number())
	case v.Text == "player":
		return record.Player
	}
	return NoEntity
}

// ParsePoint parses a point in a record, and reports whether it is valid and near enough to be drawn.
func ParsePoint(v record.Value) (geom.Vec, bool) {
	if p, ok := v.Vector(); ok && p.Len() < scene.MaxCoord {
		return p, true
	}
	return geom.Vec{}, false
}
