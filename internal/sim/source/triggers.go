package source

import (
	"cmp"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// triggerAllowsPlayer holds the spawnflags with which the player counts: players, and everything.
const triggerAllowsPlayer = 1 | 64

// sourceHurtInterval is the seconds between two hits by a trigger_hurt.
const sourceHurtInterval = 0.5

var sourceTriggers = classDefs{
	"trigger_multiple":    triggerDef(touchSourceTrigger),
	"trigger_once":        triggerDef(touchSourceTrigger),
	"trigger_changelevel": triggerDef(touchSourceExit),
	"trigger_teleport":    triggerDef(touchSourceTeleporter),
	"trigger_hurt":        triggerDef(touchSourceHurt),
	"trigger_push":        otherTrigger,
}

// otherTrigger stands for any further trigger class, of which only the touches are simulated.
var otherTrigger = triggerDef(touchVolume)

// triggerDef returns the definition of a trigger class with a touch callback.
func triggerDef(touch quake.Reaction) *classDef {
	spawn := func(w *World, e *Entity) {
		initDisabled(w, e)
		e.Solid = sim.SolidTrigger
		e.TouchFilter = sim.TouchPlayer
		e.TouchByBrushes = true
		e.Touch = touch
		e.Wait = cmp.Or(e.Wait, 0.2)
	}
	return &classDef{spawn: spawn, inputs: switchInputs.with(inputs{"touchtest": touchTest})}
}

func touchVolume(w *World, e, other *Entity) { startTouch(w, e, other) }

// startTouch reports whether a toucher counts, and fires the outputs for its coming. Only the player can count.
func startTouch(w *World, e, other *Entity) bool {
	if !e.HasSpawnFlag(triggerAllowsPlayer) && isCommand(w) {
		w.Warn(e, "%s takes no notice of the player, as it lacks the flag 1", e)
	}
	if !other.IsPlayer() || !e.HasSpawnFlag(triggerAllowsPlayer) || !passesFilter(w, e, other) {
		return false
	}
	if noteTouch(w, e, checkEndTouch) {
		fireOutput(w, e, "OnStartTouch", other, noValue)
		fireOutput(w, e, "OnStartTouchAll", other, noValue)
	}
	return true
}

// isCommand reports whether what happens is a command's doing, and not the level's.
func isCommand(w *World) bool { return !w.Vanilla && w.CurrentTick() == w.Ticks() }

// checkEndTouch is the think that fires a trigger's OnEndTouch outputs once the player has left it.
func checkEndTouch(w *World, e *Entity) {
	if hasTouchEnded(w, e, checkEndTouch) {
		fireOutput(w, e, "OnEndTouch", w.Player(), noValue)
		fireOutput(w, e, "OnEndTouchAll", w.Player(), noValue)
	}
}

// passesFilter applies a trigger's filter by name or by class. Any other filter lets all pass.
func passesFilter(w *World, e, other *Entity) bool {
	for filter := range findByName(w, quake.KeyValue(w, e, "filtername")) {
		switch negated := keyBool(w, filter, "Negated"); filter.ClassName {
		case "filter_activator_name":
			name := quake.KeyValue(w, filter, "filtername")
			matches := strings.EqualFold(name, "!player") || classes.ParseSourceTarget(name).Matches(other.TargetName.Text)
			return matches != negated
		case "filter_activator_class":
			class := classes.ParseSourceTarget(quake.KeyValue(w, filter, "filterclass"))
			return class.Matches(other.ClassName) != negated
		}
	}
	return true
}

func touchTest(w *World, e *Entity, _ *ioEvent) {
	switch {
	case e.Disabled:
	case stateOf(w, e).touching:
		fireOutput(w, e, "OnTouching", e, noValue)
	default:
		fireOutput(w, e, "OnNotTouching", e, noValue)
	}
}

func touchSourceTrigger(w *World, e, other *Entity) {
	state := stateOf(w, e)
	if !startTouch(w, e, other) || state.waiting {
		return
	}
	state.waiting = true
	fireOutput(w, e, "OnTrigger", other, noValue)
	if e.Wait < 0 || e.ClassName == "trigger_once" {
		setContextThink(w, e, mainContext, now(w)+toQueueTime(quake.TriggerRemoveDelay), kill)
	} else {
		setContextThink(w, e, mainContext, now(w)+toQueueTime(e.Wait), endWaiting)
	}
}

func touchSourceExit(w *World, e, other *Entity) {
	const noTouch = 2 // spawnflag
	if !e.HasSpawnFlag(noTouch) {
		quake.TouchExit(w, e, other)
	}
}

func touchSourceTeleporter(w *World, e, other *Entity) {
	if !startTouch(w, e, other) {
		return
	}
	for destination := range findByName(w, e.Target.Text) {
		// The destination's class may have raised it as it spawned, so the key is read.
		feet, _ := level.ParseVector(quake.KeyValue(w, destination, "origin"))
		origin := sim.ClampVec(feet).Add(classes.StartLift).Add(w.FeetToOrigin())
		event := w.Emit(other, record.EventTeleport)
		event.By = e.Who()
		event.Origin = sim.RoundVec(origin)
		other.Angles = destination.Angles
		w.Link(other, origin)
		w.Launch(other, geom.Vec{})
		return
	}
}

// touchSourceHurt hurts the player twice a second. The trigger's damage is for a whole second.
func touchSourceHurt(w *World, e, other *Entity) {
	if startTouch(w, e, other) && quake.Debounce(w, e, sourceHurtInterval) {
		quake.Damage(w, other, e, nil, min(float64(quake.KeyNumber(w, e, "damage")), quake.TelefragDamage)*sourceHurtInterval)
		fireOutput(w, e, "OnHurtPlayer", other, noValue)
	}
}

// noteTouch notes that something touches or blocks an entity in this tick, and reports whether that is new. From the
// next tick on, check runs, and is to call hasTouchEnded.
func noteTouch(w *World, e *Entity, check quake.Action) (isNew bool) {
	state := stateOf(w, e)
	isNew = !state.touching
	state.touching = true
	state.touchedAt = w.CurrentTick()
	if isNew {
		setContextThink(w, e, touchContext, queueTime(state.touchedAt+1)*oneTick, check)
	}
	return isNew
}

// hasTouchEnded reports whether a tick has passed with no call of noteTouch. If not, it schedules check for the next
// tick.
func hasTouchEnded(w *World, e *Entity, check quake.Action) bool {
	state := stateOf(w, e)
	state.touching = state.touchedAt == w.CurrentTick()
	if state.touching {
		setContextThink(w, e, touchContext, now(w)+oneTick, check)
	}
	return !state.touching
}
