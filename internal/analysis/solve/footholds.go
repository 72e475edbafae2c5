package solve

import (
	"math"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// foothold is something that the player may get higher by: a brush, or a floor or a liquid of a compiled model.
type foothold struct {
	// zone is the box round the origins at which he touches it.
	zone geom.Box
	// isClimbable marks a slope or a liquid: from its bottom the player may get to its top.
	isClimbable bool
}

func isSlope(normal geom.Vec) bool { return normal[2] > 0.001 && normal[2] < 0.999 }

// footholds lists the footholds of the level, but for those of triggers.
func (p *problem) footholds() []foothold {
	if p.knownFootholds != nil {
		return p.knownFootholds
	}
	var builder level.BrushBuilder
	isSloped := func(plane geom.Plane) bool { return isSlope(plane.Normal) }
	isListed := map[*level.Model]bool{nil: true}
	for _, entity := range p.graph.Map.Entities {
		if classes.IsHidden(entity.Class()) && classes.IsPassable(entity) {
			continue
		}
		for solid := range builder.Solids(p.graph.Map, entity) {
			isLiquid := solid.Brush.Contents(p.graph.Map.Game)&level.ContentsLiquid != 0
			p.knownFootholds = append(p.knownFootholds,
				foothold{nav.ExpandByPlayer(solid.Bounds()), isLiquid || slices.ContainsFunc(solid.Planes, isSloped)})
		}
		if !isListed[entity.Model] {
			isListed[entity.Model] = true
			p.knownFootholds = appendFootholds(p.knownFootholds, entity.Model)
		}
	}
	return p.knownFootholds
}

// appendFootholds appends the footholds of a compiled model.
func appendFootholds(footholds []foothold, model *level.Model) []foothold {
	// margin makes room for the player round the model, and for clip brushes, which its box may leave out.
	const margin = 1024
	if model.Box.IsEmpty() {
		return footholds
	}
	bounds := model.Box.Grown(geom.Vec{margin, margin, margin})
	player := &model.Hulls[1]
	floors, hasAllFloors := player.Floors(bounds, level.ContentsSolid|level.ContentsSky)
	pools, hasAllPools := model.Hulls[0].Boxes(bounds, level.ContentsLiquid)
	if !hasAllFloors || !hasAllPools {
		// The player may get to any height, for all that is known.
		bounds.Max[2] = math.Inf(1)
		return append(footholds, foothold{bounds, true})
	}
	// Another game's hull has its origin at another height.
	toOrigin := player.Box.Min.Sub(classes.PlayerBox.Min)
	for _, floor := range floors {
		footholds = append(footholds, foothold{floor.Bounds.Moved(toOrigin), isSlope(floor.Normal)})
	}
	for _, pool := range pools {
		footholds = append(footholds, foothold{nav.ExpandByPlayer(pool), true})
	}
	return footholds
}
