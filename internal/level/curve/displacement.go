package curve

import (
	"cmp"
	"errors"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// ErrCorners completes "the displacement …".
var ErrCorners = errors.New("is on a face that does not have four corners")

// Displace returns the surface of a displacement, given its face's corners, normal and texture.
func Displace(d *level.Displacement, corners []geom.Vec, normal geom.Vec, projection level.Projection) (*Grid, error) {
	if len(corners) != 4 {
		return nil, ErrCorners
	}
	first := slices.Index(corners, slices.MinFunc(corners, func(a, b geom.Vec) int {
		return cmp.Compare(a.Sub(d.Start).LenSqr(), b.Sub(d.Start).LenSqr())
	}))
	clockwise := func(i int) geom.Vec { return corners[(first+4-i)%4] }
	side := 1<<d.Power + 1
	between := func(a, b geom.Vec, step int) geom.Vec { return a.Add(b.Sub(a).Mul(float64(step) / float64(side-1))) }
	normals := d.Rows("normals")
	distances := d.Rows("distances")
	offsets := d.Rows("offsets")
	g := &Grid{Rows: side, Columns: side, Vertices: make([]Vertex, side*side)}
	for row := range side {
		for entry := range side {
			flat := between(between(clockwise(0), clockwise(1), row), between(clockwise(3), clockwise(2), row), entry)
			at := flat.Add(normal.Mul(d.Elevation))
			if normals != nil && distances != nil {
				at = at.Add(geom.Vec(normals[row][3*entry:]).Mul(distances[row][entry]))
			}
			if offsets != nil {
				at = at.Add(geom.Vec(offsets[row][3*entry:]))
			}
			if !isInRange(at) {
				return nil, errTooFar
			}
			// The displacement's rows are the grid's columns, so that the grid faces outward.
			g.Vertices[entry*side+row] = Vertex{At: at, UV: projection.UV(flat)}
		}
	}
	g.unwrap()
	return g, nil
}
