package solve

import (
	"context"
	"math"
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
	// now is the state that the player sets out from, and ceiling a height that he cannot get above from there.
	now      *sim.World
	ceiling  float64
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

// newUpperBound returns the bound for the start of the level, or nil if nothing can be proved.
func (p *problem) newUpperBound(ctx context.Context, navGraph *nav.Graph) *upperBound {
	return p.newUpperBoundFrom(ctx, navGraph, p.start)
}

// newUpperBoundFrom grows the bound for a state until no more actions can be added. It returns nil if nothing can be
// proved.
func (p *problem) newUpperBoundFrom(ctx context.Context, navGraph *nav.Graph, now *sim.World) *upperBound {
	if !p.isFullyWired() || ctx.Err() != nil || now != p.start && p.isFiring(now) {
		return nil
	}
	b := &upperBound{problem: p, now: now, ceiling: math.Inf(1), navGraph: navGraph, reached: map[*action]bool{}}
	b.findTracks()
	if now != p.start {
		b.ceiling = b.findCeiling(ctx)
	}
	for size := -1; size != len(b.reached); {
		size = len(b.reached)
		b.activity = p.graph.ActivityWithin(p.mode, b.mayActivate, b.usesNeeded)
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

// isFiring reports whether anything in a state may yet fire by itself.
func (p *problem) isFiring(w *sim.World) bool {
	for e := range w.After(sim.Player) {
		target, killTarget := w.Inspect().Targets(e)
		isDoor := e.MoveType == sim.MovePush && e.NextThink > e.LocalTime && p.bySource[e.Source].Role != classes.Train
		if (target.Set || killTarget.Set) && (isDoor || e.Helper && e.NextThink > 0) {
			return true
		}
	}
	return false
}

// usesNeeded returns how many more uses an entity waits for before it fires, or 0 if it is gone.
func (b *upperBound) usesNeeded(entity *wiring.Node) int {
	switch e, existed := b.now.EntityOf(entity.Entity); {
	case b.now == b.start || !existed:
		return entity.UsesNeeded
	case e == nil:
		return 0
	case entity.Role == classes.Counter:
		return max(int(b.now.Inspect().Reactions(e).UsesLeft), 1)
	}
	return entity.UsesNeeded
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
		closed := make([]*geom.Vec, len(b.gates))
		for i := range closed {
			if g := &b.gates[i]; isClosed[i] {
				closed[i] = new(g.Poses[0].Add(b.now.At(g.Ref).Origin.Sub(b.start.At(g.Ref).Origin)))
			}
		}
		b.region = b.navGraph.NewRegion(closed, b.ceiling)
		b.isClosed = isClosed
	}
	isSound := b.region.FillFrom(ctx, b.now.Player().Origin)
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
	e := b.now.Resolve(g.Handle)
	if e == nil || e.Solid < sim.SolidBBox {
		return true
	}
	reacts := len(g.Poses) > 1 || e.IsSolidBox() || entity.Role == classes.Train
	return b.now.Inspect().Mover(e).Moving || e.NextThink > e.LocalTime || reacts && b.activity.IsActive(entity) ||
		slices.ContainsFunc(b.senders(entity, isKill, b.mode), b.activity.Fires)
}

// mayDo reports whether the player may get to an action.
func (b *upperBound) mayDo(act *action) bool {
	e, game := b.now.Resolve(act.handle), b.now.Inspect()
	switch {
	case e == nil, e.Spent:
		return false
	case act.kind == actionShoot:
		// Shots and spikes get to places that the player does not.
		return true
	case act.kind == actionBump && game.Mover(e).Phase == sim.Away && game.Mover(e).StaysAway &&
		act.entity.Role == classes.Button:
		return false
	case act.kind == actionBump && game.Reactions(e).KeysNeeded&^game.PlayerInfo().Items != 0 &&
		!b.reachesAny(b.keys[classes.KeyOf(act.entity.Entity)]):
		return false
	}
	zone := act.zone(b.now, e)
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
