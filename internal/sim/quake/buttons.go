package quake

import (
	"cmp"

	"mappipe/internal/level/profile"
	"mappipe/internal/sim"
)

var buttons = family{"func_button": spawnButton}

func spawnButton(_ *World, e *Entity) {
	e.Speed = cmp.Or(e.Speed, 40)
	e.Wait = cmp.Or(e.Wait, 1)
	e.Lip = cmp.Or(e.Lip, profile.ButtonLip)
	InitPusher(e, nil)
	setEnds(e)
	initShootable(e, buttonShot)
	e.Use = useButton
	if !e.TakeDamage {
		e.Touch = touchButton
	}
}

func useButton(w *World, e, _ *Entity) { PressButton(w, e, w.Activator) }

func touchButton(w *World, e, other *Entity) {
	if other.IsPlayer() {
		PressButton(w, e, other.Ref)
	}
}

func buttonShot(w *World, e, attacker *Entity) {
	e.Health = e.MaxHealth
	e.TakeDamage = false
	PressButton(w, e, attacker.Ref)
}

// PressButton presses a button in. It is ignored on the way in and while in, but not on the way out.
func PressButton(w *World, e *Entity, presser sim.Ref) {
	e.Activator = presser
	if !IsOpening(e) {
		e.Phase = sim.Leaving
		w.Notify(e, SignalPressed)
		calcMove(w, e, e.Pos2, buttonPressed)
	}
}

// buttonPressed runs when a button is all the way in, and fires its targets.
func buttonPressed(w *World, e *Entity) {
	e.Phase = sim.Away
	w.SetThink(e, e.Wait, releaseButton)
	w.Activator = e.Activator
	UseTargets(w, e)
}

func releaseButton(w *World, e *Entity) {
	resetHealth(e)
	e.Phase = sim.Returning
	calcMove(w, e, e.Pos1, arriveHome)
}
