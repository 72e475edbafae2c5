package edit

import (
	"math"
	"slices"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
)

// This file transforms faces with their textures locked. Under p' = Lp + t a texture's
// axis W becomes the gradient W' = (L⁻¹)ᵀW, and its offset drops by W'·t.

// brush transforms one of an entity's brushes. From and to are the points from which the entity's plane equations are
// measured, before and after the transform.
func (tr *transformer) brush(e *level.Entity, index int, from, to geom.Vec) {
	faces := e.Brushes[index].Faces
	var standard []int
	for k := range faces {
		f := &faces[k]
		if f.Syntax == level.Standard {
			standard = append(standard, k)
			f.ToValve()
		}
		tr.vmfSide(f)
		if !tr.KeepsDirections() {
			f.TurnCurrents(tr.m.Game, tr.Direction)
		}
		switch {
		case f.Syntax.HasMatrix():
			tr.matrixFace(f, from, to)
		case f.Syntax == level.Valve:
			tr.axes(f)
			fallthrough
		default:
			tr.points(f)
		}
	}
	// All planes must be transformed before any face's winding is computed.
	corners := tr.builder.LazyWindings(e, index, to)
	for _, k := range standard {
		f := faces[k]
		f.BreakAxisTie()
		switch stays := f.ToStandard(func() []geom.Vec { return corners(k) }); {
		case stays:
		case tr.Losses == nil:
			continue
		default:
			tr.Losses.Add(dialect.LostSkew, "the standard syntax", tr.m.BrushPos(e, index))
		}
		faces[k] = f
	}
}

func (tr *transformer) points(f *level.Face) {
	for i, p := range f.Points {
		f.Points[i] = tr.point(p)
	}
	if tr.Mirrors() {
		f.Flip()
	}
}

// axes transforms a Valve face's texture axes, and moves any change of their length into the face's scales.
func (tr *transformer) axes(f *level.Face) {
	for k, axis := range f.Axes {
		turned := tr.Gradient(axis)
		if drop := turned.Dot(tr.Offset) / f.EffectiveScale(k); drop != 0 {
			f.Offset[k] = decimal.Snap(f.Offset[k] - drop)
		}
		if stretch := axis.Len() / turned.Len(); !math.IsNaN(stretch) {
			f.SetScale(k, f.EffectiveScale(k)*stretch)
			if !tr.KeepsDirections() {
				f.Axes[k] = snapChanged(axis, turned.Mul(stretch))
			}
		}
	}
}

func (tr *transformer) matrixFace(f *level.Face, from, to geom.Vec) {
	pr := f.Projection(from)
	for k, axis := range pr.Axes {
		pr.Axes[k] = tr.Gradient(axis)
		pr.Offset[k] -= pr.Axes[k].Dot(tr.Offset)
	}
	if normal := geom.Vec(f.Equation[:3]); f.Syntax == level.BrushDef {
		tr.points(f)
	} else if normal != (geom.Vec{}) {
		turned := tr.Gradient(normal)
		stretch := normal.Len() / turned.Len()
		if tr.KeepsDirections() {
			stretch = tr.Linear[0]
		} else {
			*(*geom.Vec)(f.Equation[:3]) = snapChanged(normal, turned.Mul(stretch))
		}
		if d := (f.Equation[3] + turned.Dot(to.Sub(tr.Point(from)))) * stretch; d != f.Equation[3] {
			f.Equation[3] = decimal.Snap(d)
		}
	}
	if plane := f.Plane(to); !plane.IsZero() {
		f.SetMatrix(pr, plane)
	}
}

// vmfSide transforms a VMF face's displacement and its vertices_plus. It must run before the face itself moves.
func (tr *transformer) vmfSide(f *level.Face) {
	if f.Displacement != nil {
		f.Displacement = f.Displacement.Clone()
		tr.displacement(f.Displacement, f.Plane(geom.Vec{}).Normal)
	}
	isCorners := func(n level.Node) bool { return n.Is("vertices_plus") }
	if f.VMF == nil || !slices.ContainsFunc(f.VMF.Items, isCorners) {
		return
	}
	f.VMF = f.VMF.Rewrite(func(n *level.Node) {
		if !isCorners(*n) {
			return
		}
		var corners []string
		for _, item := range n.Items {
			if p, ok := level.ParseVector(item.Value); ok {
				p = tr.point(p)
				item.Value = decimal.ReplaceList(item.Value, p[:]...)
			}
			corners = append(corners, item.Value)
		}
		if tr.Mirrors() {
			slices.Reverse(corners)
		}
		for i := range n.Items {
			n.Items[i].Value = corners[i]
		}
	})
}

func (tr *transformer) displacement(d *level.Displacement, normal geom.Vec) {
	d.Start = tr.point(d.Start)
	if tr.Linear == geom.Translation(geom.Vec{}).Linear {
		return
	}
	// turn transforms a direction without changing its length, and returns the factor by which the length would have
	// grown.
	turn := func(v *geom.Vec) float64 {
		turned := tr.Direction(*v)
		if turned == (geom.Vec{}) {
			return tr.MeanScale()
		}
		stretch := decimal.Snap(turned.Len() / v.Len())
		if !tr.KeepsDirections() {
			*v = snapChanged(*v, turned.Mul(1/stretch))
		}
		return stretch
	}
	distances := d.Rows("distances")
	eachVector(d.Rows("normals"), func(row, column int, v *geom.Vec) {
		if stretch := turn(v); distances != nil && stretch != 1 {
			distances[row][column] = decimal.Snap(distances[row][column] * stretch)
		}
	})
	eachVector(d.Rows("offset_normals"), func(_, _ int, v *geom.Vec) { turn(v) })
	// An uneven scale tilts the elevation away from the new normal, and the offsets make up the difference.
	lift := tr.Direction(normal.Mul(d.Elevation))
	normal = tr.Gradient(normal).Normalize()
	var lean geom.Vec
	if d.Elevation != 0 {
		d.Elevation = decimal.Snap(lift.Dot(normal))
		lean = level.Snap(lift.Sub(normal.Mul(lift.Dot(normal))))
	}
	if lean != (geom.Vec{}) {
		d.EnsureGrid("offsets")
	}
	eachVector(d.Rows("offsets"), func(_, _ int, v *geom.Vec) { *v = snapChanged(*v, tr.Direction(*v).Add(lean)) })
	if tr.Mirrors() {
		// A mirror reverses the winding, so rows and columns change places.
		for _, g := range d.Grids {
			transpose(g.Rows)
		}
	}
}

func eachVector(rows [][]float64, visit func(row, column int, v *geom.Vec)) {
	for i, row := range rows {
		for k := range len(row) / 3 {
			visit(i, k, (*geom.Vec)(row[3*k:]))
		}
	}
}

func transpose(rows [][]float64) {
	size := len(rows[0]) / len(rows)
	for i := range rows {
		for k := range i {
			for n := range size {
				rows[i][k*size+n], rows[k][i*size+n] = rows[k][i*size+n], rows[i][k*size+n]
			}
		}
	}
}
