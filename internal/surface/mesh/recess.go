package mesh

import (
	"slices"

	"mappipe/internal/base/geom"
)

// This file parts the faces of different entities that lie on each other. Neither can go, because either may be seen alone.

const (
	// recess is how far, in map units, the part of a face is set back that would flicker.
	recess = 1.0 / 32
	// maxRecesses is how often that is done, for where more than two meet.
	maxRecesses = 3
)

func (w *burial) separate() {
	var left []side
	for i := range w.hiders {
		if h := &w.hiders[i]; h.body.role != isWorld && !h.isCrowded {
			h.eachFace(func(s side) { left = append(left, s) })
		}
	}
	for depth := range maxRecesses {
		left = slices.DeleteFunc(left, func(s side) bool { return !w.setBack(s, recess*float64(depth)) })
	}
}

func (c *cutter) liesOn(piece geom.Winding, plane geom.Plane) bool {
	least, most := c.span(piece, plane)
	return least >= -flush && most <= flush
}

// eachFlush calls do for each piece of a near face that is on a plane near a face's own, looks the same way and may overlap it.
func (w *burial) eachFlush(s side, plane geom.Plane, do func(other side, piece geom.Winding)) {
	bounds := geom.BoxAround(s.winding...).Grown(slack.Add(geom.Vec{1, 1, 1}.Mul(maxRecesses * recess)))
	for _, other := range s.of.near {
		w.work -= len(other.faces)
		if w.work < 0 {
			return
		}
		for i := range other.faces {
			f := side{&other.faces[i], other}
			if f.plane.Normal.Dot(s.plane.Normal) < parallel {
				continue
			}
			for _, piece := range f.pieces {
				if w.liesOn(piece, plane) && bounds.Touches(geom.BoxAround(piece...)) {
					do(f, piece)
				}
			}
		}
	}
}

// setBack moves into its brush what of a face lies, at some depth, on a face that beats it. It reports whether anything does.
func (w *burial) setBack(s side, depth float64) bool {
	plane := geom.Plane{Normal: s.plane.Normal, Dist: s.plane.Dist - depth}
	w.obstacles = w.obstacles[:0]
	w.eachFlush(s, plane, func(other side, piece geom.Winding) {
		if other.of.body != s.of.body && other.beats(s) {
			w.obstacles = append(w.obstacles, newObstacle(piece, wallsOf(piece, other.plane.Normal)))
		}
	})
	if len(w.obstacles) == 0 {
		return false
	}
	var pieces []geom.Winding
	for _, piece := range s.pieces {
		if !w.liesOn(piece, plane) {
			pieces = append(pieces, piece)
			continue
		}
		free, covered := w.subtract(piece, w.obstacles)
		for _, part := range merge(covered) {
			part = slices.Clone(part)
			for i := range part {
				part[i] = part[i].Sub(s.plane.Normal.Mul(recess))
			}
			free = append(free, part)
		}
		pieces = append(pieces, free...)
	}
	s.pieces = pieces
	return true
}

// wallsOf returns the planes that stand on a winding's edges.
func wallsOf(w geom.Winding, normal geom.Vec) (walls []geom.Plane) {
	for i, corner := range w {
		if outward := w[(i+1)%len(w)].Sub(corner).Cross(normal); outward.Len() > sliver {
			walls = append(walls, geom.NewPlane(outward, outward.Dot(corner)))
		}
	}
	return walls
}
