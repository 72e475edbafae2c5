package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// PointContents tells what of the world is at a point: air, or one of solid, sky and the liquids.
func (w *World) PointContents(p geom.Vec) level.Contents {
	found := w.worldModel.solids.KindsIn(geom.PointBox(p)) | w.worldModel.liquids.KindsIn(geom.PointBox(p))
	for _, contents := range [...]level.Contents{level.ContentsSolid, level.ContentsSky, level.ContentsLava, level.ContentsSlime, level.ContentsWater} {
		if found&contents != 0 {
			return contents
		}
	}
	return 0
}

// PointLiquid returns the liquid at a point, or 0.
func (w *World) PointLiquid(p geom.Vec) level.Contents {
	if w.worldModel.liquids.KindsIn(geom.PointBox(p)) == 0 {
		return 0
	}
	return w.PointContents(p) & level.ContentsLiquid
}

// CrossesLiquidSurface reports whether a line passes into or out of liquid.
func (w *World) CrossesLiquidSurface(from, to geom.Vec) bool {
	hit := w.worldModel.liquids.Trace(&geom.Sweep{Box: geom.PointBox(from), Delta: to.Sub(from)})
	return hit.Fraction < 1 || hit.StartSolid && !hit.AllSolid
}
