package quake

import (
	"cmp"
	"fmt"
	"math"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// triggers holds the classes that pass a signal on.
var triggers = family{
	"trigger_multiple": spawnMultiple,
	"trigger_once":     spawnOnce,
	"trigger_secret":   spawnSecret,
	"trigger_relay":    spawnRelay,
	"trigger_counter":  spawnCounter,
}

const counterNoMessage = 1 // spawnflag

// TriggerRemoveDelay is how long a trigger stays after its last firing.
const TriggerRemoveDelay = 0.1

// triggerCalls is what a trigger adds to the call that any firing takes in the real game.
const triggerCalls = 2

var triggerSounds = map[float64]string{1: "misc/secret.wav", 2: "misc/talk.wav", 3: "misc/trigger1.wav"}

func spawnMultiple(w *World, e *Entity) {
	e.Wait = cmp.Or(e.Wait, 0.2)
	e.Use = useTrigger
	e.MoveDir = triggerMoveDir(e)
	initShootable(e, triggerShot)
	switch {
	case e.TakeDamage && e.HasSpawnFlag(classes.TriggerNoTouch):
		objerror(w, e, "has both health and the no-touch flag")
	case e.TakeDamage:
		// A shootable trigger is an invisible wall, to bodies as well as to shots.
		e.Solid = sim.SolidBBox
	case !e.HasSpawnFlag(classes.TriggerNoTouch):
		e.Solid = sim.SolidTrigger
		e.Touch = touchTrigger
		e.TouchFilter = sim.TouchPlayer
	}
}

// triggerMoveDir is [MoveDir] for a trigger. For triggers alone an angle of 0 means no direction, so mappers write 360.
func triggerMoveDir(e *Entity) geom.Vec {
	if e.Angles == (geom.Vec{}) {
		return geom.Vec{}
	}
	return MoveDir(e.Angles)
}

func spawnOnce(w *World, e *Entity) {
	e.Wait = -1
	spawnMultiple(w, e)
}

func spawnSecret(w *World, e *Entity) {
	w.TotalSecrets++
	e.Message = cmp.Or(e.Message, "You found a secret area!")
	e.Sounds = cmp.Or(e.Sounds, 1)
	spawnOnce(w, e)
}

func useTrigger(w *World, e, _ *Entity) { fireTrigger(w, e, w.Activator) }

func touchTrigger(w *World, e, other *Entity) {
	if other.IsPlayer() && facesTrigger(other.Angles[1], e) {
		fireTrigger(w, e, other.Ref)
	}
}

// facesTrigger reports whether a yaw is within 90° of a trigger's direction. At just
// 90° the real game's rounding of the two angles decides, and so it does here.
func facesTrigger(yaw float64, trigger *Entity) bool {
	if trigger.MoveDir.Vec2().LenSqr() == 0 {
		return true
	}
	radians := func(degrees float64) float64 { return float64(float32(degrees * (math.Pi / 180))) }
	return math.Cos(radians(yaw)-radians(trigger.Angles[1]))*math.Cos(radians(trigger.Angles[0])) >= 0
}

func triggerShot(w *World, e, attacker *Entity) {
	fireTrigger(w, e, attacker.Ref)
}

// fireTrigger fires a trigger that is not waiting. The trigger counts as waiting only once its firing has returned, so
// a loop of triggers with no delay never ends.
func fireTrigger(w *World, e *Entity, activator sim.Ref) {
	if e.NextThink > float32(w.Now) {
		return
	}
	if e.ClassName == "trigger_secret" {
		if activator != sim.Player {
			return
		}
		w.Secrets++
		w.Emit(e, record.EventSecret)
	}
	PlaySound(w, e, triggerSounds[e.Sounds])
	e.TakeDamage = false
	w.Activator = activator
	w.pushCalls(e, triggerCalls)
	UseTargets(w, e)
	w.popCalls(triggerCalls)
	switch {
	case e.Gone:
	case e.Wait > 0:
		w.SetThink(e, e.Wait, endTriggerWait)
	default:
		e.Touch = nil
		w.SetThink(e, TriggerRemoveDelay, RemoveWithEvent)
	}
}

func endTriggerWait(_ *World, e *Entity) { resetHealth(e) }

func spawnRelay(_ *World, e *Entity) { e.Use = useRelay }

func useRelay(w *World, e, _ *Entity) { UseTargets(w, e) }

func spawnCounter(_ *World, e *Entity) {
	e.Count = cmp.Or(e.Count, 2)
	e.Wait = -1
	e.Sounds = 0
	e.Use = useCounter
}

func useCounter(w *World, e, _ *Entity) {
	e.Count--
	if e.Count < 0 {
		return
	}
	if w.Activator == sim.Player && !e.HasSpawnFlag(counterNoMessage) {
		CenterPrint(w, e, counterMessage(e.Count))
	}
	if e.Count == 0 {
		fireTrigger(w, e, w.Activator)
	}
}

func counterMessage(left float64) string {
	switch {
	case left == 0:
		return "Sequence completed!"
	case left >= 4:
		return "There are more to go..."
	}
	return fmt.Sprintf("Only %d more to go...", max(int(left), 1))
}

// Debounce reports whether an entity is ready for another touch, and if so makes it ignore touches for some seconds.
func Debounce(w *World, e *Entity, interval float64) bool {
	if w.Now < e.DebounceUntil {
		return false
	}
	e.DebounceUntil = w.Now + interval
	return true
}
