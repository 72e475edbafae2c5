package nav

import (
	"slices"

	"mappipe/internal/analysis/learn"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// This file makes the gates of a mod's level.

var gateKinds = map[learn.TriggerKind]GateKind{
	learn.Teleports: GateTeleporter, learn.Pushes: GatePush, learn.Hurts: GateHurt, learn.Carries: GateLadder,
}

// LearntGates is [FindGates] for a level that has been studied.
func LearntGates(w *sim.World, lessons *learn.Lessons) (gates []Gate) {
	for _, ref := range lessons.Refs() {
		known := lessons.Of(ref)
		g := Gate{Ref: ref, Handle: w.At(ref).Handle(), Poses: []geom.Vec{{}}, Next: []PoseSet{0}}
		switch solid := known.Solid; {
		case known.Trigger != nil:
			g.setTrigger(known.Trigger)
		case solid == nil:
			continue
		case solid.Model == nil:
			g.setBox(solid.Box.Moved(solid.Stops[0]))
		default:
			g.model = solid.Model
			g.Zone = ExpandByPlayer(solid.Box.Grown(geom.Vec{1, 1, 1}))
			g.Vanishes = solid.Vanishes
			g.followTracks(solid)
		}
		gates = append(gates, g)
	}
	return gates
}

// setBox makes the gate a solid box that stays where it is.
func (g *Gate) setBox(box geom.Box) {
	g.model = brushmodel.NewCollider([]geom.Convex{{Bounds: box}})
	g.Zone = ExpandByPlayer(box)
	g.isBox = true
}

// setTrigger makes the gate a trigger. A teleporter gets a pose for each of its exits.
func (g *Gate) setTrigger(trigger *learn.Trigger) {
	g.Kind = gateKinds[trigger.Kind]
	g.Zone = ExpandByPlayer(trigger.Box.Grown(geom.Vec{1, 1, 1}))
	g.Damage = trigger.Damage
	g.NeedsUse = trigger.NeedsUse
	g.Climb = trigger.Climb
	g.Vanishes = true
	g.Exits = trigger.Exits
	g.Poses = make([]geom.Vec, max(len(g.Exits), 1))
	g.Next = make([]PoseSet, len(g.Poses))
}

// followTracks gives a solid its poses: its stops, and as many along its tracks as there is room for.
func (g *Gate) followTracks(solid *learn.Solid) {
	// A few poses are kept for the tracks, however many stops there are.
	const maxStops, leastSpacing = PoseGone * 2 / 3, 8
	stops := solid.Stops[:min(len(solid.Stops), maxStops)]
	g.Poses = slices.Clone(stops)
	extent := geom.BoxAround(solid.Stops...)
	for _, step := range solid.Steps {
		extent = extent.Union(geom.BoxAround(step.To))
	}
	spacing := float64(poseSpacing)
	if len(stops) == 1 {
		// The solid never stops, and may only bob.
		spacing = min(max(extent.Size().Len()/3, leastSpacing), spacing)
	}
	room := min(PoseGone, len(stops)+int(maxPoseArea/(g.Zone.Size()[0]*g.Zone.Size()[1])))
	for ; !g.fillTracks(solid.Steps, spacing, room); spacing *= 1.25 {
		g.Poses = g.Poses[:len(stops)]
	}
	g.Next = make([]PoseSet, len(g.Poses))
	for _, step := range solid.Steps {
		from := g.nearestPose(step.From)
		if to := g.nearestPose(step.To); from != to {
			g.Next[from] |= 1 << to
		}
	}
}

// fillTracks adds a pose wherever a step ends far from every pose. It reports whether there has been room for them all.
func (g *Gate) fillTracks(steps []learn.Step, spacing float64, room int) bool {
	for _, step := range steps {
		if g.Poses[g.nearestPose(step.To)].Sub(step.To).Len() < spacing*0.75 {
			continue
		}
		if len(g.Poses) >= room {
			return false
		}
		g.Poses = append(g.Poses, step.To)
	}
	return true
}
