package mod

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file has the entry points by which the engine runs the program in each frame.

// call runs a function, with self, other and time set.
func (g *Game) call(function quakec.Word, self, other *sim.Entity, time float64) {
	if g.w.Err() != nil {
		return
	}
	globals := g.m.Globals
	globals[progs.GlobalSelf] = handleOf(self)
	globals[progs.GlobalOther] = handleOf(other)
	globals[progs.GlobalTime] = word(time)
	if g.m.IsRunning() {
		g.m.Call(function)
		return
	}
	retouch := word(float64(g.w.RetouchFrames))
	globals[progs.GlobalForceRetouch] = retouch
	notes := g.journal.beginRun()
	fault := g.m.Call(function)
	g.journal.endRun(notes)
	g.streams = [streamCount]stream{}
	if globals[progs.GlobalForceRetouch] != retouch {
		g.w.RetouchFrames = max(int(finite(globals[progs.GlobalForceRetouch])), 0)
	}
	if fault != nil {
		g.report(fault, self)
	}
}

// callGlobal runs one of the functions that the engine knows by their place, with the world as other.
func (g *Game) callGlobal(global int, self *sim.Entity) {
	g.call(g.m.Globals[global], self, g.w.At(sim.Worldspawn), g.w.Clock())
}

// report stops the level for a fault, or only warns of it if the user has asked to keep going. The fault is told of
// the entity that was self then, or of the entity whose turn it was if that says more.
func (g *Game) report(fault *quakec.Fault, first *sim.Entity) {
	e := g.entityOrWorld(fault.Self)
	if e.Ref == sim.Worldspawn || e.IsPlayer() && first.Ref != sim.Worldspawn {
		e = first
	}
	g.logRefusal(e, strings.Join(append([]string{fault.What}, fault.Stack[:min(len(fault.Stack), 1)]...), ", "), true)
	err := g.w.ErrorAt(e, "%s: the game %s", g.describe(e), fault.What)
	when := fmt.Sprintf("at t=%v", sim.Seconds(g.w.CurrentTick()))
	if g.w.IsLoading() {
		when = "while the level loads"
	}
	err.Notes = slices.Concat(fault.Stack, []string{"of " + g.File + ", " + when})
	if g.w.KeepGoing && !fault.IsLimit {
		g.w.AddWarning(err)
		return
	}
	g.settle()
	g.w.Stop(err)
}

// describe names an entity in a message. For one that the game has spawned, it names the maker too.
func (g *Game) describe(e *sim.Entity) string {
	if e.SpawnedAt == nil {
		return e.String()
	}
	maker := &sim.Entity{Source: g.makers[e.Ref]}
	return fmt.Sprintf("%s, which %s has spawned", strings.TrimSpace(e.String()), maker)
}

// Backtrace is empty, since an error of the program's has its own stack.
func (*Game) Backtrace() string { return "" }

// StartFrame hands the player's input to the program, and lets it begin the frame.
func (g *Game) StartFrame() {
	w := g.w
	g.m.LocksWorld = true
	// The program sees no time pass in the long frames with which a level starts.
	if w.FrameLength == sim.TickLength {
		g.m.Globals[progs.GlobalFrameTime] = word(w.FrameLength)
	}
	if !w.IsLoading() {
		g.takeInput()
	}
	g.callGlobal(progs.GlobalStartFrame, w.At(sim.Worldspawn))
}

func (g *Game) takeInput() {
	c := &g.w.Client
	player := g.w.Player()
	g.hasAttacked = g.hasAttacked || c.Cmd.Attack
	g.setViewAngle(*g.w.View())
	g.setOwn(player, progs.FieldAttackButton, quakec.Truth(c.Cmd.Attack))
	g.setOwn(player, progs.FieldJumpButton, quakec.Truth(c.Cmd.Jump))
	if impulse := g.takeImpulse(); impulse != 0 {
		g.setOwn(player, progs.FieldImpulse, impulse)
	}
}

