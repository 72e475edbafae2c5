package quake

import (
	"cmp"
	"strconv"

	"mappipe/internal/sim"
)

func spawnSourceButton(w *sim.World, e *sim.Entity) {
	e.Lip, e.Wait = cmp.Or(e.Lip, 4), cmp.Or(e.Wait, 1)
	slideAlong(w, e, 40)
	if e.Has(buttonStays) {
		e.AwayAt = e.HomeAt
	}
	e.FullHealth = e.Health
	e.Vulnerable = true
	e.Use = useSourceButton
	e.Touch = bumpSourceButton
	e.Pain = hurtSourceButton
}

func pressing(acts func(*sim.Entity) bool) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		if acts(e) && !partOf(w, e).locked {
			pressSourceButton(w, e, m.from(w))
		}
	}
}

func pressSourceButton(w *sim.World, e, activator *sim.Entity) {
	e.Activator = activator.Ref
	if e.Sounds != 0 {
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
