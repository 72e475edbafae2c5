package source

import (
	"cmp"
	"strconv"

	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

func spawnSourceButton(w *World, e *Entity) {
	e.Lip = cmp.Or(e.Lip, 4)
	e.Wait = cmp.Or(e.Wait, 1)
	initLinearMove(w, e, 40)
	if e.HasSpawnFlag(buttonDontMove) {
		e.Pos2 = e.Pos1
	}
	e.MaxHealth = e.Health
	e.TakeDamage = true
	e.Use = useSourceButton
	e.Touch = touchSourceButton
	e.Pain = sourceButtonPain
}

// buttonInput makes an input that presses a button, if the button is not locked and acts returns true for it.
func buttonInput(acts func(*Entity) bool) input {
	return func(w *World, e *Entity, event *ioEvent) {
		if acts(e) && !stateOf(w, e).locked {
			pressSourceButton(w, e, event.activatorEntity(w))
		}
	}
}

func pressSourceButton(w *World, e, activator *Entity) {
	e.Activator = activator.Ref
	if e.Sounds != 0 {
		quake.PlaySound(w, e, "Buttons.snd"+strconv.Itoa(int(e.Sounds)))
	}
	fireOutput(w, e, "OnPressed", activator, noValue)
	moveButton(w, e)
}

func moveButton(w *World, e *Entity)     { toggleMove(w, e, buttonMoveDone) }
func buttonMoveDone(w *World, e *Entity) { finishMove(w, e, moveButton) }

// tryPress is a press by the player's own touch, use or shot, if the button's flags allow that kind.
func tryPress(w *World, e, activator *Entity, allowed bool) {
	if allowed && !stateOf(w, e).locked && !e.Moving && (e.Phase == sim.Home || e.HasSpawnFlag(moverToggles)) {
		pressSourceButton(w, e, activator)
	}
}

func useSourceButton(w *World, e, _ *Entity) {
	if e.HasSpawnFlag(buttonUseActivates) && stateOf(w, e).locked && quake.Debounce(w, e, lockedInterval) {
		fireOutput(w, e, "OnUseLocked", w.At(w.Activator), noValue)
	}
	tryPress(w, e, w.At(w.Activator), e.HasSpawnFlag(buttonUseActivates))
}

func touchSourceButton(w *World, e, other *Entity) {
	if !e.HasSpawnFlag(buttonTouchActivates) && isCommand(w) {
		w.Warn(e, "%s is not pressed by a touch, as it lacks the flag 256; the input Use is the use key", e)
	}
	tryPress(w, e, other, e.HasSpawnFlag(buttonTouchActivates) && other.IsPlayer())
}

// sourceButtonPain fires a button's OnDamaged, and presses it if damage may. The button loses no health.
func sourceButtonPain(w *World, e, attacker *Entity) {
	e.Health = e.MaxHealth
	fireOutput(w, e, "OnDamaged", attacker, noValue)
	tryPress(w, e, attacker, e.HasSpawnFlag(buttonDamageActivates) || e.MaxHealth != 0)
}
