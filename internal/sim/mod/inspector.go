package mod

import (
	"mappipe/internal/level"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file answers a [sim.Inspector]'s questions from the fields that every game has. The rest is in the program,
// which can only be tried.

// PlayerInfo describes what the player holds.
func (g *Game) PlayerInfo() sim.PlayerInfo {
	player := g.w.Player()
	return sim.PlayerInfo{
		Armor:     finite(g.own(player, progs.FieldArmorValue)),
		ArmorType: finite(g.own(player, progs.FieldArmorType)),
		Items:     uint32(g.own(player, progs.FieldItems).Int()),
		Weapon:    finite(g.weapon()),
	}
}

// Reactions tells whether an entity has a touch and a use, and where one with no touch is aimed.
func (g *Game) Reactions(e *sim.Entity) sim.Reactions {
	reactions := sim.Reactions{
		ToTouch:         g.own(e, progs.FieldTouch) != 0,
		ToUse:           g.own(e, progs.FieldUse) != 0,
		IsLeavingCloset: g.closetTeleporter(e) != nil,
	}
	for k := 0; k < len(reactions.Facing) && !reactions.ToTouch; k++ {
		reactions.Facing[k] = finite(g.own(e, progs.FieldMoveDir+k))
	}
	return reactions
}

// Targets returns an entity's target. What else it fires or removes is up to the program.
func (g *Game) Targets(e *sim.Entity) (target, killTarget sim.Name) {
	return sim.Name{Text: g.ownText(e, progs.FieldTarget), Set: g.own(e, progs.FieldTarget) != 0}, sim.Name{}
}

// Mover tells whether an entity is a pusher under way, and to where.
func (*Game) Mover(e *sim.Entity) sim.MoverInfo {
	if !isMoving(e.MoveType, e.Velocity) {
		return sim.MoverInfo{}
	}
	return sim.MoverInfo{Moving: true, FinalDest: *destinationOf(e)}
}

// LiquidDamage cannot tell.
func (*Game) LiquidDamage(level.Contents, int) (damage, protectedFor float64) { return 0, 0 }

// Isolate cannot cut an entity off from what the program makes it do.
func (*Game) Isolate(*sim.Entity, sim.Isolation) {}

// DropScripts has nothing to drop.
func (*Game) DropScripts() {}
