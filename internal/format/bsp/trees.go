package bsp

import (
	"fmt"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/binfile"
	"mappipe/internal/level"
	"mappipe/internal/level/hull"
)

// This file reads the planes, and the nodes and clipnodes that the hulls are made of.

func (f *File) readPlanes() error {
	f.planes = make([]geom.Plane, f.count(lumpPlanes))
	for i := range f.planes {
		record := f.record(lumpPlanes, i)
		plane := geom.Plane{Normal: binfile.Vector(record, 0), Dist: binfile.Float32(record, 12)}
		if !(plane.Normal.LenSqr() < 2) || !geom.IsFinite(plane.Dist) {
			return broken("plane %d has a normal or a distance that is out of range, or no number", i)
		}
		f.planes[i] = plane
	}
	return nil
}

// leafOf returns the leaf that has the contents with one of the engine's numbers.
func leafOf(number int) hull.Child {
	const solid, water, slime, lava, sky, firstCurrent, lastCurrent = -2, -3, -4, -5, -6, -9, -14
	switch {
	case number == solid:
		return hull.Leaf(level.ContentsSolid)
	case number == water, number <= firstCurrent && number >= lastCurrent:
		return hull.Leaf(level.ContentsWater)
	case number == slime:
		return hull.Leaf(level.ContentsSlime)
	case number == lava:
		return hull.Leaf(level.ContentsLava)
	case number == sky:
		return hull.Leaf(level.ContentsSky)
	}
	return hull.Leaf(0)
}

// childOf returns what a number in a lump of nodes or clipnodes stands for, and whether there is such a thing.
func (f *File) childOf(lump, number int) (child hull.Child, exists bool) {
	switch {
	case number >= 0:
		return hull.Child(number), number < f.count(lump)
	case lump == lumpClipnodes:
		// No contents has so low a number, so it is a narrow index that is too large.
		const leastContents = -256
		return leafOf(number), number >= leastContents
	}
	leaf := f.record(lumpLeaves, -1-number)
	if leaf == nil {
		return 0, false
	}
	return leafOf(binfile.Int32(leaf, 0)), true
}

func (f *File) readTrees() (err error) {
	f.nodes, err = f.readNodes(lumpNodes, "node")
	if err != nil {
		return err
	}
	f.clipnodes, err = f.readNodes(lumpClipnodes, "clipnode")
	return err
}

func (f *File) readNodes(lump int, noun string) ([]hull.Node, error) {
	nodes := make([]hull.Node, f.count(lump))
	for i := range nodes {
		record := f.record(lump, i)
		plane := binfile.Int32(record, 0)
		if err := f.checkIndex(noun, i, "plane", plane, lumpPlanes); err != nil {
			return nil, err
		}
		nodes[i].Plane = f.planes[plane]
		for side := range 2 {
			stated := f.index(record[4:], side)
			number := stated
			// A large level uses all the bits of a narrow index, and only what is left over is negative.
			if f.indexSize == 2 && number >= len(nodes) {
				number -= 1 << 16
			}
			child, exists := f.childOf(lump, number)
			if !exists {
				return nil, broken("%s %d has the child %d, which is out of range", noun, i, stated)
			}
			nodes[i].Children[side] = child
		}
	}
	return nodes, checkTrees(nodes, noun)
}

// treeChecker looks for loops and for trees that are too deep. It visits each node once, however many parents it has.
type treeChecker struct {
	nodes []hull.Node
	noun  string
	// heights has the depth of each node's subtree, or 0 for a node not yet seen, or isOpen.
	heights []int16
}

// isOpen marks a node whose subtree is being searched.
const isOpen = -1

func checkTrees(nodes []hull.Node, noun string) error {
	c := treeChecker{nodes, noun, make([]int16, len(nodes))}
	for i := range nodes {
		if _, err := c.heightOf(hull.Child(i), 0); err != nil {
			return err
		}
	}
	return nil
}

// heightOf returns the depth of the subtree of a child that has some number of nodes above it.
func (c *treeChecker) heightOf(child hull.Child, above int) (height int16, err error) {
	switch {
	case child.IsLeaf():
		return 0, nil
	case c.heights[child] == isOpen:
		return 0, broken("its %ss form a loop at %s %d", c.noun, c.noun, child)
	case above+int(max(c.heights[child], 1)) > hull.MaxDepth:
		return 0, fmt.Errorf("has a tree of %ss that is deeper than the limit of %d", c.noun, hull.MaxDepth)
	case c.heights[child] > 0:
		return c.heights[child], nil
	}
	c.heights[child] = isOpen
	for _, next := range c.nodes[child].Children {
		below, err := c.heightOf(next, above+1)
		if err != nil {
			return 0, err
		}
		height = max(height, below+1)
	}
	c.heights[child] = height
	return height, nil
}
