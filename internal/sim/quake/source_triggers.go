package quake

import (
	"cmp"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/base/pqueue"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// triggerPlayers holds the spawnflags with which the player counts: players, and everything.
const triggerPlayers = 1 | 64

// sourceHurtRest is the time between the hurts of a trigger_hurt.
const sourceHurtRest = 0.5

var sourceTriggers = kinds{
	"trigger_multiple":    triggerKind(touchSourceTrigger),
	"trigger_once":        triggerKind(touchSourceTrigger),
	"trigger_changelevel": triggerKind(touchSourceExit),
	"trigger_teleport":    triggerKind(touchSourceTeleporter),
	"trigger_hurt":        triggerKind(touchSourceHurt),
	"trigger_push":        volume,
}

// volume stands for any further trigger, of which only the touches are simulated.
var volume = triggerKind(touchVolume)

func triggerKind(touch sim.Reaction) *kind {
	spawn := func(w *sim.World, e *sim.Entity) {
		spawnSwitch(w, e)
		e.Solid, e.Heeds, e.Shaped, e.Touch, e.Wait = sim.Trigger, sim.OnlyPlayer, true, touch, cmp.Or(e.Wait, 0.2)
	}
	return &kind{spawn: spawn, inputs: switchInputs.and(inputs{"touchtest": touchTest})}
}

func touchVolume(w *sim.World, e, other *sim.Entity) { enters(w, e, other) }

// enters reports whether a toucher counts, and tells of his coming. The player is the only one that can.
func enters(w *sim.World, e, other *sim.Entity) bool {
	if !e.Has(triggerPlayers) && isCommand(w) {
		w.Warn(e, "%s takes no notice of the player, as it lacks the flag 1", e)
	}
	if !other.IsPlayer() || !e.Has(triggerPlayers) || !passesFilter(w, e, other) {
		return false
	}
	if keepTouch(w, e, checkLeft) {
		output(w, e, "OnStartTouch", other, nothing)
		output(w, e, "OnStartTouchAll", other, nothing)
	}
	return true
}

// isCommand reports whether what happens is a command's doing, and not the level's.
func isCommand(w *sim.World) bool { return w.Logic != nil && w.Moment() == w.Ticks() }

func checkLeft(w *sim.World, e *sim.Entity) {
	if hasLostTouch(w, e, checkLeft) {
		output(w, e, "OnEndTouch", w.Player(), nothing)
		output(w, e, "OnEndTouchAll", w.Player(), nothing)
	}
}

// passesFilter knows the filters by name and by class. Any other lets all pass.
func passesFilter(w *sim.World, e, other *sim.Entity) bool {
	for filter := range logicOf(w).folded.Of(w, strings.ToLower(keyOf(w, e, "filtername"))) {
		switch negated := isSet(w, filter, "Negated"); filter.Class {
		case "filter_activator_name":
			name := keyOf(w, filter, "filtername")
			return (strings.EqualFold(name, "!player") || isTargeted(other.Name.Text, name)) != negated
		case "filter_activator_class":
			return isTargeted(other.Class, keyOf(w, filter, "filterclass")) != negated
		}
	}
	return true
}

func touchTest(w *sim.World, e *sim.Entity, _ *message) {
	switch {
	case e.Disabled:
	case partOf(w, e).touching:
		output(w, e, "OnTouching", e, nothing)
	default:
		output(w, e, "OnNotTouching", e, nothing)
	}
}

func touchSourceTrigger(w *sim.World, e, other *sim.Entity) {
	p := partOf(w, e)
	if !enters(w, e, other) || p.waiting {
		return
	}
	p.waiting = true
	output(w, e, "OnTrigger", other, nothing)
	if e.Wait < 0 || e.Class == "trigger_once" {
		setAlarm(w, e, mainAlarm, now(w)+seconds(spentTime), kill)
	} else {
		setAlarm(w, e, mainAlarm, now(w)+seconds(e.Wait), endWaiting)
	}
}

func touchSourceExit(w *sim.World, e, other *sim.Entity) {
	const noTouch = 2 // spawnflag
	if !e.Has(noTouch) {
		touchExit(w, e, other)
	}
}

func touchSourceTeleporter(w *sim.World, e, other *sim.Entity) {
	if !enters(w, e, other) {
		return
	}
	for destination := range logicOf(w).folded.Of(w, strings.ToLower(e.Target.Text)) {
		// Its class may have raised it as it spawned.
		feet, _ := level.ParseVector(keyOf(w, destination, "origin"))
		origin := sim.Bounded(feet).Add(classes.StartLift).Add(feetToOrigin(w))
		event := w.Emit(other, record.EventTeleport)
		event.By, event.Origin = e.Who(), sim.Point(origin)
		other.Angles = destination.Angles
		w.Put(other, origin)
		w.Launch(other, geom.Vec{})
		return
	}
}

// Its damage is that of a second.
func touchSourceHurt(w *sim.World, e, other *sim.Entity) {
	if enters(w, e, other) && rested(w, e, sourceHurtRest) {
		wound(w, other, e, nil, min(float64(numberOf(w, e, "damage")), telefragDamage)*sourceHurtRest)
		output(w, e, "OnHurtPlayer", other, nothing)
	}
}

// keepTouch notes that something touches or blocks an entity in this tick, and
// reports whether that is new. From the next tick on, check is to ask hasLostTouch.
func keepTouch(w *sim.World, e *sim.Entity, check sim.Action) (isNew bool) {
	p := partOf(w, e)
	isNew, p.touching, p.touchedAt = !p.touching, true, w.Moment()
	if isNew {
		setAlarm(w, e, touchAlarm, pqueue.Priority(p.touchedAt+1)*pqueue.Unit, check)
	}
	return isNew
}

func hasLostTouch(w *sim.World, e *sim.Entity, check sim.Action) bool {
	p := partOf(w, e)
	p.touching = p.touchedAt == w.Moment()
	if p.touching {
		setAlarm(w, e, touchAlarm, now(w)+pqueue.Unit, check)
	}
	return !p.touching
}
