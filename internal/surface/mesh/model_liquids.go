package mesh

import (
	"cmp"
	"math"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/surface/material"
)

// This file drops one side of each liquid's surface. A compiled model has both, and the material is two-sided already.

// sheet is the faces with one material on one side of a plane.
type sheet struct {
	plane    geom.Plane
	material *material.Material
}

// sheetMeasure is a sheet's area, and the sum of its faces' centres, each times the face's area.
type sheetMeasure struct {
	area   float64
	moment geom.Vec
}

// matches reports whether two sheets cover the same part of their plane, however each is cut into faces.
func (m sheetMeasure) matches(other sheetMeasure) bool {
	const areaTolerance, centreTolerance = 0.01, 1
	return math.Abs(m.area-other.area) < areaTolerance*m.area &&
		m.moment.Mul(1/m.area).Sub(other.moment.Mul(1/other.area)).Len() < centreTolerance
}

// dropLiquidInsides drops the liquid faces of an entity's model that are the backs of others.
func (ent *meshEntity) dropLiquidInsides() {
	own := &ent.Entity.Model.Hulls[0]
	sheets := map[sheet]sheetMeasure{}
	ent.modelFaces = slices.DeleteFunc(ent.modelFaces, func(f face) bool {
		if f.material.Surface != level.Liquid {
			return false
		}
		front, back := f.contentsBeside(own, probeDistance), f.contentsBeside(own, -probeDistance)
		// Between two liquids, the side in the one with the greater number is the back.
		if front&level.ContentsLiquid != 0 && front > back && back != level.ContentsSolid {
			return true
		}
		area, _, centre := f.winding.Measure()
		key := sheet{*f.plane, f.material}
		sheets[key] = sheetMeasure{sheets[key].area + area, sheets[key].moment.Add(centre.Mul(area))}
		return false
	})
	// An illusionary brush has no contents to tell its inside by. The side that faces up is kept.
	ent.modelFaces = slices.DeleteFunc(ent.modelFaces, func(f face) bool {
		n := f.plane.Normal
		return f.material.Surface == level.Liquid && cmp.Or(n[2], n[1], n[0]) < 0 &&
			sheets[sheet{*f.plane, f.material}].matches(sheets[sheet{f.plane.Flipped(), f.material}])
	})
}
