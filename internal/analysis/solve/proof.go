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

// bound is the most that the player could do, if he could fly and all that the wiring may move got out of his way.
// So what it lacks is proved impossible.
type bound struct {
	*puzzle
	t        *nav.Terrain
	room     *nav.Room
	activity *wiring.Activity
	isShut   []bool
	tracks   []geom.Box // of the trains
	// reached holds the deeds that he may get to.
	reached map[*deed]bool
}

// isOriginal reports whether the level holds only what the original game has.
func (l *puzzle) isOriginal() bool {
	return l.start.Logic == nil && l.graph.Classes.IsOriginal() && !slices.ContainsFunc(wiring.InMode(l.graph.Nodes, l.mode), func(p *wiring.Node) bool { return !p.Original })
}

// isKnown reports whether nothing can happen in the level that its wiring does not show.
func (l *puzzle) isKnown() bool {
	// An empty name stands for everything that has none.
	return l.isOriginal() && l.start.Trapped() == nil && !slices.ContainsFunc(l.graph.Nodes, func(p *wiring.Node) bool {
		e, _ := l.start.Of(p.Entity)
		return e != nil && (e.Target == sim.Label{Set: true} || e.KillTarget == sim.Label{Set: true})
	})
}

// newBound grows one until nothing more can be added, or he may reach all that he is after. It is nil if nothing can be proved.
func (l *puzzle) newBound(ctx context.Context, t *nav.Terrain) *bound {
	if !l.isKnown() || ctx.Err() != nil {
		return nil
	}
	b := &bound{puzzle: l, t: t, reached: map[*deed]bool{}}
	b.findTracks()
	for size := -1; size != len(b.reached); {
		size = len(b.reached)
		b.activity = l.graph.ActivityWithin(l.mode, b.reaches)
		if !b.fill(ctx) {
			return nil
		}
		for _, d := range l.deeds {
			if !b.reached[d] && b.mayDo(d) {
				b.reached[d] = true
			}
		}
	}
	return b
}

// reaches reports whether he may set a part off by hand.
func (b *bound) reaches(part *wiring.Node) bool {
	if group := part.Group(b.mode); group != nil {
		return group.HasTriggerField || slices.ContainsFunc(group.Doors, func(door *wiring.Node) bool { return b.reached[b.deedOf[door]] })
	}
	// A monster may go through a teleporter, as it may open a door.
	return b.reached[b.deedOf[part]] || part.Role == classes.Teleporter || b.deedOf[part] == nil
}

// fill makes the room for the activity so far, and reports whether that is known to hold him.
func (b *bound) fill(ctx context.Context) bool {
	isShut := make([]bool, len(b.gates))
	for i := range b.gates {
		isShut[i] = b.gates[i].Nature == nav.Solid && !b.mayChange(int32(i))
	}
	if b.room == nil || !slices.Equal(isShut, b.isShut) {
		b.room = b.t.NewRoom(isShut)
		b.isShut = isShut
	}
	isSound := b.room.Add(ctx, b.start.Player().Origin)
	taken := make([]bool, len(b.gates))
	for again := true; again && isSound; {
		again = false
		for i := range b.gates {
			g := &b.gates[i]
			part := b.partOf(b.gates[i].Ref)
			if g.Nature != nav.Teleporter || taken[i] || !b.activity.IsActive(part) || !b.room.Meets(g.Zone) {
				continue
			}
			// The destination may move, or go and leave its name to another.
			name := b.graph.FindName(part.Value("target"))
			if name == nil || name.IsKilled || name.First(b.mode) == nil || name.First(b.mode).Role != classes.Destination && name.First(b.mode).Role != classes.Inert {
				return false
			}
			taken[i], again, isSound = true, true, b.room.Add(ctx, g.Arrival())
		}
	}
	return isSound
}

// mayChange reports whether a solid gate may move or go.
func (b *bound) mayChange(gate int32) bool {
	g := &b.gates[gate]
	part := b.partOf(g.Ref)
	e := b.start.At(g.Ref)
	return e.Moving || e.NextThink > e.Clock || (len(g.Poses) > 1 || e.Solid == sim.Block || part.Role == classes.Train) && b.activity.IsActive(part) ||
		slices.ContainsFunc(b.senders(part, isKill, b.mode), b.activity.Fires)
}

// mayDo reports whether he may get to a deed.
func (b *bound) mayDo(d *deed) bool {
	e := b.start.Find(d.who)
	switch {
	case d.manner == shoots:
		// A shot gets where he does not, and so do spikes.
		return true
	case d.manner == bumps && e.Items != 0 && !slices.ContainsFunc(b.keys[classes.KeyOf(d.part.Entity)], func(key *wiring.Node) bool { return b.reached[b.deedOf[key]] }):
		return false
	}
	zone := d.zone(b.start, e)
	if gate := b.t.GateOf(e.Ref); gate != nav.NoGate {
		zone = zone.Union(b.gates[gate].Range())
	}
	// What moves may bring an item to him, and what goes may drop it.
	return b.room.Meets(zone.Grown(geom.Vec{1, 1, 1})) || e.IsBody() && (slices.ContainsFunc(b.tracks, zone.Touches) ||
		slices.ContainsFunc(b.t.GatesIn(zone), func(gate int32) bool { return !b.isShut[gate] }))
}

// findTracks lists where each train may get to, however long that takes.
func (b *bound) findTracks() {
	for i := range b.gates {
		g := &b.gates[i]
		train := b.partOf(b.gates[i].Ref)
		if train.Role != classes.Train {
			continue
		}
		box := g.Range()
		seen := map[*wiring.Name]bool{}
		for queue := []*wiring.Node{train}; len(queue) > 0; queue = queue[1:] {
			if e, _ := b.start.Of(queue[0].Entity); e != nil && queue[0] != train {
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

// rulesOut reports whether a goal is proved to be out of his reach. The bound may be nil.
func (b *bound) rulesOut(g *goal) bool {
	if b == nil || g.deed != nil && b.reaches(g.part) {
		return false
	}
	isAlone := !g.part.Relays && !g.part.WaitsForUse
	if g.deed != nil {
		return isAlone || b.activity.UseCount(g.part) == 0
	}
	return !isAlone && !b.activity.IsActive(g.part)
}
