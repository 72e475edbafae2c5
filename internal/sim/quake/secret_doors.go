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
	makeMover(e, crush)
	e.Speed, e.Wait = secretSpeed, cmp.Or(e.Wait, 5)
	forward, aside, up := geom.Axes(e.Angles[1], e.Angles[0])
	switch {
	case e.Has(classes.SecretFirstDown):
		aside = up.Mul(-1)
	case e.Has(classes.SecretFirstLeft):
		aside = aside.Mul(-1)
	}
	e.HomeAt, e.Corner = e.Origin, e.Origin.Add(aside.Mul(cmp.Or(e.Width, extent(e, aside))))
	e.AwayAt = e.Corner.Add(forward.Mul(cmp.Or(e.Length, extent(e, forward))))
	e.Use = openSecret
	e.Pain = openSecret
	e.Touch = bumpSecret
	readySecret(e)
}

func openSecret(w *sim.World, e, _ *sim.Entity) {
	e.Health = secretHealth
	if e.Origin != e.HomeAt {
		return
	}
	e.Message = ""
	fire(w, e)
	e.Vulnerable = e.Vulnerable && e.Has(secretNoShoot)
	travel(w, e, e.Corner, pauseOnWayOut)
	signal(w, e, doomscript.Leaving)
}

func pauseOnWayOut(w *sim.World, e *sim.Entity) { w.Schedule(e, secretPause, slideOut) }
func slideOut(w *sim.World, e *sim.Entity)      { travel(w, e, e.AwayAt, secretOpened) }

func secretOpened(w *sim.World, e *sim.Entity) {
	if !e.Has(classes.SecretOpenOnce) {
		w.Schedule(e, e.Wait, slideBack)
	}
	signal(w, e, doomscript.Away)
}

func slideBack(w *sim.World, e *sim.Entity) {
	travel(w, e, e.Corner, pauseOnWayBack)
	signal(w, e, doomscript.Returning)
}

func pauseOnWayBack(w *sim.World, e *sim.Entity) { w.Schedule(e, secretPause, closeSecret) }
func closeSecret(w *sim.World, e *sim.Entity)    { travel(w, e, e.HomeAt, secretClosed) }

func secretClosed(w *sim.World, e *sim.Entity) {
	readySecret(e)
	signal(w, e, doomscript.AtHome)
}

func readySecret(e *sim.Entity) {
	if !e.Name.Set || e.Has(classes.SecretAlwaysShoot) {
		e.Health = secretHealth
		e.Vulnerable = true
	}
}

func bumpSecret(w *sim.World, e, other *sim.Entity) {
	if other.IsPlayer() && rested(w, e, bumpRest) {
		show(w, e, e.Message)
	}
}
