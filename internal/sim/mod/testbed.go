package mod

import (
	"math"

	"mappipe/internal/base/mix"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file lets entities be compared and copied between clones. See [sim.Testbed].

var _ sim.Testbed = (*Game)(nil)

// stateFields lists those of the engine's fields that the machine keeps, and that decide what an entity does.
var stateFields = [...]int{
	progs.FieldTouch, progs.FieldUse, progs.FieldThink, progs.FieldItems, progs.FieldTakeDamage, progs.FieldSpawnFlags,
	progs.FieldTarget, progs.FieldTargetName,
}

// Fingerprint hashes the program's own fields of an entity, its callbacks and links, its health and its solid.
func (g *Game) Fingerprint(e *sim.Entity) uint64 {
	sum := g.m.Fingerprint(int(e.Ref), progs.EngineFields)
	for _, field := range stateFields {
		sum = mix.Add(sum, uint64(g.own(e, field)))
	}
	return mix.Add(mix.Add(sum, math.Float64bits(e.Health)), uint64(e.Solid))
}

// Belongings hashes the player's items, and all the fields that the program has added: any of them may hold a key.
func (g *Game) Belongings() uint64 {
	sum := g.m.Fingerprint(int(sim.Player), progs.EngineFields)
	return mix.Add(sum, uint64(g.own(g.w.Player(), progs.FieldItems)))
}

// AddBelongings adds the bits of the other player's whole numbers, and takes over any other word that is set.
func (g *Game) AddBelongings(from *sim.World) {
	other, _ := from.Mod().(*Game)
	player := g.w.Player()
	add := func(field int) {
		theirs := other.own(player, field)
		if bits := theirs.Int(); bits > 0 && word(float64(bits)) == theirs {
			theirs = word(float64(bits | max(g.own(player, field).Int(), 0)))
		}
		if theirs != 0 {
			g.setOwn(player, field, theirs)
		}
	}
	add(progs.FieldItems)
	for field := progs.EngineFields; field < g.EntityWords; field++ {
		add(field)
	}
}

// CopyState copies the fields that the fingerprint is made of.
func (g *Game) CopyState(e *sim.Entity, from *sim.World) {
	other, _ := from.Mod().(*Game)
	copyField := func(field int) { g.m.SetField(int(e.Ref), field, other.m.Field(int(e.Ref), field)) }
	for field := progs.EngineFields; field < g.EntityWords; field++ {
		copyField(field)
	}
	for _, field := range stateFields {
		copyField(field)
	}
	copyField(progs.FieldSolid)
	g.link(e, e.Origin)
}
