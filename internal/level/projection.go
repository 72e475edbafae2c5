package level

import (
	"math"

	"mappipe/internal/base/geom"
)

// GuessedImageSize is the width and height, in texels, that is assumed for a texture whose image is not available.
const GuessedImageSize = 64

// Projection maps points to texture coordinates: coordinate k of point p is Axes[k]·p + Offset[k], in texels. From the
// image's top left corner, u runs right and v runs down.
type Projection struct {
	Axes   [2]geom.Vec
	Offset [2]float64
}

// UV returns the texture coordinates of a point, in texels. They are always finite.
func (pr *Projection) UV(p geom.Vec) (uv [2]float64) {
	for k := range uv {
		axis := &pr.Axes[k]
		if x := axis[0]*p[0] + axis[1]*p[1] + axis[2]*p[2] + pr.Offset[k]; math.Abs(x) <= math.MaxFloat64 {
			uv[k] = x
		}
	}
	return uv
}

// ForImage returns a copy of the face whose projection gives the texels of an image of this size. Only a face with a
// texture matrix is changed.
func (f Face) ForImage(size [2]float64) Face {
	for k := 0; k < len(size) && f.Syntax.HasMatrix(); k++ {
		f.Axes[k] = f.Axes[k].Mul(size[k] / GuessedImageSize)
	}
	return f
}

// Projection returns the face's texture projection. A texture matrix counts in
// tiles, so it is scaled by [GuessedImageSize]; see [Face.ForImage].
func (f *Face) Projection(origin geom.Vec) Projection {
	switch f.Syntax {
	case Valve:
		return f.scaled(f.Axes)
	case QuArK1:
		return quarkProjection(f.Points[0], f.Points[2], f.Points[1])
	case QuArK2:
		return quarkProjection(f.Points[0], f.Points[1], f.Points[2])
	case BrushDef, BrushDef3:
		var pr Projection
		s, t := matrixBase(f.Plane(origin).Normal)
		for k, row := range f.Axes {
			pr.Axes[k] = s.Mul(row[0]).Add(t.Mul(row[1])).Mul(GuessedImageSize)
			pr.Offset[k] = row[2] * GuessedImageSize
		}
		return pr
	default:
		return f.scaled(f.standardAxes())
	}
}

func (f *Face) scaled(axes [2]geom.Vec) Projection {
	for k, scale := range f.Scale {
		if scale != 0 {
			axes[k] = axes[k].Mul(1 / scale)
		}
	}
	return Projection{axes, f.Offset}
}

// standardBase returns the index of the coordinate that a standard face's texture ignores, and the indexes of the other
// two. The normal is not normalized, so that a tie at 45° is exact.
func (f *Face) standardBase() (ignored, first, second int) {
	n := f.Points[0].Sub(f.Points[1]).Cross(f.Points[2].Sub(f.Points[1]))
	return baseAxes(math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2]))
}

// baseAxes picks the base texture axes by the largest of a normal's absolute components. Z wins a tie, and then x.
func baseAxes(x, y, z float64) (ignored, first, second int) {
	switch {
	case z >= x && z >= y:
		return 2, 0, 1
	case x >= y:
		return 0, 1, 2
	}
	return 1, 0, 2
}

func (f *Face) standardAxes() (axes [2]geom.Vec) {
	_, first, second := f.standardBase()
	s, c := geom.SinCos(f.Rotation)
	axes[0][first] = c
	axes[0][second] = s
	axes[1][first] = s
	axes[1][second] = -c
	return axes
}

// quarkProjection returns QuArK's projection, which has (0, 0) at origin, (128, 0) at right and (0, -128) at up.
func quarkProjection(origin, right, up geom.Vec) Projection {
	const texels = 128
	a, b := right.Sub(origin), up.Sub(origin)
	n := a.Cross(b)
	if n.LenSqr() == 0 {
		return Projection{}
	}
	u := b.Cross(n).Mul(texels / n.LenSqr())
	v := n.Cross(a).Mul(-texels / n.LenSqr())
	return Projection{[2]geom.Vec{u, v}, [2]float64{-u.Dot(origin), -v.Dot(origin)}}
}

// matrixBase returns the two directions in a face's plane on which its texture matrix acts.
func matrixBase(normal geom.Vec) (s, t geom.Vec) {
	for k, x := range normal {
		if math.Abs(x) < 1e-6 {
			normal[k] = 0
		}
	}
	x, y, z := normal.Elem()
	h := math.Hypot(x, y)
	if h == 0 {
		return geom.Vec{0, 1, 0}, geom.Vec{z, 0, 0}
	}
	return geom.Vec{-y / h, x / h, 0}, geom.Vec{z * x / h, z * y / h, -h}
}