// takeImpulse returns the impulse that the player has sent since the last call, or 0.
func (g *Game) takeImpulse() quakec.Word {
	impulse := g.w.Client.Impulse
	g.w.Client.Impulse = 0
	g.hasSentImpulse = g.hasSentImpulse || impulse != 0
	return word(float64(impulse))
}

func (g *Game) setViewAngle(angles geom.Vec) {
	g.m.SetFieldVector(int(sim.Player), progs.FieldViewAngle, vector(angles))
}

// PlayerPreThink runs the program's function of that name.
func (g *Game) PlayerPreThink(player *sim.Entity) { g.callGlobal(progs.GlobalPlayerPreThink, player) }

// PlayerPostThink runs the program's function of that name.
func (g *Game) PlayerPostThink(player *sim.Entity) { g.callGlobal(progs.GlobalPlayerPostThink, player) }

// Think runs an entity's think. The think of a timer ends a delay of the timer's maker.
func (g *Game) Think(e *sim.Entity) {
	think := g.own(e, progs.FieldThink)
	kind := record.EventThink
	if e.Helper {
		kind = record.EventDelay
	}
	if e.IsPlayer() && g.heldAim.holdsAt(g.w) {
		g.setViewAngle(g.heldAim.angles)
		defer g.setViewAngle(*g.w.View())
	}
	causes := g.beginCause(cause{kind: kind, who: g.actor(e), function: think})
	if g.overlooksPlayer(e) && !g.w.IsLoading() {
		g.thinkInPeace(e, think)
	} else {
		g.call(think, e, g.w.At(sim.Worldspawn), g.w.Now)
	}
	g.endCauses(causes)
}

// Touch runs an entity's touch, if it has one. It puts self and other back, since a builtin may have led to it.
func (g *Game) Touch(e, other *sim.Entity) {
	touch := g.own(e, progs.FieldTouch)
	if touch == 0 {
		return
	}
	globals := g.m.Globals
	oldSelf, oldOther := globals[progs.GlobalSelf], globals[progs.GlobalOther]
	causes := g.beginCause(cause{kind: record.EventTouch, who: g.actor(e), by: g.actor(other)})
	pickup := g.beginPickup(e, other)
	arrival := g.beginArrival(e, other)
	g.call(touch, e, other, g.w.Clock())
	if other.GoalEntity != e.Ref {
		g.journal.prove(arrival)
	}
	g.endPickup(pickup)
	g.endCauses(causes)
	globals[progs.GlobalSelf] = oldSelf
	globals[progs.GlobalOther] = oldOther
}

// Blocked runs a pusher's blocked, if it has one. It leaves time as the last call had it.
func (g *Game) Blocked(pusher, body *sim.Entity) {
	if blocked := g.own(pusher, progs.FieldBlocked); blocked != 0 {
		causes := g.beginCause(cause{kind: record.EventBlock, who: g.actor(pusher), by: g.actor(body)})
		g.call(blocked, pusher, body, float64(g.m.Globals[progs.GlobalTime].Float()))
		g.endCauses(causes)
	}
}

// RunQueued ends a tick or a command: it turns the view if the program has asked for that, and emits the events.
func (g *Game) RunQueued(tickEnded bool) {
	if tickEnded {
		return
	}
	if g.isInTick() && g.heldAim.isWaiting && g.heldAim.holdsAt(g.w) {
		g.tryShot()
	}
	if player := g.w.Player(); g.own(player, progs.FieldFixAngle).Float() != 0 {
		*g.w.View() = geom.Vec{player.Angles[0], player.Angles[1], 0}
		g.setOwn(player, progs.FieldFixAngle, 0)
	}
	if g.w.Peaceful {
		g.refillAmmo()
	}
	g.settle()
	g.m.RenewSteps()
}

// isInTick reports whether a tick is under way, and not a command.
func (g *Game) isInTick() bool { return g.w.CurrentTick() > g.w.Ticks() }
