package quake

import (
	"mappipe/internal/format/record"
)

var walls = family{
	"func_wall":        spawnWall,
	"func_episodegate": spawnEpisodeGate,
	"func_bossgate":    spawnBossGate,
}

// allRunes has the bit of each episode's rune, as in a gate's or a rune's spawnflags.
const allRunes = 15

func spawnWall(_ *World, e *Entity) {
	InitPusher(e, nil)
	e.Use = swapTextures
	e.ScriptMovable = true
}

func swapTextures(w *World, e, _ *Entity) {
	e.AltTextures = !e.AltTextures
	w.Emit(e, record.EventSwap).On = new(e.AltTextures)
}

// spawnEpisodeGate readies a gate that shuts the way to an episode whose rune the player has brought.
func spawnEpisodeGate(w *World, e *Entity) { spawnGate(w, e, e.HasSpawnFlag(w.Runes)) }

func spawnBossGate(w *World, e *Entity) { spawnGate(w, e, w.Runes != allRunes) }

func spawnGate(w *World, e *Entity, closed bool) {
	if closed {
		spawnWall(w, e)
	} else {
		w.Remove(e)
	}
}
