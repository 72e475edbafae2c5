package quake

import (
	"cmp"

	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var buttons = family{"func_button": spawnButton}

func spawnButton(_ *sim.World, e *sim.Entity) {
	e.Speed, e.Wait, e.Lip = cmp.Or(e.Speed, 40), cmp.Or(e.Wait, 1), cmp.Or(e.Lip, classes.ButtonLip)
	initPusher(e, nil)
	setEnds(e)
	initShootable(e, buttonShot)
	e.Use = useButton
	if !e.TakeDamage {
		e.Touch = touchButton
	}
}

func useButton(w *sim.World, e, _ *sim.Entity) { pressButton(w, e, w.Activator) }

func touchButton(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() {
		pressButton(w, e, other.Ref)
	}
}

func buttonShot(w *sim.World, e, attacker *sim.Entity) {
	e.Health = e.MaxHealth
	e.TakeDamage = false
	pressButton(w, e, attacker.Ref)
}

// pressButton is ignored on the way in and while in, but not on the way out.
func pressButton(w *sim.World, e *sim.Entity, presser sim.Ref) {
	e.Activator = presser
	if !isOpening(e) {
		e.Phase = sim.Leaving
		fireOutput(w, e, "OnPressed", w.At(presser), noValue)
		calcMove(w, e, e.Pos2, buttonPressed)
	}
}

func buttonPressed(w *sim.World, e *sim.Entity) {
	e.Phase = sim.Away
	w.SetThink(e, e.Wait, releaseButton)
	w.Activator = e.Activator
	useTargets(w, e)
}

func releaseButton(w *sim.World, e *sim.Entity) {
	resetHealth(e)
	e.Phase = sim.Returning
	calcMove(w, e, e.Pos1, arriveHome)
}
