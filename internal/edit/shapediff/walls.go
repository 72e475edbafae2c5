package shapediff

import (
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/hull"
)

// This file compares what the player collides with, which is all that shows of a brush that is not drawn. A wall is a
// polygon between the open and the solid part of his hull.

// playerHull is the number of the hull that is compared.
const playerHull = 1

// wallTolerance is how far a wall may lie from where the brushes put it, in map units.
const wallTolerance = 0.5

// reachOf returns how far a brush's plane moves when the brush is grown by a hull's box, and the offset that does so.
func reachOf(box geom.Box, normal geom.Vec) (reach float64, offset geom.Vec) {
	for k, x := range normal {
		switch {
		case x > 0:
			offset[k] = -box.Min[k]
		case x < 0:
			offset[k] = -box.Max[k]
		}
	}
	return offset.Dot(normal), offset
}

// findAbsentClips notes the faces that are not drawn, of the brushes that are not solid in the model's hull.
func (c *check) findAbsentClips() {
	h := &c.other.model.Hulls[playerHull]
	for i := 0; i < len(c.own.faces) && len(h.Nodes) > 0; i++ {
		f := &c.own.faces[i]
		if f.isDrawn || !f.brush.blocks || isSliver(f.winding) {
			continue
		}
		_, offset := reachOf(h.Box.Inset(wallTolerance), f.plane.Normal)
		if !f.plane.IsAxial() {
			// Half-Life's compilers grow a slope by less than the box.
			offset = offset.Mul(0.5)
		}
		// Compilers leave the odd brush out of one hull, so a brush that would be in both must be absent from both.
		behind := f.winding.Moved(f.plane.Normal.Mul(-probeDistance))
		if c.isOpen(h, f.winding.Moved(offset)) && (!f.brush.isSolid() || c.isOpen(&c.other.model.Hulls[0], behind)) {
			c.note(f, f.winding, nil)
		}
	}
}

// isOpen reports whether some part of a polygon is in the open space of a hull.
func (c *check) isOpen(h *hull.Hull, w geom.Winding) (isOpen bool) {
	c.eachLeaf(h, h.Root, w, func(_ geom.Winding, contents geom.Kinds) { isOpen = isOpen || contents&opaque == 0 })
	return isOpen
}

// findStrayWalls notes the walls of a model's hull that the other shape does not account for.
func (c *check) findStrayWalls() {
	h := &c.own.model.Hulls[playerHull]
	if other := c.other.model; c.own.model.Box.IsEmpty() || other != nil && len(other.Hulls[playerHull].Nodes) == 0 {
		return
	}
	// A model's box may leave its clip brushes out.
	const margin = 1024
	space := grown(c.own.model.Box, margin)
	c.walkWalls(h, h.Root, space.Planes(), space)
}

// walkWalls judges the walls in a subtree, whose cell is behind some planes.
func (c *check) walkWalls(h *hull.Hull, child hull.Child, cell []geom.Plane, space geom.Box) {
	if child.IsLeaf() || !c.step(len(cell)) {
		return
	}
	node := &h.Nodes[child]
	if section := sectionOf(node.Plane, cell, space); section != nil {
		c.eachLeaf(h, node.Children[0], section, func(part geom.Winding, inFront geom.Kinds) {
			c.eachLeaf(h, node.Children[1], part, func(wall geom.Winding, behind geom.Kinds) {
				switch {
				case inFront == 0 && behind == level.ContentsSolid:
					c.judgeWall(h, wall, node.Plane)
				case inFront == level.ContentsSolid && behind == 0:
					c.judgeWall(h, wall, node.Plane.Flipped())
				}
			})
		})
	}
	c.walkWalls(h, node.Children[0], append(cell, node.Plane.Flipped()), space)
	c.walkWalls(h, node.Children[1], append(cell, node.Plane), space)
}

// sectionOf returns the part of a plane that is within a cell of some space, or nil.
func sectionOf(plane geom.Plane, cell []geom.Plane, space geom.Box) geom.Winding {
	across := geom.Vec{0, 0, 1}
	if math.Abs(plane.Normal[2]) > 0.5 {
		across = geom.Vec{1, 0, 0}
	}
	u := geom.Unit(across.Cross(plane.Normal)).Mul(space.Size().Len())
	v := plane.Normal.Cross(u)
	centre := space.Centre().Sub(plane.Normal.Mul(plane.Distance(space.Centre())))
	section := geom.Winding{centre.Add(u), centre.Add(v), centre.Sub(u), centre.Sub(v)}
	// The nearest planes cut the most away.
	for i := len(cell) - 1; i >= 0 && section != nil; i-- {
		_, section = split(section, cell[i])
	}
	if isSliver(section) {
		return nil
	}
	return section
}

// judgeWall notes a wall unless the other shape is solid behind its middle and its corners.
func (c *check) judgeWall(h *hull.Hull, wall geom.Winding, plane geom.Plane) {
	_, _, centre := wall.Measure()
	var stray []geom.Vec
	for _, corner := range append(slices.Clip(wall), centre) {
		// Compilers differ in how they bevel a brush's edges, so the very corners are left out.
		const share = 0.75
		if p := centre.Add(corner.Sub(centre).Mul(share)); !c.isSolidNear(p, plane.Normal, h.Box) {
			stray = append(stray, p)
		}
	}
	if stray == nil {
		return
	}
	// The flaw is where the brush would be, and not the player.
	reach, _ := reachOf(h.Box, plane.Normal)
	plane.Dist -= reach
	box := geom.BoxAround(wall...)
	box = geom.Box{Min: box.Min.Add(h.Box.Min), Max: box.Max.Add(h.Box.Max)}
	c.flaws = append(c.flaws, flaw{side: c.side, plane: plane, box: box})
}

// isSolidNear reports whether the other shape stops a box at about a point of a wall.
func (c *check) isSolidNear(p, normal geom.Vec, box geom.Box) bool {
	if model := c.other.model; model != nil {
		reach := geom.Vec{wallTolerance, wallTolerance, wallTolerance}
		// Slanted walls may be bevels, in which two compilers differ.
		return !(geom.Plane{Normal: normal}).IsAxial() || !c.step(1) ||
			len(model.Hulls[playerHull].SpansNear(nil, p, geom.Vec{}, reach, level.ContentsSolid)) > 0
	}
	return c.other.brushIndex.AnyTouching(grown(box.Moved(p), wallTolerance), func(i int) bool {
		b := c.other.brushes[i]
		isApart := func(f face) bool {
			reach, _ := reachOf(box, f.plane.Normal)
			return f.plane.Distance(p) > reach+wallTolerance
		}
		return !c.step(len(b.faces)) || b.mayBlock() && !slices.ContainsFunc(b.faces, isApart)
	})
}

// mayBlock reports whether some compiler makes a brush solid to the player.
func (b *brush) mayBlock() bool {
	if classes.IsWorldGeometry(b.entity.Class()) {
		return classes.IsWorldSolid(b.entity.Class()) && b.contents&level.ContentsLiquid == 0
	}
	return true
}
