package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
)

var secretDoors = family{"func_door_secret": spawnSecretDoor}

const secretNoShoot = 8 // spawnflag; in truth it only stops the door from becoming immune

const (
	secretSpeed  = 50
	secretPause  = 1 // at the corner of its two moves
	secretHealth = 10000
)

// spawnSecretDoor readies a secret door, which moves aside to PosBetween, and from there along its angle.
func spawnSecretDoor(_ *World, e *Entity) {
	InitPusher(e, Crush)
	e.Speed = secretSpeed
	e.Wait = cmp.Or(e.Wait, 5)
	forward, side, up := geom.Axes(e.Angles[1], e.Angles[0])
	switch {
	case e.HasSpawnFlag(classes.SecretFirstDown):
		side = up.Mul(-1)
	case e.HasSpawnFlag(classes.SecretFirstLeft):
		side = side.Mul(-1)
	}
	e.Pos1 = e.Origin
	e.PosBetween = e.Origin.Add(side.Mul(cmp.Or(e.Width, sizeAlong(e, side))))
	e.Pos2 = e.PosBetween.Add(forward.Mul(cmp.Or(e.Length, sizeAlong(e, forward))))
	e.Use = openSecret
	e.Pain = openSecret
	e.Touch = touchSecretDoor
	makeSecretShootable(e)
}

// openSecret starts a secret door's first move, if the door is closed. A use and any damage both call it.
func openSecret(w *World, e, _ *Entity) {
	e.Health = secretHealth
	if e.Origin != e.Pos1 {
		return
	}
	e.Message = ""
	UseTargets(w, e)
	e.TakeDamage = e.TakeDamage && e.HasSpawnFlag(secretNoShoot)
	calcMove(w, e, e.PosBetween, pauseSecretOpening)
	w.Notify(e, SignalLeaving)
}

func pauseSecretOpening(w *World, e *Entity) { w.SetThink(e, secretPause, slideSecretOut) }
func slideSecretOut(w *World, e *Entity)     { calcMove(w, e, e.Pos2, secretOpened) }

func secretOpened(w *World, e *Entity) {
	if !e.HasSpawnFlag(classes.SecretOpenOnce) {
		w.SetThink(e, e.Wait, slideSecretBack)
	}
	w.Notify(e, SignalArrivedAway)
}

func slideSecretBack(w *World, e *Entity) {
	calcMove(w, e, e.PosBetween, pauseSecretClosing)
	w.Notify(e, SignalReturning)
}

func pauseSecretClosing(w *World, e *Entity) { w.SetThink(e, secretPause, closeSecret) }
func closeSecret(w *World, e *Entity)        { calcMove(w, e, e.Pos1, secretClosed) }

func secretClosed(w *World, e *Entity) {
	makeSecretShootable(e)
	w.Notify(e, SignalArrivedHome)
}

// makeSecretShootable lets damage open a secret door that has no name, or has the spawnflag for that.
func makeSecretShootable(e *Entity) {
	if !e.TargetName.Set || e.HasSpawnFlag(classes.SecretAlwaysShoot) {
		e.Health = secretHealth
		e.TakeDamage = true
	}
}

func touchSecretDoor(w *World, e, other *Entity) {
	if other.IsPlayer() && Debounce(w, e, touchMessageInterval) {
		CenterPrint(w, e, e.Message)
	}
}
