package quake

import (
	"cmp"
	"strconv"

	"mappipe/internal/sim"
)

func spawnSourceButton(w *sim.World, e *sim.Entity) {
	e.Lip, e.Wait = cmp.Or(e.Lip, 4), cmp.Or(e.Wait, 1)
	initLinearMove(w, e, 40)
	if e.HasSpawnFlag(buttonStays) {
		e.Pos2 = e.Pos1
	}
	e.MaxHealth = e.Health
	e.TakeDamage = true
	e.Use = useSourceButton
	e.Touch = touchSourceButton
	e.Pain = sourceButtonPain
}

func buttonInput(acts func(*sim.Entity) bool) input {
	return func(w *sim.World, e *sim.Entity, m *ioEvent) {
		if acts(e) && !partOf(w, e).locked {
			pressSourceButton(w, e, m.activatorEntity(w))
		}
	}
}

func pressSourceButton(w *sim.World, e, activator *sim.Entity) {
	e.Activator = activator.Ref
	if e.Sounds != 0 {
		playSound(w, e, "Buttons.snd"+strconv.Itoa(int(e.Sounds)))
	}
	fireOutput(w, e, "OnPressed", activator, noValue)
	moveButton(w, e)
}

func moveButton(w *sim.World, e *sim.Entity)     { toggleMove(w, e, buttonMoveDone) }
func buttonMoveDone(w *sim.World, e *sim.Entity) { finishMove(w, e, moveButton) }

// tryPress is a press by the player's own means, if the button is open to those.
func tryPress(w *sim.World, e, activator *sim.Entity, allowed bool) {
	if allowed && !partOf(w, e).locked && !e.Moving && (e.Phase == sim.Home || e.HasSpawnFlag(moverToggles)) {
		pressSourceButton(w, e, activator)
	}
}

func useSourceButton(w *sim.World, e, _ *sim.Entity) {
	if e.HasSpawnFlag(buttonUsed) && partOf(w, e).locked && debounce(w, e, lockedInterval) {
		fireOutput(w, e, "OnUseLocked", w.At(w.Activator), noValue)
	}
	tryPress(w, e, w.At(w.Activator), e.HasSpawnFlag(buttonUsed))
}

func touchSourceButton(w *sim.World, e, other *sim.Entity) {
	if !e.HasSpawnFlag(buttonTouched) && isCommand(w) {
		w.Warn(e, "%s is not pressed by a touch, as it lacks the flag 256; the input Use is the use key", e)
	}
	tryPress(w, e, other, e.HasSpawnFlag(buttonTouched) && other.IsPlayer())
}

func sourceButtonPain(w *sim.World, e, attacker *sim.Entity) {
	e.Health = e.MaxHealth
	fireOutput(w, e, "OnDamaged", attacker, noValue)
	tryPress(w, e, attacker, e.HasSpawnFlag(buttonDamaged) || e.MaxHealth != 0)
}
