package qbsp

import (
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// This file makes the hulls of a [Compiler]'s models.

// leafContents has the contents of each leaf, and leafNumbers the engine's number for it. All models share the leaves.
var (
	leafContents = []level.Contents{
		level.ContentsSolid, 0, level.ContentsWater, level.ContentsSlime, level.ContentsLava, level.ContentsSky,
	}
	leafNumbers = []int{-2, -1, -3, -4, -5, -6}
)

// emptyBox returns a node's or a leaf's box, which nothing reads.
func (x *compilation) emptyBox() string {
	if x.Version == "BSP2" {
		return strings.Repeat("\x00", 24)
	}
	return strings.Repeat("\x00", 12)
}

func (x *compilation) addLeaves() {
	for _, number := range leafNumbers {
		x.add(LumpLeaves, fixture.Int32s(number, -1)+x.emptyBox()+x.indices(0, 0)+fixture.Int32s(0))
	}
}

// piece is the part of a brush that is in one cell of a tree.
type piece struct {
	contents level.Contents
	// planes enclose the piece, and unused are those of them that the tree has not yet split by.
	planes, unused []geom.Plane
	vertices       geom.Winding
}

// addHulls adds the three trees of a model, and returns their roots.
func (x *compilation) addHulls(solids []level.Solid) (roots [3]int) {
	boxes := [3]geom.Box{1: classes.PlayerBox, 2: {Min: geom.Vec{-32, -32, -24}, Max: geom.Vec{32, 32, 64}}}
	if x.Version == "30" {
		boxes[1] = geom.Box{}.Grown(geom.Vec{16, 16, 36})
		boxes[2] = geom.Box{}.Grown(geom.Vec{32, 32, 32})
	}
	for k, box := range boxes {
		var pieces []piece
		for _, solid := range solids {
			switch contents := solid.Brush.Contents(x.m.Game); {
			case contents == 0, k == 0 && contents == level.ContentsClip, k > 0 && contents&level.ContentsLiquid != 0:
			case k == 0:
				pieces = append(pieces, grow(solid, box, contents))
			default:
				pieces = append(pieces, grow(solid, box, level.ContentsSolid))
			}
		}
		if k == 0 {
			roots[k] = x.addTree(LumpNodes, pieces, 0)
		} else if !x.NoClipnodes {
			roots[k] = x.addTree(LumpClipnodes, pieces, 0)
		}
	}
	return roots
}

// voidAround returns six brushes that fill all space near and far outside a box.
func (x *compilation) voidAround(box geom.Box) []level.Solid {
	const far = 1 << 15
	brushes := ""
	for k := range 3 {
		low, high := geom.Vec{-far, -far, -far}, geom.Vec{far, far, far}
		below, above := high, low
		below[k] = box.Min[k]
		above[k] = box.Max[k]
		brushes += fixture.Box("void", low[0], low[1], low[2], below[0], below[1], below[2])
		brushes += fixture.Box("void", above[0], above[1], above[2], high[0], high[1], high[2])
	}
	m, _ := mapfile.Parse("", fixture.Entity("worldspawn", brushes)) // the text is sound
	return slices.Collect(new(level.BrushBuilder).Solids(x.m, m.World()))
}

// grow returns the places at which a box would be in a brush.
func grow(solid level.Solid, box geom.Box, contents level.Contents) piece {
	planes := append(solid.Bounds().Planes(), solid.Slanted(solid.Planes)...)
	for i := range planes {
		deepest, _ := box.DistanceRange(geom.Plane{Normal: planes[i].Normal})
		planes[i].Dist -= deepest
	}
	shape, _ := new(geom.Builder).Enclose(planes)
	return piece{contents, planes, planes, shape.Vertices}
}

// behind returns the parts of some pieces that are behind a plane.
func behind(pieces []piece, plane geom.Plane) (kept []piece) {
	const epsilon = 1e-4
	for _, p := range pieces {
		least, greatest := p.vertices.DistanceRange(plane)
		if least > -epsilon {
			continue
		}
		p.unused = slices.DeleteFunc(slices.Clone(p.unused), plane.Coincides)
		if greatest > epsilon {
			p.planes = append(slices.Clip(p.planes), plane)
			shape, err := new(geom.Builder).Enclose(p.planes)
			if err != nil {
				continue
			}
			p.vertices = shape.Vertices
		}
		kept = append(kept, p)
	}
	return kept
}

// addTree adds the tree of a cell that has some pieces in it, and is otherwise filled with some contents. It returns
// the number by which a parent refers to the tree.
func (x *compilation) addTree(lump int, pieces []piece, filling level.Contents) int {
	var open []piece
	for _, p := range pieces {
		if len(p.unused) > 0 {
			open = append(open, p)
		} else if filling != level.ContentsSolid {
			filling = p.contents
		}
	}
	switch leaf := slices.Index(leafContents, filling); {
	case len(open) > 0 && filling != level.ContentsSolid:
	case lump == LumpNodes:
		return -1 - leaf
	default:
		return leafNumbers[leaf]
	}
	plane := open[0].unused[0]
	// The compilers turn an axial plane toward the greater coordinates, which decides where a point on it belongs.
	if plane.IsAxial() && plane.Normal.Dot(geom.Vec{1, 1, 1}) < 0 {
		plane = plane.Flipped()
	}
	rest := ""
	if lump == LumpNodes {
		rest = x.emptyBox() + x.indices(0, 0)
	}
	// A node comes before its children.
	childrenAt := len(x.lumps[lump]) + 4
	node := x.add(lump, fixture.Int32s(x.addPlane(plane))+x.indices(0, 0)+rest)
	front := x.addTree(lump, behind(open, plane.Flipped()), filling)
	back := x.addTree(lump, behind(open, plane), filling)
	copy(x.lumps[lump][childrenAt:], x.indices(front, back))
	return node
}
