package learn

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// inspector answers the solver's questions about one state of the level, by the lessons and by further trials.
type inspector struct {
	sim.Inspector
	lessons *Lessons
	w       *sim.World
	// timesToHarm caches [timeToHarm] for the tick soakTick.
	timesToHarm map[level.Contents]float64
	soakTick    int
}

// InspectorFor implements [sim.Adviser].
func (l *Lessons) InspectorFor(w *sim.World, game sim.Inspector) sim.Inspector {
	return &inspector{Inspector: game, lessons: l, w: w}
}

// PlayerInfo adds how the player jumps and breathes.
func (in *inspector) PlayerInfo() sim.PlayerInfo {
	w := in.w
	info := in.Inspector.PlayerInfo()
	info.JumpSpeed = in.lessons.body.jumpSpeed
	info.JumpHeld = w.Client.Cmd.Jump
	info.BreathTime = in.lessons.body.breathTime
	info.AirFinished = w.Now + info.BreathTime
	if w.Client.WaterLevel == len(sim.WaterProbeHeights) {
		info.AirFinished = w.Now + in.timeToHarm(level.ContentsWater)
	}
	return info
}

// Weapons tries the player's weapons, once for each set of items.
func (in *inspector) Weapons() []sim.Weapon {
	items := in.Inspector.PlayerInfo().Items
	weapons, known := in.lessons.weapons[items]
	if !known {
		weapons = in.Inspector.Weapons()
		in.lessons.weapons[items] = weapons
	}
	return weapons
}

// LiquidDamage tries for how long the player is safe in a liquid.
func (in *inspector) LiquidDamage(liquid level.Contents, waterLevel int) (damage, protectedFor float64) {
	burns, isHarmful := in.lessons.body.burns[liquid]
	if !isHarmful || waterLevel < 1 {
		// What keeps slime off is taken to give air too.
		return 0, in.timeToHarm(level.ContentsSlime)
	}
	return burns[waterLevel-1], in.timeToHarm(liquid)
}

// timeToHarm returns for how many seconds the player is safe in a liquid: under water, or else up to the ankles.
func (in *inspector) timeToHarm(liquid level.Contents) float64 {
	// A liquid that hurts sooner than this hurts at once.
	const leastProtection = 1.5
	if in.timesToHarm == nil || in.soakTick != in.w.Ticks() {
		in.timesToHarm = map[level.Contents]float64{}
		in.soakTick = in.w.Ticks()
	}
	time, known := in.timesToHarm[liquid]
	if known {
		return time
	}
	if liquid == level.ContentsWater {
		time = timeToHarm(in.w, liquid, len(sim.WaterProbeHeights))
	} else if in.lessons.body.burns[liquid][0] > 0 {
		time = timeToHarm(in.w, liquid, 1)
	}
	if liquid != level.ContentsWater && time < leastProtection {
		time = 0
	}
	in.timesToHarm[liquid] = time
	return time
}

// Mover adds the ends and the phase of a mover that has a trigger field. Any other has only the place where it starts.
func (in *inspector) Mover(e *sim.Entity) sim.MoverInfo {
	l := in.lessons
	info := in.Inspector.Mover(e)
	if !l.isMapEntity(e) {
		return info
	}
	mover, hasField := l.fields[e.Ref]
	if !hasField || in.w.Resolve(l.start.At(mover.field).Handle()) == nil {
		info.Pos1 = l.start.At(e.Ref).Origin
		info.Pos2 = info.Pos1
		return info
	}
	info.TriggerField = mover.field
	info.Pos1 = mover.home
	info.Pos2 = mover.away
	switch {
	case info.Moving && e.Velocity.Dot(mover.away.Sub(mover.home)) < 0:
		info.Phase = sim.Returning
	case info.Moving:
		info.Phase = sim.Leaving
	case !isSamePlace(e.Origin, mover.home):
		info.Phase = sim.Away
		info.StaysAway = !hasThink(e)
	case !l.startsMover(in.w, e, mover.field):
		// That is the phase of a lift that waits to be released.
		info.Phase = sim.Leaving
	}
	return info
}

// Reactions adds whether a touch would work.
func (in *inspector) Reactions(e *sim.Entity) sim.Reactions {
	// longestDebounce is for how many seconds a door that has said no may ignore the player.
	const longestDebounce = 2
	reactions := in.Inspector.Reactions(e)
	switch {
	case !reactions.ToTouch, e.IsMonster(), e.Helper:
	case e.Solid == sim.SolidNot:
		reactions.Disabled = true
	case e.IsItem():
	case e.SpawnedAt != nil && e.Velocity != geom.Vec{}:
		// What a missile does is not known.
		reactions.Damage = 1
	case in.lessons.isMapEntity(e):
		result := in.lessons.touchResult(in.w, e)
		reactions.Disabled = !result.works
		reactions.Destination = result.destination
		if e.Solid != sim.SolidTrigger {
			reactions.DebounceUntil = in.w.Now + longestDebounce
		} else if result.works {
			reactions.Facing = in.lessons.facingOf(in.w, e)
		}
	}
	return reactions
}

// Targets takes every timer that the game has made since the start to fire something.
func (in *inspector) Targets(e *sim.Entity) (target, killTarget sim.Name) {
	target, killTarget = in.Inspector.Targets(e)
	target.Set = target.Set || e.Helper && in.lessons.start.Resolve(e.Handle()) == nil
	return target, killTarget
}

// Isolate can only switch a trigger on.
func (in *inspector) Isolate(e *sim.Entity, how sim.Isolation) {
	if trigger := in.lessons.Of(e.Ref).Trigger; how&sim.Enable != 0 && trigger != nil && in.lessons.isMapEntity(e) {
		in.w.Testbed().CopyState(e, trigger.workingIn)
	}
}
