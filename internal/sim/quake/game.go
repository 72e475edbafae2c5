// Package quake is id's game in Go: how Quake's classes behave, one file to a family. It is the full game, with
// monsters that do not fight. Package builtin makes a [sim.Game] of it.
//
// A class is a spawn function that fills in an entity's defaults and a few callbacks. Three shared routines carry
// most of the work: [UseTargets], which applies the firing rule, calcMove, which takes a mover to a goal, and
// [Damage]. Where the original game does something odd, so does this package.
//
// All state is plain data in a [World]: callbacks are plain functions, never closures, so a copy runs on by itself.
// Source's connections and Doom 3's scripts hook in as an [Extension] each.
package quake

import (
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Game has the methods by which the engine calls the game. The classes themselves work on its [World].
type Game struct{ w World }

// New returns the game with some extensions, which are asked and told in the order given.
func New(extensions ...Extension) *Game {
	return &Game{World{extensions: extensions, freshExtensions: extensions}}
}

// Clone returns a copy of the game that belongs to an engine's world.
func (g *Game) Clone(engine *sim.World) *Game {
	c := &Game{g.w}
	c.w.rebind(engine)
	return c
}

// World returns the game's view of the level.
func (g *Game) World() *World { return &g.w }

// BeginCommand returns the game's view of the level, with the player as the activator of what follows.
func (g *Game) BeginCommand() *World {
	g.w.Activator = sim.Player
	return &g.w
}

// StartFrame does nothing, as no class needs it.
func (*Game) StartFrame() {}

// Think runs an entity's pending action.
func (g *Game) Think(engineEntity *sim.Entity) {
	if e := g.w.Wrap(engineEntity); e.Think != nil {
		e.Think(&g.w, e)
	}
}

// Touch lets an entity react to another.
func (g *Game) Touch(e, other *sim.Entity) { touch(&g.w, g.w.Wrap(e), g.w.Wrap(other)) }

// TouchByPlayer makes an entity react as if the player had touched it, or its trigger field if it has one.
func (g *Game) TouchByPlayer(engineEntity *sim.Entity) {
	w := g.BeginCommand()
	e := w.Wrap(engineEntity)
	if e.TriggerField != sim.Worldspawn {
		e = w.At(e.TriggerField)
	}
	touch(w, e, w.Player())
}

// touch signals a touch by the player to the extensions, and runs an entity's Touch callback.
func touch(w *World, e, other *Entity) {
	// To touch a trigger field is to touch its mover, but to touch a spike is not to touch its shooter.
	touched := e
	if e.Helper {
		touched = w.At(e.Owner)
	}
	isDirect := !e.Helper || touched.TriggerField == e.Ref
	if isDirect && other.IsPlayer() && e.isTouchable() {
		w.Notify(touched, SignalTouched)
	}
	switch {
	case e.Touch == nil || !e.isTouchable():
	case isDirect:
		w.BeginLazyCause(e, record.EventTouch, other)
		e.Touch(w, e, other)
		w.EndCause()
	default:
		e.Touch(w, e, other)
	}
}

// Blocked lets a pusher react to a body in its way.
func (g *Game) Blocked(enginePusher, engineBody *sim.Entity) {
	w := &g.w
	pusher := w.Wrap(enginePusher)
	body := w.Wrap(engineBody)
	if pusher.Blocked != nil && !pusher.Gone {
		w.BeginLazyCause(pusher, record.EventBlock, body)
		pusher.Blocked(w, pusher, body)
		w.EndCause()
	}
	w.Notify(pusher, SignalBlocked)
}

// RunQueued lets the extensions run, and then removes the entities that they have passed to [World.RemoveLater].
func (g *Game) RunQueued(tickEnded bool) {
	w := &g.w
	if w.Vanilla {
		return
	}
	for _, extension := range w.extensions {
		extension.RunQueued(w, tickEnded)
	}
	for len(w.pendingRemovals) > 0 {
		e := w.Resolve(w.pendingRemovals[0])
		w.pendingRemovals = w.pendingRemovals[1:]
		if e != nil {
			RemoveWithEvent(w, e)
		}
	}
}
