package mod

import (
	"mappipe/internal/base/geom"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file has the builtins that make, place, find and free entities.

// stepsToSpawn is about what an entity costs to make, in statements.
const stepsToSpawn = 100

func (g *Game) builtinSpawn(int) { g.returnWord(handleOf(g.spawn(g.self()))) }

// spawn makes a blank entity in another's name. It counts as a helper until it gets a model.
func (g *Game) spawn(maker *sim.Entity) *sim.Entity {
	by := g.actor(maker)
	e := g.w.SpawnBlank(g.w.PosOf(maker))
	e.Helper = true
	g.adopt(e)
	g.makers[e.Ref] = by
	g.m.Charge(stepsToSpawn)
	g.noteSpawn(e, by)
	g.log.noteTrace()
	return e
}

func (g *Game) builtinRemove(int) { g.free(g.entityParameter(0)) }

// freedWords lists the fields that are zeroed when an entity is freed. Games go on using the rest.
var freedWords = [...]int{
	progs.FieldModel, progs.FieldModelIndex, progs.FieldTakeDamage, progs.FieldFrame, progs.FieldSkin,
	progs.FieldColormap,
}

// free takes an entity out of the level.
func (g *Game) free(e *sim.Entity) {
	if e.Ref == sim.Worldspawn {
		g.m.Fail("removes the world")
		return
	}
	if !e.Gone {
		g.noteRemoval(e)
	}
	g.w.Remove(e)
	for _, field := range freedWords {
		g.setOwn(e, field, 0)
	}
	e.Solid = sim.SolidNot
	e.Origin = geom.Vec{}
	e.Angles = geom.Vec{}
	e.NextThink = -1
}

// builtinMakeStatic hands an entity's looks to the client, and frees it.
func (g *Game) builtinMakeStatic(int) {
	e := g.entityParameter(0)
	g.w.MakeStatic(e)
	if !g.log.isClosed {
		g.log.Statics++
	}
	g.log.noteTrace()
	g.free(e)
}

func (g *Game) builtinSetOrigin(int) {
	e, to := g.entityParameter(0), finiteVec(g.vectorParameter(1))
	g.noteTeleport(e, to)
	g.link(e, to)
}

// link places an entity, without touching triggers. The world is never linked.
func (g *Game) link(e *sim.Entity, origin geom.Vec) {
	const stepsToLink = 20
	g.m.Charge(stepsToLink)
	if e.Ref != sim.Worldspawn {
		g.w.Link(e, origin)
	}
}

func (g *Game) builtinSetSize(int) {
	box := geom.Box{Min: finiteVec(g.vectorParameter(1)), Max: finiteVec(g.vectorParameter(2))}
	if box.Min[0] > box.Max[0] || box.Min[1] > box.Max[1] || box.Min[2] > box.Max[2] {
		g.m.Fail("sets a size whose mins are above its maxs")
		return
	}
	g.setSize(g.entityParameter(0), box)
}

func (g *Game) setSize(e *sim.Entity, box geom.Box) {
	e.Box = box
	g.m.SetFieldVector(int(e.Ref), progs.FieldSize, vector(box.Size()))
	g.link(e, e.Origin)
}

func (g *Game) builtinFind(int) {
	after, field, text := g.entityParameter(0), g.parameter(1), g.textParameter(2)
	if field >= quakec.Word(g.EntityWords) {
		g.m.Fail("searches field %d, and an entity has %d words", field, g.EntityWords)
		return
	}
	g.returnWord(handleOf(g.find(after, int(field), text)))
}

// find returns the first entity after another whose field holds a text, or else the world.
func (g *Game) find(after *sim.Entity, field int, text string) *sim.Entity {
	for {
		after = g.w.At(sim.Ref(g.m.FindText(int(after.Ref), field, text)))
		if g.isLive(after) {
			return after
		}
	}
}

func (g *Game) builtinNextEntity(int) {
	next := g.entityParameter(0).Ref + 1
	for ; int(next) < g.m.Entities() && !g.isLive(g.w.At(next)); next++ {
		g.m.Charge(1)
	}
	g.returnWord(quakec.Word(int(next) % g.m.Entities()))
}

// builtinFindRadius chains the solid entities and triggers whose centres are near a place, the highest slot first.
func (g *Game) builtinFindRadius(int) {
	centre, radius := finiteVec(g.vectorParameter(0)), finite(g.parameter(1))
	var chain quakec.Word
	for e := range g.w.After(sim.Worldspawn) {
		if e.Solid != sim.SolidNot && e.Bounds().Centre().Sub(centre).Len() <= radius {
			g.setOwn(e, progs.FieldChain, chain)
			chain = handleOf(e)
		}
	}
	g.m.Charge(g.m.Entities())
	g.returnWord(chain)
}

// builtinCheckClient gives the living player. A map has no visibility data, so every place counts as in view.
// In a peaceful run none does for a monster.
func (g *Game) builtinCheckClient(int) {
	g.returnWord(0)
	if player := g.w.Player(); !player.Gone && player.Health > 0 && !g.overlooksPlayer(g.self()) {
		g.returnWord(handleOf(player))
	}
}

// builtinSetSpawnParms puts back the parms with which the player has entered.
func (g *Game) builtinSetSpawnParms(int) {
	if !g.entityParameter(0).IsPlayer() {
		g.m.Fail("asks for the spawn parms of an entity that is no player")
	}
	copy(g.m.Globals[progs.GlobalSpawnParms:], g.spawnParms[:])
}
