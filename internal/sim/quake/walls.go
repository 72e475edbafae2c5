package quake

import (
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

var walls = family{
	"func_wall":        spawnWall,
	"func_illusionary": (*sim.World).Remove,
	"func_episodegate": spawnEpisodeGate,
	"func_bossgate":    spawnBossGate,
}

// allRunes has the bit of each episode's rune, as in a gate's or a rune's spawnflags.
const allRunes = 15

func spawnWall(_ *sim.World, e *sim.Entity) {
	initPusher(e, nil)
	e.Use = swapTextures
	e.ScriptMovable = true
}

func swapTextures(w *sim.World, e, _ *sim.Entity) {
	e.AltTextures = !e.AltTextures
	w.Emit(e, record.EventSwap).On = new(e.AltTextures)
}

// An episode gate shuts the way to an episode whose rune the player has brought.
func spawnEpisodeGate(w *sim.World, e *sim.Entity) { spawnGate(w, e, e.HasSpawnFlag(w.Runes)) }

func spawnBossGate(w *sim.World, e *sim.Entity) { spawnGate(w, e, w.Runes != allRunes) }

func spawnGate(w *sim.World, e *sim.Entity, shut bool) {
	if shut {
		spawnWall(w, e)
	} else {
		w.Remove(e)
	}
}
