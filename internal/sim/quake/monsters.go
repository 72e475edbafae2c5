package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const (
	// actTime is the time between a monster's acts.
	actTime      = 0.1
	longestPause = 0.5 // before the first
	// How many degrees it turns in one.
	walkerTurn, floaterTurn = 20, 10
	// A zombie that takes flooringHit at once lies for flooredTime, not solid.
	flooringHit, flooredTime = 25, 5
	tarbabyBlast             = 120
)

// monsterLift is how far a walker is raised before it is dropped.
var monsterLift = geom.Vec{2: 1}

func spawnMonster(w *sim.World, e *sim.Entity) {
	giveBody(e, breeds[e.Class].health)
	if e.Class == "monster_zombie" && e.Has(classes.ZombieCrucified) {
		e.Motion = sim.Still
		return
	}
	w.Schedule(e, 0, startMonster)
}

// giveBody makes a monster solid. Its health key is ignored.
func giveBody(e *sim.Entity, health float64) {
	e.Box, _ = classes.Box(e.Class)
	e.Monster = true
	e.Solid = sim.Block
	e.Motion = sim.Stepper
	e.Health = health
}

// startMonster runs at the end of the first frame, in which even a flier has
// fallen a little. One that is stuck in a wall stays there.
func startMonster(w *sim.World, e *sim.Entity) {
	if habitat := breeds[e.Class].habitat; habitat == land {
		e.TurnSpeed = cmp.Or(e.TurnSpeed, walkerTurn)
		drop(w, e, monsterLift)
	} else {
		e.Motion, e.Swims, e.TurnSpeed = sim.Floater, habitat == water, cmp.Or(e.TurnSpeed, floaterTurn)
	}
	if !e.Swims {
		// A step on the spot shows it the triggers that it stands in.
		w.Step(e, geom.Vec{})
	}
	e.Vulnerable = !e.Gone
	e.Use = useMonster
	e.Pain = hurtMonster
	e.Die = killMonster
	startPatrol(w, e)
	pause := actTime
	if breeds[e.Class].habitat != air {
		pause += w.Between(0, longestPause)
	}
	w.Schedule(e, pause, act)
}

// act looks for the player and takes a step. A monster with neither to do has no more turns.
func act(w *sim.World, e *sim.Entity) {
	watching := !w.NoTarget && !e.Awake
	if watching {
		watch(w, e)
	}
	if e.Seeks != sim.Worldspawn || watching {
		w.Schedule(e, actTime, act)
	}
	if e.Seeks != sim.Worldspawn {
		patrol(w, e)
	}
}

func hurtMonster(w *sim.World, e, attacker *sim.Entity) {
	if attacker.Ref != sim.Worldspawn {
		wake(w, e, attacker)
	}
	if e.Class != "monster_zombie" {
		return
	}
	// Only one hit that takes all its health kills a zombie.
	full := breeds[e.Class].health
	if full-e.Health >= flooringHit && e.Solid == sim.Block {
		e.Solid = sim.NotSolid
		w.Schedule(e, flooredTime, getUp)
	}
	e.Health = full
}

// getUp makes a floored zombie solid again, once nothing stands on it.
func getUp(w *sim.World, e *sim.Entity) {
	e.Solid = sim.Block
	if !w.Step(e, geom.Vec{}) && !w.Fragment {
		e.Solid = sim.NotSolid
		w.Schedule(e, flooredTime, getUp)
	}
}

func killMonster(w *sim.World, e, killer *sim.Entity) {
	w.Kills++
	die(w, e, killer)
	switch kind := breeds[e.Class]; {
	case e.Health < kind.gibBelow:
		w.Emit(e, record.EventGib)
		settle(e)
	case kind.lingers == 0:
		settle(e)
	default:
		w.Schedule(e, kind.lingers, collapse)
	}
}

// die is what all monsters do at their death. Without a target or a call not even a killtarget is fired.
func die(w *sim.World, e, killer *sim.Entity) {
	e.Vulnerable = false
	e.Spent = true
	e.Use = nil
	e.Seeks = sim.Worldspawn
	e.NextThink = 0
	w.Stir(e)
	if e.Target.Set || e.Source.Value(classes.CallKey) != "" {
		w.Activator = killer.Ref
		fire(w, e)
	}
}

// collapse ends the time in which a corpse is solid.
func collapse(w *sim.World, e *sim.Entity) {
	settle(e)
	if loot := breeds[e.Class].loot; loot.count > 0 {
		dropBackpack(w, e, loot)
	}
	if e.Class == "monster_tarbaby" {
		w.BeginIfNeeded(e, record.EventBlast, nil)
		blast(w, e, e, tarbabyBlast, nil)
		w.End()
	}
}

// settle takes a corpse out of the physics, as nothing can tell where it lies.
func settle(e *sim.Entity) { e.Solid, e.Motion = sim.NotSolid, sim.Still }
