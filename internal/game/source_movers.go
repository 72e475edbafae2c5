package game

import (
	"cmp"
	"math"
	"strconv"

	"mappipe/internal/agenda"
	"mappipe/internal/classes"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

var sourceMovers = kinds{
	"func_button": {spawn: spawnSourceButton, start: startLock, inputs: lockInputs.and(inputs{
		"press":    pressing(func(e *sim.Entity) bool { return !e.Moving }),
		"pressin":  pressing(func(e *sim.Entity) bool { return !isOpening(e) }),
		"pressout": pressing(isOpening),
	})},
	"func_door": {spawn: spawnSourceDoor, start: startLock, inputs: lockInputs.and(inputs{
		"open": sending(func(e *sim.Entity, locked bool) bool { return !locked && !isOpening(e) }),
		"close": func(w *sim.World, e *sim.Entity, m *message) {
			if e.Phase != sim.Home {
				// One that is closing already starts afresh.
				e.Phase, e.Activator = sim.Away, m.from(w).Ref
				moveDoor(w, e)
			}
		},
		"toggle": sending(func(e *sim.Entity, locked bool) bool { return !locked && !e.Moving }),
		"setspeed": withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) {
			applyKey(w, e, "speed", numeric(x).String())
		}),
	})},
	"func_brush": {spawn: spawnBrush, start: func(w *sim.World, e *sim.Entity) { setHidden(w, e, e.Disabled) }, inputs: inputs{
		"enable":  plain(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, true) }),
		"disable": plain(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, false) }),
		"toggle":  plain(func(w *sim.World, e *sim.Entity) { switchBrush(w, e, e.Disabled) }),
	}},
}

// The spawnflags that buttons and doors share, and then those of each.
const (
	moverToggles = 32
	startsLocked = 2048

	buttonStays   = 1
	buttonTouched = 256
	buttonDamaged = 512
	buttonUsed    = 1024

	doorPassable = 4 | 8
	doorSilent   = 4096
)

// lockedRest is the time between the answers of what is locked.
const lockedRest = 0.5

func startLock(w *sim.World, e *sim.Entity) { partOf(w, e).locked = e.Has(startsLocked) }

// slideAlong readies a door or button to move by its own size, less its lip.
func slideAlong(w *sim.World, e *sim.Entity, speed float64) {
	angles, _ := level.ParseVector(keyOf(w, e, "movedir"))
	angles = sim.Bounded(angles)
	along, size := direction(angles), e.Box.Size()
	distance := math.Abs(along[0])*size[0] + math.Abs(along[1])*size[1] + math.Abs(along[2])*size[2] - e.Lip
	e.Motion, e.Solid, e.Speed = sim.Pusher, sim.Brushes, cmp.Or(math.Abs(e.Speed), speed)
	e.HomeAt, e.AwayAt = e.Origin, e.Origin.Add(along.Mul(distance))
}

// turnRound starts a move to the end that the entity is not at or bound for. One of no length ends at once.
func turnRound(w *sim.World, e *sim.Entity, then sim.Action) {
	goal, phase := e.AwayAt, sim.Leaving
	if isOpening(e) {
		goal, phase = e.HomeAt, sim.Returning
	}
	if e.Phase = phase; !setOut(w, e, goal, then) {
		return
	}
	way := goal.Sub(e.Origin)
	time := max(way.Len()/e.Speed, instant)
	e.Velocity, e.Clock = way.Mul(1/time), 0
	w.Schedule(e, time, arrive)
	if announceStart(w, e); way == (geom.Vec{}) && e.Moving && e.Phase == phase {
		e.NextThink = 0
		arrive(w, e)
	}
}

// instant is a time that a pusher's clock can tell from none.
const instant = 1e-6

// rest ends a move. At the far end the entity goes back after its wait, unless it is to stay.
func rest(w *sim.World, e *sim.Entity, goBack sim.Action) {
	if e.Phase == sim.Returning {
		e.Phase = sim.Home
	} else if e.Phase, e.Clock = sim.Away, 0; e.Wait >= 0 && !e.Has(moverToggles) {
		w.Schedule(e, max(e.Wait, instant), goBack)
	}
}

func spawnSourceButton(w *sim.World, e *sim.Entity) {
	e.Lip, e.Wait = cmp.Or(e.Lip, 4), cmp.Or(e.Wait, 1)
	if slideAlong(w, e, 40); e.Has(buttonStays) {
		e.AwayAt = e.HomeAt
	}
	e.FullHealth, e.Vulnerable = e.Health, true
	e.Use, e.Touch, e.Pain = useSourceButton, bumpSourceButton, hurtSourceButton
}

func pressing(acts func(*sim.Entity) bool) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		if acts(e) && !partOf(w, e).locked {
			pressSourceButton(w, e, m.from(w))
		}
	}
}

func pressSourceButton(w *sim.World, e, activator *sim.Entity) {
	if e.Activator = activator.Ref; e.Sounds != 0 {
		play(w, e, "Buttons.snd"+strconv.Itoa(int(e.Sounds)))
	}
	output(w, e, "OnPressed", activator, nothing)
	moveButton(w, e)
}

func moveButton(w *sim.World, e *sim.Entity)  { turnRound(w, e, buttonRests) }
func buttonRests(w *sim.World, e *sim.Entity) { rest(w, e, moveButton) }

// byHand is a press by the player's own means, if the button is open to those.
func byHand(w *sim.World, e, activator *sim.Entity, allowed bool) {
	if allowed && !partOf(w, e).locked && !e.Moving && (e.Phase == sim.Home || e.Has(moverToggles)) {
		pressSourceButton(w, e, activator)
	}
}

