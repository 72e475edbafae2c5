package quake

import (
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// This file tells what a level holds. See [sim.Stocktaker].

// TotalSecrets returns how many secrets have spawned.
func (g *Game) TotalSecrets() int { return g.w.TotalSecrets }

// YieldsToWeapons holds for all but Shub-Niggurath.
func (g *Game) YieldsToWeapons(e *sim.Entity) bool {
	def := g.w.Wrap(e).Def
	return def == nil || def.Role != classes.OldOne
}

// ClearStage drops the scripts and connections, and takes away every entity's use.
func (g *Game) ClearStage() {
	g.DropScripts()
	for e := range g.w.After(sim.Player) {
		e.Use = nil
	}
}

// Restore gives an entity the use that it has in a world whose stage has not been cleared.
func (g *Game) Restore(e *sim.Entity, original *sim.World) {
	if game, isQuake := original.Stocktaker().(interface{ World() *World }); isQuake {
		g.w.Wrap(e).Use = game.World().At(e.Ref).Use
	}
}

// TryItem hands an item to a player who has one point of health and nothing else.
func (g *Game) TryItem(engineEntity *sim.Entity) sim.Gain {
	w := &g.w
	item := w.Wrap(engineEntity)
	if item.Def == nil || item.Def.Role != classes.Item {
		return sim.Gain{}
	}
	player := w.Player()
	player.Health = 1
	player.Items = 0
	w.Client.Armor = 0
	w.Client.Ammo = sim.AmmoAmounts{}
	takeItem(w, item)
	return sim.Gain{
		Health:   player.Health - 1,
		Armor:    w.Client.Armor,
		Ammo:     w.Client.Ammo,
		IsWeapon: item.Def.Item.Kind == classes.GivesWeapon,
		IsKey:    item.Def.Item.Kind == classes.GivesKey,
	}
}
