package nav

import (
	"context"
	"math"
	"slices"

	"mappipe/internal/analysis/learn"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// NoGate is the gate index that stands for no gate.
const NoGate int32 = -1

// GateKind is what a gate does to the player.
type GateKind uint8

// The kinds of gate.
const (
	GateSolid GateKind = iota
	GateTeleporter
	GatePush
	GateHurt
	GateLadder
)

// PoseSet is a set of a gate's poses, one to a bit.
type PoseSet uint64

const (
	// PoseGone is the pose of a gate that has been removed, or is switched off.
	PoseGone = 63
	// AnyPose is the set of all poses.
	AnyPose = ^PoseSet(0)
	// poseSpacing is the least distance, in map units, at which poses are put along a move.
	poseSpacing = 48
	// maxPoseArea limits the floor area of all of one gate's poses together, in square map units.
	maxPoseArea = 2_000_000
)

// Gate is an entity that affects where the player can go: a solid one such as a door, plat
// or wall, or a trigger that teleports, pushes, hurts or can be climbed.
type Gate struct {
	Ref    sim.Ref
	Handle sim.Handle
	Kind   GateKind
	// Poses holds a sample of the origins at which the entity may be. A trigger has one pose, or one for each
	// of its Exits.
	Poses []geom.Vec
	// Next holds, for each pose, the poses to which the gate may move from there.
	Next []PoseSet
	// Zone holds the player's origins that touch the gate, with the gate where it was drawn.
	Zone geom.Box
	// Damage is what a GateHurt does in a second.
	Damage float64
	// NeedsUse marks a teleporter that works only when it is used.
	NeedsUse bool
	// Exits lists what a teleporter may give the player, and Climb is how to go up a ladder.
	Exits []learn.Exit
	Climb learn.Climb
	// Vanishes tells that setting the gate off may remove it, as far as is known.
	Vanishes bool

	model sim.Collider
	// isBox marks a gate that is not a brush entity, and so is no ground to stand on.
	isBox bool
}

// Range returns the box of the player's origins that touch the gate in any of its poses.
func (g *Gate) Range() geom.Box {
	box := geom.BoxAround(g.Poses...)
	return geom.Box{Min: g.Zone.Min.Add(box.Min), Max: g.Zone.Max.Add(box.Max)}
}

// PoseIn returns the pose nearest to where the gate will be in a world after a few seconds, at its present velocity.
func (g *Gate) PoseIn(w *sim.World, after float64) uint8 {
	// farAway is how far from its poses a game may put a wall to hide it, in map units.
	const farAway = 2048
	e := w.Resolve(g.Handle)
	switch {
	case e == nil, e.Hidden, g.Kind == GateSolid && e.Solid < sim.SolidBBox, g.NeedsUse && e.NextThink <= 0:
		return PoseGone
	case g.Kind != GateSolid:
		return g.triggerPose(w.Inspect().Reactions(e))
	case g.isBox:
		return 0
	case after > 0 && w.Inspect().Mover(e).Moving:
		return g.nearestPose(e.Origin.Add(e.Velocity.Mul(min(after, float64(e.NextThink-e.LocalTime)))))
	}
	pose := g.nearestPose(e.Origin)
	if g.Vanishes && g.Poses[pose].Sub(e.Origin).LenSqr() > farAway*farAway {
		return PoseGone
	}
	return pose
}

// triggerPose returns the pose of a trigger that has some reactions.
func (g *Gate) triggerPose(reactions sim.Reactions) uint8 {
	if reactions.Disabled {
		return PoseGone
	}
	return uint8(max(g.ExitNear(reactions.Destination), 0))
}

// ExitNear returns the index of a teleporter's exit that is near an origin, or -1.
func (g *Gate) ExitNear(origin geom.Vec) int {
	isNear := func(exit learn.Exit) bool { return exit.Origin.Sub(origin).Len() < 2*sim.StepHeight }
	return slices.IndexFunc(g.Exits, isNear)
}

func (g *Gate) nearestPose(origin geom.Vec) (pose uint8) {
	minDistance := math.Inf(1)
	for i, p := range g.Poses {
		if distance := p.Sub(origin).LenSqr(); distance < minDistance {
			pose = uint8(i)
			minDistance = distance
		}
	}
	return pose
}

// FindGates returns the gates of a level under the built-in rules, in slot order. It probes each in a copy.
func FindGates(ctx context.Context, w *sim.World) (gates []Gate) {
	moves := probeMovers(ctx, w)
	var trial *sim.World
	for e := range w.After(sim.Player) {
		if trial == nil || !trial.IsPlaying() && w.IsPlaying() && ctx.Err() == nil {
			trial = w.Clone()
			trial.KeepGoing = true
			trial.Inspect().DropScripts()
		}
		g := Gate{Ref: e.Ref, Handle: e.Handle(), Poses: []geom.Vec{{}}, Next: []PoseSet{0}}
		switch {
		case e.Helper, e.IsMonster():
			continue
		case e.Solid == sim.SolidBSP && w.Solids(e) != nil:
			g.model = w.Solids(e)
			g.Zone = ExpandByPlayer(e.AbsBox().Moved(e.Origin.Mul(-1)))
			g.setPoses(e.Origin, w.Inspect().Mover(e), moves[e.Ref])
		case e.IsSolidBox() && e.Box.Min != e.Box.Max:
			g.setBox(e.Bounds())
		case e.Solid != sim.SolidTrigger, e.IsItem(), !w.Inspect().Reactions(e).ToTouch,
			classes.FamilyOf(e.Source) == classes.Exits, !g.probeTrigger(trial):
			continue
		default:
			g.Zone = TouchZone(e)
		}
		gates = append(gates, g)
	}
	return gates
}

// probeTrigger has the player touch the gate's trigger, and records the effect in the gate.
// It reports whether the trigger teleports, hurts or pushes.
func (g *Gate) probeTrigger(w *sim.World) bool {
	const huge, sentinel = 1e9, 0.125
	e := w.At(g.Ref)
	isTeleporter := classes.FamilyOf(e.Source) == classes.Teleporters
	game := w.Inspect()
	game.Isolate(e, sim.NoKillTarget|sim.Enable)
	switch {
	case isTeleporter:
		// Entities that share the destination's name are not to be used.
		game.Isolate(e, sim.NeverFire)
	case game.Reactions(e).ToUse:
		return false
	default:
		game.Isolate(e, sim.NoTarget)
	}
	for _, needsUse := range [...]bool{false, true} {
		g.NeedsUse = needsUse
		if g.NeedsUse && (!isTeleporter || w.UseOne(g.Ref) != nil) {
			break
		}
		w.Player().Health = huge
		w.Player().Velocity = geom.Vec{2: sentinel}
		err := w.Touch(g.Ref)
		events, _ := w.TakeEvents()
		for _, event := range events {
			if event.Event == record.EventTeleport {
				g.Kind = GateTeleporter
				g.Exits = []learn.Exit{{Origin: w.Player().Origin, Velocity: w.Player().Velocity}}
				return err == nil
			}
		}
		g.Damage = huge - w.Player().Health
		if g.Damage > 0 {
			g.Kind = GateHurt
			return true
		}
		if w.Player().Velocity[2] != sentinel {
			g.Kind = GatePush
			g.Vanishes = w.Resolve(g.Handle) == nil
			return true
		}
	}
	return false
}

// setPoses gives a mover its poses: the ends of its moves, and as many between as there is room for.
func (g *Gate) setPoses(origin geom.Vec, mover sim.MoverInfo, moves []segment) {
	if mover.Pos1 != mover.Pos2 && len(moves) == 0 {
		moves = []segment{{mover.Pos1, mover.Pos2}}
	}
	g.Poses = []geom.Vec{origin}
	if mover.Moving && len(moves) > 1 && slices.ContainsFunc(moves[1:], moves[0].isEndOf) {
		// The first move is the tail of a later one, and its poses would fall between the later move's.
		g.Poses[0] = moves[1].from
		moves = moves[1:]
	}
	add := func(origin geom.Vec) uint8 {
		if len(g.Poses) < PoseGone && g.Poses[g.nearestPose(origin)].Sub(origin).Len() > 0.5 {
			g.Poses = append(g.Poses, origin)
		}
		return g.nearestPose(origin)
	}
	length := 0.0
	for i, m := range moves {
		add(m.from)
		add(m.to)
		if !slices.Contains(moves[:i], segment{m.to, m.from}) {
			length += m.to.Sub(m.from).Len()
		}
	}
	room := min(float64(PoseGone-len(g.Poses)), maxPoseArea/(g.Zone.Size()[0]*g.Zone.Size()[1]))
	spacing := max(poseSpacing, length/max(room, 0.5))
	g.Next = make([]PoseSet, PoseGone)
	for _, m := range moves {
		parts := math.Ceil(m.to.Sub(m.from).Len() / spacing)
		last := add(m.from)
		for part := 1.0; part <= parts; part++ {
			pose := add(m.from.Add(m.to.Sub(m.from).Mul(part / parts)))
			g.Next[last] |= 1 << pose
			if mover.Pos1 != mover.Pos2 {
				g.Next[pose] |= 1 << last
			}
			last = pose
		}
	}
}
