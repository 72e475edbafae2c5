package learn

import (
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// This file finds out what a volume does to a player who is in it.

// TriggerKind is what a trigger does to the player.
type TriggerKind uint8

// The kinds of trigger.
const (
	Teleports TriggerKind = iota + 1
	Pushes
	Hurts
	// Carries is the kind of a ladder: it lifts a player who holds the right keys.
	Carries
)

// Trigger is a volume that moves or hurts the player.
type Trigger struct {
	Kind TriggerKind
	// Box is where it is when it works.
	Box geom.Box
	// Exits lists where a teleporter may put the player, and NeedsUse tells that it works only just after a use.
	Exits    []Exit
	NeedsUse bool
	// Damage is what one touch does.
	Damage float64
	Climb  Climb

	// workingIn is a copy of the level in which it works.
	workingIn *sim.World
}

// Exit is the origin and the velocity that a teleporter gives the player.
type Exit struct{ Origin, Velocity geom.Vec }

// Climb is the input with which the player goes up a ladder.
type Climb struct {
	Yaw, Pitch float64
	Keys       sim.UserCmd
	// IsAnyYaw tells that the player may face anywhere.
	IsAnyYaw bool
}

// climbs lists the inputs that are tried on a ladder.
var climbs = []Climb{
	{Keys: sim.UserCmd{Jump: true}},
	{Keys: sim.UserCmd{Forward: sim.MaxSpeed}},
	{Keys: sim.UserCmd{Forward: sim.MaxSpeed}, Pitch: -60},
	{Keys: sim.UserCmd{Up: sim.MaxSpeed}},
}

// maxExits bounds the exits of one teleporter.
const maxExits = 16

// noteTrigger records what a trigger does to the player in a copy of the level, if that is news.
func (l *Lessons) noteTrigger(w *sim.World, e *sim.Entity) {
	known := l.Of(e.Ref).Trigger
	if known != nil && known.Kind != Teleports {
		return
	}
	found := l.tryTrigger(w, e, 0)
	if found == nil && w.Inspect().Reactions(e).ToUse {
		w = w.Clone()
		w.BringPlayerBack()
		e = w.At(e.Ref)
		if w.UseOne(e.Ref) != nil || e.Gone || e.Solid != sim.SolidTrigger {
			return
		}
		w.TakeEvents()
		found = l.tryTrigger(w, e, 0)
	}
	switch {
	case found == nil:
	case known == nil:
		found.workingIn = w.Clone()
		found.NeedsUse = found.Kind == Teleports && hasThink(e) && l.tryTrigger(w, e, debounceTime) == nil
		l.entity(e.Ref).Trigger = found
	case found.Kind == Teleports && len(known.Exits) < maxExits &&
		!slices.ContainsFunc(known.Exits, found.Exits[0].isNear):
		known.Exits = append(known.Exits, found.Exits[0])
	}
}

func (e Exit) isNear(other Exit) bool { return e.Origin.Sub(other.Origin).Len() < sim.StepHeight }

// tryTrigger has the player touch a trigger in a copy of a level, after some seconds. It returns nil if that neither
// moves nor hurts the player.
func (l *Lessons) tryTrigger(from *sim.World, e *sim.Entity, after float64) *Trigger {
	const huge = 1e6
	w := from.Clone()
	w.BringPlayerBack()
	w.SkipTime(after)
	player := w.Player()
	player.Health = huge
	player.Flags &^= sim.FlagGodMode
	found := &Trigger{Box: e.AbsBox()}
	for _, yaw := range compass {
		at := standAt(w, w.At(e.Ref), yaw)
		player.Flags &^= sim.FlagOnGround
		result := touch(w, w.At(e.Ref))
		switch {
		case !result.works:
			continue
		case w.IsInCutscene(), w.Client.Finished:
			return nil
		case player.Origin.Sub(at).Len() > teleportDistance:
			found.Kind = Teleports
			found.Exits = []Exit{{player.Origin, player.Velocity}}
		case player.Health < huge-1:
			found.Kind = Hurts
			found.Damage = huge - player.Health
		case len(result.events) > 0 && player.Velocity == driftVelocity && slices.ContainsFunc(result.events, isWork):
			return nil
		default:
			l.findLift(from, e, found, player.Velocity != driftVelocity)
		}
		break
	}
	if found.Kind == 0 {
		return nil
	}
	return found
}

// findLift fills in whether a trigger is a ladder or a push. setsVelocity tells that a mere touch has moved the player.
func (l *Lessons) findLift(w *sim.World, e *sim.Entity, found *Trigger, setsVelocity bool) {
	const leastSpeed = 30 // map units a second
	// The player can make headway against a push that is slower than this.
	const leastCurrent = 100
	facing := l.facingOf(w, e)
	yaw := geom.WholeYaw(facing[0], facing[1])
	passive := velocityIn(w, e, Climb{Yaw: yaw})
	for _, climb := range climbs {
		climb.Yaw = yaw
		climb.IsAnyYaw = facing == geom.Vec{}
		if passive[2] < leastSpeed && velocityIn(w, e, climb)[2] > leastSpeed {
			found.Kind = Carries
			found.Climb = climb
			return
		}
	}
	if passive[2] > leastSpeed || passive.Vec2().Len() > leastCurrent || setsVelocity && passive.Len() > leastCurrent {
		found.Kind = Pushes
	}
}

// velocityIn returns how fast the player moves after a moment in a trigger with some input, with no wall near.
func velocityIn(w *sim.World, e *sim.Entity, input Climb) geom.Vec {
	const moment = 0.4 // seconds
	w = w.Clone()
	w.BringPlayerBack()
	player := w.Player()
	player.Flags |= sim.FlagGodMode
	w.PlacePlayerInOpenSpace(input.Yaw)
	w.View()[0] = input.Pitch
	w.Client.Cmd = input.Keys
	openSpace := player.Origin
	for range ticks(moment) {
		w.Link(player, e.Bounds().Centre())
		_ = w.Touch(e.Ref) // an error stays in the world
		w.Link(player, openSpace)
		_ = w.Tick()
	}
	w.Link(player, e.Bounds().Centre())
	_ = w.Touch(e.Ref)
	return player.Velocity
}
