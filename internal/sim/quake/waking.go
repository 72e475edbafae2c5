package quake

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// monsterAmbush holds the spawnflags of a monster that another's waking does not wake.
const monsterAmbush = 1 | 2

// How far a monster sees: all round, all round just after a shot, and ahead.
const (
	closeSight, alertSight, farSight = 120, 500, 1000
	aheadCosine                      = 0.3
	alertTime                        = 1
	// alarmTime is how long a monster that has woken wakes those that see it.
	alarmTime = 2 * actTime
)

var eyes = geom.Vec{2: 25}

// wake takes a monster off its path for good. It would fight now, but here it only stands.
func wake(w *sim.World, e, cause *sim.Entity) {
	if !e.Awake {
		e.Awake = true
		e.Seeks = sim.Worldspawn
		w.Emit(e, record.EventWake).By = cause.Who()
		if cause.IsPlayer() {
			w.Alarm = e.Ref
			w.AlarmAt = w.Now
		}
	}
}

func isNoticeable(w *sim.World) bool {
	return !w.NoTarget && w.IsPlaying() && !isPowered(w, ring)
}

func useMonster(w *sim.World, e, _ *sim.Entity) {
	if w.Activator == sim.Player && isNoticeable(w) {
		wake(w, e, w.Player())
	}
}

// watch wakes a monster that sees the player, or another monster that has just seen him.
func watch(w *sim.World, e *sim.Entity) {
	if !isNoticeable(w) {
		return
	}
	alarmed := w.Now < w.AlarmAt+alarmTime && !e.Has(monsterAmbush) && sees(w, e, w.At(w.Alarm), true)
	if alarmed || sees(w, e, w.Player(), w.Now < w.Client.NextShot-shotRest+alertTime) {
		wake(w, e, w.Player())
	}
}

// sees reports whether a monster notices somebody, who may be drawing attention to himself.
func sees(w *sim.World, e, other *sim.Entity, loud bool) bool {
	way := other.Origin.Sub(e.Origin)
	distance := way.Len()
	if distance >= farSight {
		return false
	}
	if distance >= closeSight && (distance >= alertSight || !loud) {
		if forward, _, _ := geom.Axes(e.Angles[1], 0); forward.Dot(way) <= aheadCosine*distance {
			return false
		}
	}
	from := e.Origin.Add(eyes)
	to := other.Origin.Add(eyes)
	return !w.CrossesSurface(from, to) && w.Line(e, from, to, sim.BrushesOnly).Fraction == 1
}
