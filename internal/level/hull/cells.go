package hull

import (
	"slices"

	"mappipe/internal/base/geom"
)

// This file finds the shapes that a hull's planes cut out of a box.

// maxCellSteps bounds the work of one search for shapes, since shared subtrees may give it countless ways.
const maxCellSteps = 1 << 24

// cellWalker visits each way from a hull's root.
type cellWalker struct {
	hull *Hull
	// walls enclose the cell of the child that is being visited.
	walls []geom.Plane
	steps int
}

// walk calls visit for a child and all below it, and reports whether the work has stayed within its limit.
func (w *cellWalker) walk(child Child, visit func(Child)) bool {
	w.steps += len(w.walls)
	if w.steps > maxCellSteps {
		return false
	}
	visit(child)
	if child.IsLeaf() {
		return true
	}
	node := &w.hull.Nodes[child]
	for side, wall := range [2]geom.Plane{node.Plane.Flipped(), node.Plane} {
		w.walls = append(w.walls, wall)
		isWhole := w.walk(node.Children[side], visit)
		w.walls = w.walls[:len(w.walls)-1]
		if !isWhole {
			return false
		}
	}
	return w.steps <= maxCellSteps
}

// Boxes returns the box round each leaf of some kinds of matter, within some bounds. It reports whether it has found
// them all.
func (h *Hull) Boxes(bounds geom.Box, matter geom.Kinds) (boxes []geom.Box, isWhole bool) {
	var builder geom.Builder
	w := cellWalker{hull: h, walls: bounds.Planes()}
	isWhole = w.walk(h.Root, func(child Child) {
		if !child.IsLeaf() || child.Contents()&matter == 0 {
			return
		}
		w.steps += len(w.walls) * len(w.walls)
		if shape, err := builder.Enclose(w.walls); err == nil {
			boxes = append(boxes, shape.Bounds())
		}
	})
	return boxes, isWhole
}

// Floor is a polygon that has matter under it and none over it, however steep it is.
type Floor struct {
	Bounds geom.Box
	Normal geom.Vec
}

// Floors returns the floors of some kinds of matter, within some bounds. It reports whether it has found them all.
func (h *Hull) Floors(bounds geom.Box, matter geom.Kinds) (floors []Floor, isWhole bool) {
	// minRise is the upward part of a normal below which a plane is a wall.
	const minRise = 0.001
	w := cellWalker{hull: h, walls: bounds.Planes()}
	isWhole = w.walk(h.Root, func(child Child) {
		if child.IsLeaf() {
			return
		}
		node := &h.Nodes[child]
		upper := sideOf(node.Plane.Normal[2])
		normal := node.facing(upper)
		if normal[2] < minRise {
			return
		}
		w.split(w.sectionOf(node.Plane, bounds), node.Children[upper], func(open geom.Winding, above geom.Kinds) {
			if above&matter != 0 {
				return
			}
			w.split(open, node.Children[1-upper], func(piece geom.Winding, below geom.Kinds) {
				if below&matter != 0 {
					floors = append(floors, Floor{geom.BoxAround(piece...), normal})
				}
			})
		})
	})
	return floors, isWhole
}

// sectionOf returns the part of a plane that is in the current cell. The plane must not be upright.
func (w *cellWalker) sectionOf(plane geom.Plane, bounds geom.Box) geom.Winding {
	low, high := bounds.Min, bounds.Max
	section := geom.Winding{{low[0], low[1]}, {high[0], low[1]}, {high[0], high[1]}, {low[0], high[1]}}
	for i := range section {
		section[i][2] = -plane.Distance(section[i]) / plane.Normal[2]
	}
	for _, wall := range slices.Backward(w.walls) {
		section = section.AppendClipped(nil, wall)
	}
	return section
}

// split cuts a polygon by a subtree, and calls visit for each piece with the contents of its leaf.
func (w *cellWalker) split(polygon geom.Winding, child Child, visit func(geom.Winding, geom.Kinds)) {
	w.steps += len(polygon)
	switch {
	case len(polygon) < 3 || w.steps > maxCellSteps:
	case child.IsLeaf():
		visit(polygon, child.Contents())
	default:
		node := &w.hull.Nodes[child]
		w.split(polygon.AppendClipped(nil, node.Plane.Flipped()), node.Children[0], visit)
		w.split(polygon.AppendClipped(nil, node.Plane), node.Children[1], visit)
	}
}
