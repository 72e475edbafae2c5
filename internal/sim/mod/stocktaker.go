package mod

import (
	"math"
	"strings"

	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file tells what a level holds, by trying things out on the program. See [sim.Stocktaker].

// The bits of the field items that the status bar shows as guns and as keys.
const (
	gunBits = 1<<7 - 1
	keyBits = 1<<17 | 1<<18
)

const (
	// fieldMaxHealth is the offset of max_health, which follows team.
	fieldMaxHealth = progs.FieldTeam + 1
	// heaviestHit is more damage than any weapon does at once.
	heaviestHit = 1000
	// roomForHealth is a max_health that no item reaches.
	roomForHealth = 10_000
)

var _ sim.Stocktaker = (*Game)(nil)

// TotalSecrets returns the program's total_secrets.
func (g *Game) TotalSecrets() int { return max(int(finite(g.m.Globals[progs.GlobalTotalSecrets])), 0) }

// YieldsToWeapons holds unless an entity shrugs off the heaviest hit in a copy of the level.
func (g *Game) YieldsToWeapons(e *sim.Entity) bool {
	if e.Health <= heaviestHit || g.damageFunction == 0 {
		return true
	}
	trial := g.trial()
	victim := trial.w.At(e.Ref)
	trial.Damage(victim, heaviestHit)
	return victim.Health < e.Health
}

// ClearStage takes away every entity's use, and whatever a spawner might wait for: bodies, and the player as something
// to telefrag.
func (g *Game) ClearStage() {
	g.setTakeDamage(g.w.Player(), 0)
	for e := range g.w.After(sim.Player) {
		if g.own(e, progs.FieldUse) != 0 {
			g.setOwn(e, progs.FieldUse, 0)
		}
		if e.IsSolidBox() {
			g.w.SetKind(e, e.MoveType, sim.SolidNot)
		}
	}
}

// Restore gives an entity the use that it has in a world whose stage has not been cleared.
func (g *Game) Restore(e *sim.Entity, original *sim.World) {
	g.journal.isQuiet = true
	if game, isMod := original.Mod().(*Game); isMod {
		g.setOwn(e, progs.FieldUse, game.own(e, progs.FieldUse))
	}
}

// TryItem has an item touched by a player who has one point of health and nothing else.
func (g *Game) TryItem(e *sim.Entity) sim.Gain {
	g.journal.isQuiet = true
	player := g.w.Player()
	player.Health = 1
	g.setOwn(player, fieldMaxHealth, word(roomForHealth))
	g.setOwn(player, progs.FieldItems, 0)
	g.setOwn(player, progs.FieldArmorValue, 0)
	g.setOwn(player, progs.FieldArmorType, 0)
	g.setAmmo(0)
	g.Touch(e, player)
	items := g.own(player, progs.FieldItems).Int()
	return sim.Gain{
		Health:   max(player.Health-1, 0),
		Armor:    finite(g.own(player, progs.FieldArmorValue)),
		Ammo:     g.ammo(),
		IsWeapon: items&gunBits != 0,
		IsKey:    items&keyBits != 0,
	}
}

// ammo returns the player's ammunition. A mod may pack a kind of its own into a field, above the byte that id's engine
// sends to the status bar. That kind is left out.
func (g *Game) ammo() (amounts sim.AmmoAmounts) {
	const byteValues, mostShown = 256, 999
	for kind := range amounts {
		amount := finite(g.own(g.w.Player(), progs.FieldAmmo+kind))
		if lowByte := math.Mod(amount, byteValues); amount > mostShown || lowByte == 0 {
			amount = lowByte
		}
		amounts[kind] = amount
	}
	return amounts
}

// setAmmo gives the player the same amount of each ammunition.
func (g *Game) setAmmo(amount float64) {
	for _, field := range g.ammoFields {
		g.setOwn(g.w.Player(), field, word(amount))
	}
}

// findAmmoFields lists the offsets of the engine's four counts of ammunition. A mod may keep the true counts in further
// fields, of which the engine's are only copies, so it also lists every number that is named as those are.
func findAmmoFields(code *progs.Program) (fields []int) {
	for kind := range len(sim.AmmoAmounts{}) {
		fields = append(fields, progs.FieldAmmo+kind)
	}
	for _, def := range code.FieldDefs {
		if def.Type == progs.TypeFloat && def.Offset >= progs.EngineFields && strings.HasPrefix(def.Name, "ammo_") {
			fields = append(fields, def.Offset)
		}
	}
	return fields
}
