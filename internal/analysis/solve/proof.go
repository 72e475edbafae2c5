package solve

import (
	"context"
	"slices"

	"mappipe/internal/analysis/nav"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// upperBound is the most that the player could do by flying, if every gate that the wiring
// may move got out of the way. So a goal that it lacks is proved unreachable.
type upperBound struct {
	*problem
	navGraph *nav.Graph
	region   *nav.Region
	activity *wiring.Activity
	isClosed []bool
	tracks   []geom.Box // the space that each train may sweep
	// reached holds the actions that the player may get to.
	reached map[*action]bool
}

// isOriginal reports whether the level holds only what the original game has.
func (p *problem) isOriginal() bool {
	isFromMod := func(entity *wiring.Node) bool { return !entity.Original }
	return p.start.Vanilla && p.graph.Classes.IsOriginal() &&
		!slices.ContainsFunc(wiring.InMode(p.graph.Nodes, p.mode), isFromMod)
}

// isFullyWired reports whether nothing can happen in the level that its wiring does not show.
func (p *problem) isFullyWired() bool {
	// An empty target matches every entity that has no name.
	hasEmptyTarget := func(entity *wiring.Node) bool {
		e, _ := p.start.EntityOf(entity.Entity)
		if e == nil {
			return false
		}
		target, killTarget := p.start.Inspect().Targets(e)
		return target == sim.Name{Set: true} || killTarget == sim.Name{Set: true}
	}
	return p.isOriginal() && p.start.PlayerTrappedIn() == nil && !slices.ContainsFunc(p.graph.Nodes, hasEmptyTarget)
}

// newUpperBound grows a bound until no more actions can be added. It returns nil if nothing can be proved.
func (p *problem) newUpperBound(ctx context.Context, navGraph *nav.Graph) *upperBound {
	// The flood fill sweeps a box that is smaller than the player's.
	canFill := p.start.Solids(p.start.At(sim.Worldspawn)).SweepsAnyBox()
	if !canFill || !p.isFullyWired() || ctx.Err() != nil {
		return nil
	}
	b := &upperBound{problem: p, navGraph: navGraph, reached: map[*action]bool{}}
	b.findTracks()
	for size := -1; size != len(b.reached); {
		size = len(b.reached)
		b.activity = p.graph.ActivityWithin(p.mode, b.mayActivate)
		if !b.fillRegion(ctx) {
			return nil
		}
		for _, act := range p.actions {
			if !b.reached[act] && b.mayDo(act) {
				b.reached[act] = true
			}
		}
	}
	return b
}

// mayActivate reports whether the player may set off an entity directly.
func (b *upperBound) mayActivate(entity *wiring.Node) bool {
	if group := entity.Group(b.mode); group != nil {
		return group.HasTriggerField || b.reachesAny(group.Doors)
	}
	// A monster may go through a teleporter, just as it may open a door.
	return b.reached[b.actionOf[entity]] || entity.Role == classes.Teleporter || b.actionOf[entity] == nil
}

// reachesAny reports whether the player may get to the action of any of some entities.
func (b *upperBound) reachesAny(entities []*wiring.Node) bool {
	return slices.ContainsFunc(entities, func(entity *wiring.Node) bool { return b.reached[b.actionOf[entity]] })
}

// fillRegion flood fills the region for the activity so far, through teleporters too. It
// reports whether the region is known to contain the player.
func (b *upperBound) fillRegion(ctx context.Context) bool {
	isClosed := make([]bool, len(b.gates))
	for i := range b.gates {
		isClosed[i] = b.gates[i].Kind == nav.GateSolid && !b.mayChange(int32(i))
	}
	if b.region == nil || !slices.Equal(isClosed, b.isClosed) {
		b.region = b.navGraph.NewRegion(isClosed)
		b.isClosed = isClosed
	}
	isSound := b.region.FillFrom(ctx, b.start.Player().Origin)
	taken := make([]bool, len(b.gates))
	for again := true; again && isSound; {
		again = false
		for i := range b.gates {
			g := &b.gates[i]
			entity := b.entityOf(b.gates[i].Ref)
			if g.Kind != nav.GateTeleporter || taken[i] || !b.activity.IsActive(entity) || !b.region.Touches(g.Zone) {
				continue
			}
			// Nothing is proved if the destination may move, or be removed and leave its name to another entity.
			name := b.graph.FindName(entity.Value("target"))
			if name == nil || name.IsKilled || name.First(b.mode) == nil ||
				name.First(b.mode).Role != classes.Destination && name.First(b.mode).Role != classes.Inert {
				return false
			}
			taken[i] = true
			again = true
			isSound = b.region.FillFrom(ctx, g.Exits[0].Origin)
		}
	}
	return isSound
}

// mayChange reports whether a solid gate may move or be removed.
func (b *upperBound) mayChange(gate int32) bool {
	g := &b.gates[gate]
	entity := b.entityOf(g.Ref)
	e := b.start.At(g.Ref)
	reacts := len(g.Poses) > 1 || e.IsSolidBox() || entity.Role == classes.Train
	return b.start.Inspect().Mover(e).Moving || e.NextThink > e.LocalTime || reacts && b.activity.IsActive(entity) ||
		slices.ContainsFunc(b.senders(entity, isKill, b.mode), b.activity.Fires)
}

// mayDo reports whether the player may get to an action.
func (b *upperBound) mayDo(act *action) bool {
	e := b.start.Resolve(act.handle)
	switch {
	case act.kind == actionShoot:
		// Shots and spikes get to places that the player does not.
		return true
	case act.kind == actionBump && b.start.Inspect().Reactions(e).KeysNeeded != 0 &&
		!b.reachesAny(b.keys[classes.KeyOf(act.entity.Entity)]):
		return false
	}
	zone := act.zone(b.start, e)
	if gate := b.navGraph.GateOf(e.Ref); gate != nav.NoGate {
		zone = zone.Union(b.gates[gate].Range())
	}
	// A gate that moves may bring an item to the player, and a gate that is removed may drop it.
	return b.region.Touches(zone.Grown(geom.Vec{1, 1, 1})) || e.IsBody() && (slices.ContainsFunc(b.tracks, zone.Touches) ||
		slices.ContainsFunc(b.navGraph.GatesIn(zone), func(gate int32) bool { return !b.isClosed[gate] }))
}

// findTracks lists where each train may get to, however long that takes.
func (b *upperBound) findTracks() {
	for i := range b.gates {
		g := &b.gates[i]
		train := b.entityOf(b.gates[i].Ref)
		if train.Role != classes.Train {
			continue
		}
		box := g.Range()
		seen := map[*wiring.Name]bool{}
		for queue := []*wiring.Node{train}; len(queue) > 0; queue = queue[1:] {
			if e, _ := b.start.EntityOf(queue[0].Entity); e != nil && queue[0] != train {
				box = box.Union(g.Zone.Moved(e.Origin.Sub(b.start.At(g.Ref).Box.Min)))
			}
			if name := b.graph.FindName(queue[0].Value("target")); name != nil && !seen[name] {
				seen[name] = true
				queue = append(queue, name.Entities...)
			}
		}
		b.tracks = append(b.tracks, box)
	}
}

// rulesOut reports whether a goal is proved to be unreachable. The bound may be nil.
func (b *upperBound) rulesOut(g *goal) bool {
	if b == nil || g.action != nil && b.mayActivate(g.entity) {
		return false
	}
	isAlone := !g.entity.Relays && !g.entity.WaitsForUse
	if g.action != nil {
		return isAlone || b.activity.UseCount(g.entity) == 0
	}
	return !isAlone && !b.activity.IsActive(g.entity)
}
