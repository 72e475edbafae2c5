package quake

import (
	"cmp"

	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

var buttons = family{"func_button": spawnButton}

func spawnButton(_ *sim.World, e *sim.Entity) {
	e.Speed, e.Wait, e.Lip = cmp.Or(e.Speed, 40), cmp.Or(e.Wait, 1), cmp.Or(e.Lip, classes.ButtonLip)
	makeMover(e, nil)
	slide(e)
	makeShootable(e, buttonShot)
	e.Use = useButton
	if !e.Vulnerable {
		e.Touch = bumpButton
	}
}

func useButton(w *sim.World, e, _ *sim.Entity) { press(w, e, w.Activator) }

func bumpButton(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() {
		press(w, e, other.Ref)
	}
}

func buttonShot(w *sim.World, e, attacker *sim.Entity) {
	e.Health = e.FullHealth
	e.Vulnerable = false
	press(w, e, attacker.Ref)
}

// press is ignored on the way in and while in, but not on the way out.
func press(w *sim.World, e *sim.Entity, presser sim.Ref) {
	e.Activator = presser
	if !isOpening(e) {
		e.Phase = sim.Leaving
		output(w, e, "OnPressed", w.At(presser), nothing)
		travel(w, e, e.AwayAt, buttonPressed)
	}
}

func buttonPressed(w *sim.World, e *sim.Entity) {
	e.Phase = sim.Away
	w.Schedule(e, e.Wait, releaseButton)
	w.Activator = e.Activator
	fire(w, e)
}

func releaseButton(w *sim.World, e *sim.Entity) {
	heal(e)
	e.Phase = sim.Returning
	travel(w, e, e.HomeAt, reachHome)
}