func useSourceButton(w *sim.World, e, _ *sim.Entity) {
	if e.Has(buttonUsed) && partOf(w, e).locked && rested(w, e, lockedRest) {
		output(w, e, "OnUseLocked", w.At(w.Activator), nothing)
	}
	byHand(w, e, w.At(w.Activator), e.Has(buttonUsed))
}

func bumpSourceButton(w *sim.World, e, other *sim.Entity) {
	if !e.Has(buttonTouched) && isCommand(w) {
		w.Warn(e, "%s is not pressed by a touch, as it lacks the flag 256; the input Use is the use key", e)
	}
	byHand(w, e, other, e.Has(buttonTouched) && other.IsPlayer())
}

func hurtSourceButton(w *sim.World, e, attacker *sim.Entity) {
	e.Health = e.FullHealth
	output(w, e, "OnDamaged", attacker, nothing)
	byHand(w, e, attacker, e.Has(buttonDamaged) || e.FullHealth != 0)
}

func spawnSourceDoor(w *sim.World, e *sim.Entity) {
	if slideAlong(w, e, 100); e.Has(doorStartsOpen) || isSet(w, e, "spawnpos") {
		e.Origin, e.Phase = e.AwayAt, sim.Away
	}
	if e.Has(doorPassable) {
		e.Solid = sim.NotSolid
	}
	e.Use, e.Touch, e.Blocked = useSourceDoor, bumpSourceDoor, blockSourceDoor
}

func sending(acts func(e *sim.Entity, locked bool) bool) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		if acts(e, partOf(w, e).locked) {
			e.Activator = m.from(w).Ref
			moveDoor(w, e)
		}
	}
}

// doorSound plays the first that the door has of some.
func doorSound(w *sim.World, e *sim.Entity, closing bool, whenClosing, otherwise string) {
	sound := keyOf(w, e, otherwise)
	if closing {
		sound = cmp.Or(keyOf(w, e, whenClosing), sound)
	}
	if !e.Has(doorSilent) {
		play(w, e, sound)
	}
}

func moveDoor(w *sim.World, e *sim.Entity) {
	doorSound(w, e, isOpening(e), "startclosesound", "noise1")
	turnRound(w, e, doorRests)
}

func doorRests(w *sim.World, e *sim.Entity) {
	doorSound(w, e, !isOpening(e), "closesound", "noise2")
	rest(w, e, moveDoor)
}

func useSourceDoor(w *sim.World, e, _ *sim.Entity) {
	tryDoor(w, e, w.At(w.Activator), e.Has(classes.SourceDoorUsed))
}

func bumpSourceDoor(w *sim.World, e, other *sim.Entity) {
	tryDoor(w, e, other, e.Has(classes.SourceDoorTouched) && other.IsPlayer() && (!partOf(w, e).locked || rested(w, e, lockedRest)))
}

// tryDoor is the player's own try, if the door is open to that.
func tryDoor(w *sim.World, e, activator *sim.Entity, allowed bool) {
	switch {
	case !allowed, e.Moving, e.Phase == sim.Away && !e.Has(moverToggles):
	case partOf(w, e).locked:
		doorSound(w, e, false, "", "locked_sound")
		output(w, e, "OnLockedUse", activator, nothing)
	default:
		e.Activator = activator.Ref
		doorSound(w, e, false, "", "unlocked_sound")
		moveDoor(w, e)
	}
}

// The other doors of its name turn round with it.
func blockSourceDoor(w *sim.World, e, victim *sim.Entity) {
	if keepTouch(w, e, doorFreed) {
		output(w, e, "OnBlocked"+heading(e), victim, nothing)
	}
	if hurt(w, victim, e, e.Damage); e.Wait < 0 || isSet(w, e, "forceclosed") || !e.Moving {
		return
	}
	was := e.Phase
	moveDoor(w, e)
	for other := range logicOf(w).folded.Of(w, foldedName(e)) {
		if other.Class == e.Class && other.Phase == was && other.Wait >= 0 {
			moveDoor(w, other)
		}
	}
}

func heading(e *sim.Entity) string {
	if isOpening(e) {
		return "Opening"
	}
	return "Closing"
}

func doorFreed(w *sim.World, e *sim.Entity) {
	if hasLostTouch(w, e, doorFreed) {
		output(w, e, "OnUnblocked"+heading(e), e, nothing)
	}
}

// keepTouch notes that something touches or blocks an entity in this tick, and
// reports whether that is new. From the next tick on, check is to ask hasLostTouch.
func keepTouch(w *sim.World, e *sim.Entity, check sim.Action) (isNew bool) {
	p := partOf(w, e)
	if isNew, p.touching, p.touchedAt = !p.touching, true, w.Moment(); isNew {
		setAlarm(w, e, touchAlarm, agenda.Time(p.touchedAt+1)*agenda.Tick, check)
	}
	return isNew
}

func hasLostTouch(w *sim.World, e *sim.Entity, check sim.Action) bool {
	p := partOf(w, e)
	if p.touching = p.touchedAt == w.Moment(); p.touching {
		setAlarm(w, e, touchAlarm, now(w)+agenda.Tick, check)
	}
	return !p.touching
}

func spawnBrush(w *sim.World, e *sim.Entity) {
	spawnSwitch(w, e)
	if e.Puppet = true; !classes.IsPassable(e.Source) {
		makeMover(e, nil)
	}
}

func switchBrush(w *sim.World, e *sim.Entity, enabled bool) {
	e.Disabled = !enabled
	setHidden(w, e, e.Disabled)
}
