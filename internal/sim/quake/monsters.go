package quake

import (
	"cmp"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

const (
	// monsterThinkInterval is the time between a monster's thinks.
	monsterThinkInterval = 0.1
	maxStartDelay        = 0.5 // before its first think
	// These yaw speeds are how many degrees a monster turns in one think.
	walkerYawSpeed, flierYawSpeed = 20, 10
	// A zombie that takes zombieKnockdownDamage at once lies for zombieDownTime, and is not solid meanwhile.
	zombieKnockdownDamage, zombieDownTime = 25, 5
	// So does one that takes zombieFlinchDamage again and again for zombieFlinchTime, with no pause of zombieMemory.
	zombieFlinchDamage, zombieFlinchTime, zombieMemory = 9, 2, 3
)

// monsterLift is how far a walker is raised before it is dropped.
var monsterLift = geom.Vec{2: 1}

func spawnMonster(w *World, e *Entity) {
	initMonsterBody(e)
	if e.Def.Monster.IsZombie && e.HasSpawnFlag(classes.ZombieCrucified) {
		e.MoveType = sim.MoveNone
		return
	}
	w.SetThink(e, 0, startMonster)
}

// initMonsterBody makes a monster solid. Its health key is ignored.
func initMonsterBody(e *Entity) {
	e.Box = e.Def.Box
	e.Flags |= sim.FlagMonster
	e.Solid = sim.SolidBBox
	e.MoveType = sim.MoveStep
	e.Health = e.Def.Health
}

// startMonster runs at the end of the first frame, in which even a flier has fallen a little. A monster that is stuck
// in a wall stays there.
func startMonster(w *World, e *Entity) {
	switch e.Def.Monster.Habitat {
	case classes.Land:
		e.YawSpeed = cmp.Or(e.YawSpeed, walkerYawSpeed)
		dropToFloor(w, e, monsterLift)
	case classes.Air:
		e.Flags |= sim.FlagFly
		e.YawSpeed = cmp.Or(e.YawSpeed, flierYawSpeed)
	case classes.Water:
		e.Flags |= sim.FlagSwim
		e.YawSpeed = cmp.Or(e.YawSpeed, flierYawSpeed)
	}
	if e.Flags&sim.FlagSwim == 0 {
		// A step on the spot makes the monster touch the triggers that it stands in.
		w.WalkMove(e, geom.Vec{})
	}
	e.TakeDamage = !e.Gone
	e.Use = useMonster
	e.Pain = monsterPain
	e.Die = killMonster
	startPatrol(w, e)
	pause := monsterThinkInterval
	if e.Def.Monster.Habitat != classes.Air {
		pause += w.RandomBetween(0, maxStartDelay)
	}
	w.SetThink(e, pause, monsterThink)
}

// monsterThink looks for the player and takes a step. A monster with neither to do stops thinking.
func monsterThink(w *World, e *Entity) {
	watching := !w.NoTarget && !e.Awake
	if watching {
		findTarget(w, e)
	}
	if e.GoalEntity != sim.Worldspawn || watching {
		w.SetThink(e, monsterThinkInterval, monsterThink)
	}
	if e.GoalEntity != sim.Worldspawn {
		patrol(w, e)
	}
}

// monsterPain wakes a monster that has been hurt. It also heals a zombie, and may knock it down.
func monsterPain(w *World, e, attacker *Entity) {
	if attacker.Ref != sim.Worldspawn {
		wakeMonster(w, e, attacker)
	}
	if !e.Def.Monster.IsZombie {
		return
	}
	// Only one hit that takes all its health kills a zombie.
	full := e.Def.Health
	isFloored := full-e.Health >= zombieKnockdownDamage || full-e.Health >= zombieFlinchDamage && isWornDown(w, e)
	if isFloored && e.Solid == sim.SolidBBox {
		e.Solid = sim.SolidNot
		w.SetThink(e, zombieDownTime, zombieGetUp)
	}
	e.Health = full
}

// isWornDown notes a light hit on a zombie, and reports whether such hits have kept coming until its flinch is over.
func isWornDown(w *World, e *Entity) bool {
	if w.Now > e.DebounceUntil {
		e.FlinchUntil = w.Now + zombieFlinchTime
	}
	e.DebounceUntil = w.Now + zombieMemory
	return w.Now >= e.FlinchUntil
}

// zombieGetUp makes a knocked-down zombie solid again, once nothing stands on it.
func zombieGetUp(w *World, e *Entity) {
	e.Solid = sim.SolidBBox
	if !w.WalkMove(e, geom.Vec{}) && !w.Fragment {
		e.Solid = sim.SolidNot
		w.SetThink(e, zombieDownTime, zombieGetUp)
	}
}

func killMonster(w *World, e, killer *Entity) {
	w.Kills++
	monsterDeathUse(w, e, killer)
	switch def := &e.Def.Monster; {
	case e.Health < def.GibBelow:
		w.Emit(e, record.EventGib)
		makeCorpseNonSolid(e)
	case def.CorpseSolidTime == 0:
		makeCorpseNonSolid(e)
	default:
		w.SetThink(e, def.CorpseSolidTime, endDeathAnimation)
	}
}

// monsterDeathUse is what all monsters do at their death. Without a target or a call not even a killtarget is fired.
func monsterDeathUse(w *World, e, killer *Entity) {
	e.TakeDamage = false
	e.Spent = true
	e.Use = nil
	e.GoalEntity = sim.Worldspawn
	e.NextThink = 0
	w.MarkDirty(e)
	if e.Target.Set || e.Source.Value(classes.CallKey) != "" {
		w.Activator = killer.Ref
		UseTargets(w, e)
	}
}

// endDeathAnimation ends the time in which a corpse is solid.
func endDeathAnimation(w *World, e *Entity) {
	makeCorpseNonSolid(e)
	if e.Def.Monster.Backpack.Count > 0 {
		dropBackpack(w, e)
	}
	if blast := e.Def.Monster.DeathBlast; blast > 0 {
		w.BeginLazyCause(e, record.EventBlast, nil)
		radiusDamage(w, e, e, blast, nil)
		w.EndCause()
	}
}

// makeCorpseNonSolid takes a corpse out of the physics, as nothing can tell where it lies.
func makeCorpseNonSolid(e *Entity) {
	e.Solid = sim.SolidNot
	e.MoveType = sim.MoveNone
}
