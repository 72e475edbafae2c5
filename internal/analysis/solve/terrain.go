package solve

import (
	"context"
	"math"

	"mappipe/internal/analysis/bot"
	"mappipe/internal/analysis/nav"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// maxTerrains is for how many different gravities a level gets a navigation graph.
const maxTerrains = 4

// terrain is a navigation graph, and what searches have found out about it.
type terrain struct {
	navGraph   *nav.Graph
	paths      pathfinder
	placements map[placementKey]*placement
	bans       []edgeBan
	// staticBlockers holds the monsters that the player has not got past, and that stand where the level puts them.
	staticBlockers []bot.Blocker
}

// atlas holds a level's terrains at one spacing: one for each gravity that the player comes to feel. Searches may share
// it, one after another.
type atlas struct {
	spacing float64
	// maxNodes is what all its graphs may hold together.
	maxNodes  int
	terrains  []*terrain
	byGravity map[float64]*terrain
}

func newAtlas(spacing float64, maxNodes int) *atlas {
	return &atlas{spacing: spacing, maxNodes: maxNodes, byGravity: map[float64]*terrain{}}
}

// size returns the [nav.Graph.Size] of all the atlas's graphs together.
func (a *atlas) size() (sum int) {
	for _, t := range a.terrains {
		sum += t.navGraph.Size()
	}
	return sum
}

// terrainFor returns the terrain for the player's gravity in a state of a problem's level, which it makes if need be.
// It returns nil if the player has no weight, as on a ladder, or if the atlas is full.
func (a *atlas) terrainFor(ctx context.Context, p *problem, w *sim.World) *terrain {
	gravity := math.Round(w.PlayerGravity())
	if found := a.byGravity[gravity]; found != nil {
		return found
	}
	if len(a.terrains) > 0 && (gravity <= 0 || len(a.terrains) == maxTerrains) {
		return nil
	}
	navGraph := nav.New(w, p.gates, p.targetZones(a.spacing), a.spacing)
	navGraph.MaxNodes = a.maxNodes - a.size()
	if len(a.terrains) > 0 {
		// The earlier graphs may go on growing.
		navGraph.MaxNodes /= 2
		for _, t := range a.terrains {
			t.navGraph.MaxNodes = min(t.navGraph.MaxNodes, t.navGraph.Size()+navGraph.MaxNodes/len(a.terrains))
		}
	}
	navGraph.IsCancelled = func() bool { return ctx.Err() != nil }
	made := &terrain{navGraph: navGraph, paths: pathfinder{graph: navGraph}, placements: map[placementKey]*placement{}}
	a.terrains = append(a.terrains, made)
	a.byGravity[gravity] = made
	return made
}

// targetZones lists the boxes of origins at which the player performs the actions that matter.
func (p *problem) targetZones(spacing float64) (zones []geom.Box) {
	for _, act := range p.actions {
		target := act.target(p.start)
		if p.lessons != nil {
			// In a mod much is switched on later.
			target = p.start.Resolve(act.handle)
		}
		switch {
		case target == nil || !act.hasEffects() && act.goal == nil:
		case act.kind == actionTouch, act.kind == actionVisit:
			zones = append(zones, act.zone(p.start, target))
		case act.kind == actionBump:
			// The player may have to jump at the entity from a distance.
			zones = append(zones, act.zone(p.start, target).Grown(geom.Vec{spacing, spacing, 2}))
		}
	}
	return zones
}
