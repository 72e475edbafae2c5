package quake

import (
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// This file answers the solver's and the exporter's questions. See [sim.Inspector].

// PlayerInfo describes the player now.
func (g *Game) PlayerInfo() sim.PlayerInfo {
	c := &g.w.Client
	return sim.PlayerInfo{
		JumpSpeed:      jumpSpeed,
		JumpHeld:       c.JumpHeld,
		BreathTime:     breathTime,
		AirFinished:    c.AirFinished,
		AttackFinished: c.AttackFinished,
		Armor:          c.Armor,
		ArmorType:      c.ArmorType,
		Items:          g.w.Player().Items,
		HasMissiles:    c.Ammo[classes.Rockets] >= 1,
	}
}

// Mover describes how an entity moves.
func (g *Game) Mover(engineEntity *sim.Entity) sim.MoverInfo {
	e := g.w.Wrap(engineEntity)
	return sim.MoverInfo{
		Pos1:         e.Pos1,
		Pos2:         e.Pos2,
		FinalDest:    e.FinalDest,
		Moving:       e.Moving,
		Phase:        e.Phase,
		StaysAway:    e.Wait < 0,
		TriggerField: e.TriggerField,
	}
}

// Reactions describes what an entity reacts to.
func (g *Game) Reactions(engineEntity *sim.Entity) sim.Reactions {
	e := g.w.Wrap(engineEntity)
	return sim.Reactions{
		ToTouch:         e.Touch != nil,
		IsLeavingCloset: e.Awake && e.GoalEntity != sim.Worldspawn,
		ToUse:           e.Use != nil,
		Disabled:        e.Disabled,
		KeysNeeded:      e.Items,
		Facing:          e.MoveDir,
		DebounceUntil:   e.DebounceUntil,
		UsesLeft:        e.Count,
		Damage:          e.Damage,
	}
}

// Targets returns the names that an entity fires and removes.
func (g *Game) Targets(engineEntity *sim.Entity) (target, killTarget sim.Name) {
	e := g.w.Wrap(engineEntity)
	return e.Target, e.KillTarget
}

// Changes describes how an entity has come to differ from its keys in the map.
func (g *Game) Changes(engineEntity *sim.Entity) sim.Changes {
	e := g.w.Wrap(engineEntity)
	changes := sim.Changes{IsSwitchedLight: e.LightStyle != 0, LightOff: e.LightOff}
	if o := g.w.overrides.Peek(e); o != nil {
		changes.Keys = o.keys
		changes.Turned = o.turned
	}
	return changes
}

// Isolate cuts an entity off from some of its effects.
func (g *Game) Isolate(engineEntity *sim.Entity, how sim.Isolation) {
	const forEver = 1e9 // seconds
	e := g.w.Wrap(engineEntity)
	if how&sim.NoKillTarget != 0 {
		e.KillTarget = sim.Name{}
	}
	if how&sim.NoTarget != 0 {
		e.Target = sim.Name{}
	}
	if how&sim.NeverFire != 0 {
		e.Delay = forEver
	}
	if how&sim.Enable != 0 {
		e.Disabled = false
	}
	if how&sim.Repeat != 0 {
		e.SpawnFlags &^= pushOnce
	}
}

// DropScripts forgets all that the extensions have done, and makes the level vanilla.
func (g *Game) DropScripts() {
	w := &g.w
	w.extensions = cloneExtensions(w.freshExtensions)
	w.overrides = SideTable[overrides]{}
	w.keysEverSet = 0
	w.pendingRemovals = nil
	w.Vanilla = true
	w.updateHoldEvents()
}
