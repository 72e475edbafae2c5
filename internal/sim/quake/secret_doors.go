package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
)

var secretDoors = family{"func_door_secret": spawnSecretDoor}

const secretNoShoot = 8 // spawnflag; in truth it only stops the door from becoming immune

const (
	secretSpeed  = 50
	secretPause  = 1 // at the corner of its two moves
	secretHealth = 10000
)

// A secret door moves aside to a corner, and from there along its angle.
func spawnSecretDoor(_ *sim.World, e *sim.Entity) {
	initPusher(e, crush)
	e.Speed, e.Wait = secretSpeed, cmp.Or(e.Wait, 5)
	forward, aside, up := geom.Axes(e.Angles[1], e.Angles[0])
	switch {
	case e.HasSpawnFlag(classes.SecretFirstDown):
		aside = up.Mul(-1)
	case e.HasSpawnFlag(classes.SecretFirstLeft):
		aside = aside.Mul(-1)
	}
	e.Pos1, e.PosBetween = e.Origin, e.Origin.Add(aside.Mul(cmp.Or(e.Width, sizeAlong(e, aside))))
	e.Pos2 = e.PosBetween.Add(forward.Mul(cmp.Or(e.Length, sizeAlong(e, forward))))
	e.Use = openSecret
	e.Pain = openSecret
	e.Touch = touchSecretDoor
	makeSecretShootable(e)
}

func openSecret(w *sim.World, e, _ *sim.Entity) {
	e.Health = secretHealth
	if e.Origin != e.Pos1 {
		return
	}
	e.Message = ""
	useTargets(w, e)
	e.TakeDamage = e.TakeDamage && e.HasSpawnFlag(secretNoShoot)
	calcMove(w, e, e.PosBetween, pauseOnWayOut)
	signal(w, e, doomscript.SignalMover1To2)
}

func pauseOnWayOut(w *sim.World, e *sim.Entity) { w.SetThink(e, secretPause, slideOut) }
func slideOut(w *sim.World, e *sim.Entity)      { calcMove(w, e, e.Pos2, secretOpened) }

func secretOpened(w *sim.World, e *sim.Entity) {
	if !e.HasSpawnFlag(classes.SecretOpenOnce) {
		w.SetThink(e, e.Wait, slideBack)
	}
	signal(w, e, doomscript.SignalMoverPos2)
}

func slideBack(w *sim.World, e *sim.Entity) {
	calcMove(w, e, e.PosBetween, pauseOnWayBack)
	signal(w, e, doomscript.SignalMover2To1)
}

func pauseOnWayBack(w *sim.World, e *sim.Entity) { w.SetThink(e, secretPause, closeSecret) }
func closeSecret(w *sim.World, e *sim.Entity)    { calcMove(w, e, e.Pos1, secretClosed) }

func secretClosed(w *sim.World, e *sim.Entity) {
	makeSecretShootable(e)
	signal(w, e, doomscript.SignalMoverPos1)
}

func makeSecretShootable(e *sim.Entity) {
	if !e.TargetName.Set || e.HasSpawnFlag(classes.SecretAlwaysShoot) {
		e.Health = secretHealth
		e.TakeDamage = true
	}
}

func touchSecretDoor(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() && debounce(w, e, touchMessageInterval) {
		centerPrint(w, e, e.Message)
	}
}
