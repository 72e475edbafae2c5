package sim

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// contentsOrder says which contents count where brushes overlap.
var contentsOrder = [...]level.Contents{
	level.ContentsSolid, level.ContentsSky, level.ContentsLava, level.ContentsSlime, level.ContentsWater,
}

// PointContents returns what the world's model has at a point: solid, sky, a liquid, or 0 for air.
func (w *World) PointContents(p geom.Vec) level.Contents {
	found := w.worldModel.Solids.Contents(p) | w.worldModel.Liquids.Contents(p)
	for _, contents := range contentsOrder {
		if found&contents != 0 {
			return contents
		}
	}
	return 0
}

// PointLiquid returns the liquid at a point, or 0.
func (w *World) PointLiquid(p geom.Vec) level.Contents {
	if w.worldModel.Liquids.Contents(p) == 0 {
		return 0
	}
	return w.PointContents(p) & level.ContentsLiquid
}

// CrossesLiquidSurface reports whether a line passes into or out of liquid.
func (w *World) CrossesLiquidSurface(from, to geom.Vec) bool {
	hit := w.worldModel.Liquids.Trace(geom.Sweep{Box: geom.PointBox(from), Delta: to.Sub(from)})
	return hit.Fraction < 1 || hit.StartSolid && !hit.AllSolid
}

// ContentsAlong reports whether a line is in air, and whether it is in liquid or sky, for any part
// of its length.
func (w *World) ContentsAlong(from, to geom.Vec) (inOpen, inWater bool) {
	line := geom.Sweep{Box: geom.PointBox(from), Delta: to.Sub(from)}
	liquid := w.worldModel.Liquids.Trace(line)
	inWater = liquid.Fraction < 1 || liquid.StartSolid
	if !inWater && w.worldModel.Skies != nil {
		sky := w.worldModel.Skies.Trace(line)
		inWater = sky.Fraction < 1 || sky.StartSolid
	}
	return !liquid.AllSolid, inWater
}
