package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// monsterAmbush holds the spawnflags of a monster that another's waking does not wake.
const monsterAmbush = 1 | 2

// A monster sees all round within meleeRange, all round within nearRange for alertTime after a shot, and what is in
// front of it within midRange.
const (
	meleeRange, nearRange, midRange = 120, 500, 1000
	inFrontCosine                   = 0.3
	alertTime                       = 1
	// sightEntityTime is how long a monster that has woken wakes the monsters that see it.
	sightEntityTime = 2 * monsterThinkInterval
)

var monsterEyeOffset = geom.Vec{2: 25}

// wakeMonster takes a monster off its path for good. In the real game it would fight now, but here it only stands.
func wakeMonster(w *World, e, cause *Entity) {
	if !e.Awake {
		e.Awake = true
		e.GoalEntity = sim.Worldspawn
		w.Emit(e, record.EventWake).By = cause.Who()
		if cause.IsPlayer() {
			w.SightEntity = e.Ref
			w.SightEntityTime = w.Now
		}
	}
}

// isPlayerNoticeable reports whether monsters can notice the player at all.
func isPlayerNoticeable(w *World) bool {
	return !w.NoTarget && !hasPowerup(w, classes.Ring)
}

func useMonster(w *World, e, _ *Entity) {
	if w.Activator == sim.Player && isPlayerNoticeable(w) {
		wakeMonster(w, e, w.Player())
		leaveCloset(w, e)
	}
}

// leaveCloset sends a monster that has been woken in a closet to the closet's teleporter.
func leaveCloset(w *World, e *Entity) {
	if w.NoPatrol {
		return
	}
	if teleporter := w.WayOutOfCloset(e.Entity, classes.IsClosetTeleporter); teleporter != nil {
		e.GoalEntity = teleporter.Ref
		w.SetThink(e, monsterThinkInterval, monsterThink)
	}
}

// findTarget wakes a monster that sees the player, or that sees another monster which has just seen the player.
func findTarget(w *World, e *Entity) {
	if !w.IsPlaying() || !isPlayerNoticeable(w) {
		return
	}
	alarmed := w.Now < w.SightEntityTime+sightEntityTime && !e.HasSpawnFlag(monsterAmbush) &&
		notices(w, e, w.At(w.SightEntity), true)
	if alarmed || notices(w, e, w.Player(), w.Now < w.Client.AttackFinished-shotgunRefire+alertTime) {
		wakeMonster(w, e, w.Player())
	}
}

// notices reports whether a monster notices another entity. Loud tells that the other entity is drawing attention, as
// by shooting.
func notices(w *World, e, other *Entity, loud bool) bool {
	delta := other.Origin.Sub(e.Origin)
	distance := delta.Len()
	if distance >= midRange {
		return false
	}
	if distance >= meleeRange && (distance >= nearRange || !loud) {
		if forward, _, _ := geom.Axes(e.Angles[1], 0); forward.Dot(delta) <= inFrontCosine*distance {
			return false
		}
	}
	from := e.Origin.Add(monsterEyeOffset)
	to := other.Origin.Add(monsterEyeOffset)
	return !w.CrossesLiquidSurface(from, to) && w.TraceLine(e, from, to, sim.TraceNoMonsters).Fraction == 1
}
