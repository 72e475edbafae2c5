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

// brush takes the points from which the entity's plane equations were measured, and now are.
func (mv *mover) brush(e *level.Entity, index int, from, to geom.Vec) {
	faces := e.Brushes[index].Faces
	var standard []int
	for k := range faces {
		f := &faces[k]
		if f.Syntax == level.Standard {
			standard = append(standard, k)
			f.ToValve()
		}
		mv.side(f)
		switch {
		case f.Syntax.HasMatrix():
			mv.matrixFace(f, from, to)
		case f.Syntax == level.Valve:
			mv.axes(f)
			fallthrough
		default:
			mv.points(f)
		}
	}
	// All planes must be in their places before any face's corners are asked for.
	corners := mv.shaper.LazyWindings(e, index, to)
	for _, k := range standard {
		f := faces[k]
		f.BreakAxisTie()
		switch stays := f.ToStandard(func() []geom.Vec { return corners(k) }); {
		case stays:
		case mv.Losses == nil:
			continue
		default:
			mv.Losses.Add(dialect.LostSkew, "the standard syntax", mv.m.BrushPos(e, index))
		}
		faces[k] = f
	}
}

func (mv *mover) points(f *level.Face) {
	for i, p := range f.Points {
		f.Points[i] = mv.point(p)
	}
	if mv.Mirrors() {
		f.Flip()
	}
}

// axes turns a Valve face's axes, and puts any change of their length into its scales.
func (mv *mover) axes(f *level.Face) {
	for k, axis := range f.Axes {
		turned := mv.Gradient(axis)
		if drop := turned.Dot(mv.Offset) / f.EffectiveScale(k); drop != 0 {
			f.Offset[k] = decimal.Snap(f.Offset[k] - drop)
		}
		if stretch := axis.Len() / turned.Len(); !math.IsNaN(stretch) {
			f.SetScale(k, f.EffectiveScale(k)*stretch)
			if !mv.KeepsDirections() {
				f.Axes[k] = moved(axis, turned.Mul(stretch))
			}
		}
	}
}

func (mv *mover) matrixFace(f *level.Face, from, to geom.Vec) {
	pr := f.Projection(from)
	for k, axis := range pr.Axes {
		pr.Axes[k] = mv.Gradient(axis)
		pr.Offset[k] -= pr.Axes[k].Dot(mv.Offset)
	}
	if normal := geom.Vec(f.Equation[:3]); f.Syntax == level.BrushDef {
		mv.points(f)
	} else if normal != (geom.Vec{}) {
		turned := mv.Gradient(normal)
		stretch := normal.Len() / turned.Len()
		if mv.KeepsDirections() {
			stretch = mv.Linear[0]
		} else {
			*(*geom.Vec)(f.Equation[:3]) = moved(normal, turned.Mul(stretch))
		}
		if d := (f.Equation[3] + turned.Dot(to.Sub(mv.Point(from)))) * stretch; d != f.Equation[3] {
			f.Equation[3] = decimal.Snap(d)
		}
	}
	if plane := f.Plane(to); !plane.IsZero() {
		f.SetMatrix(pr, plane)
	}
}

// side transforms what a face has in a VMF. The face itself has not moved yet.
func (mv *mover) side(f *level.Face) {
	if f.Displacement != nil {
		f.Displacement = f.Displacement.Clone()
		mv.displacement(f.Displacement, f.Plane(geom.Vec{}).Normal)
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
				p = mv.point(p)
				item.Value = decimal.ReplaceList(item.Value, p[:]...)
			}
			corners = append(corners, item.Value)
		}
		if mv.Mirrors() {
			slices.Reverse(corners)
		}
		for i := range n.Items {
			n.Items[i].Value = corners[i]
		}
	})
}

func (mv *mover) displacement(d *level.Displacement, normal geom.Vec) {
	d.Start = mv.point(d.Start)
	if mv.Linear == geom.Translation(geom.Vec{}).Linear {
		return
	}
	// turn returns by how much the direction's length would have grown.
	turn := func(v *geom.Vec) float64 {
		turned := mv.Direction(*v)
		if turned == (geom.Vec{}) {
			return mv.MeanScale()
		}
		stretch := decimal.Snap(turned.Len() / v.Len())
		if !mv.KeepsDirections() {
			*v = moved(*v, turned.Mul(1/stretch))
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
	// An uneven scale leans the elevation off the new normal, and the offsets take that up.
	lift := mv.Direction(normal.Mul(d.Elevation))
	normal = mv.Gradient(normal).Normalize()
	var lean geom.Vec
	if d.Elevation != 0 {
		d.Elevation, lean = decimal.Snap(lift.Dot(normal)), level.Snap(lift.Sub(normal.Mul(lift.Dot(normal))))
	}
	if lean != (geom.Vec{}) {
		d.EnsureGrid("offsets")
	}
	eachVector(d.Rows("offsets"), func(_, _ int, v *geom.Vec) { *v = moved(*v, mv.Direction(*v).Add(lean)) })
	if mv.Mirrors() {
		// The corners now go round the other way, so rows and columns change places.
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
