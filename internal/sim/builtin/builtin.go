// Package builtin puts the built-in game together.
package builtin

import (
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// New returns the built-in game for a level with a script, which may be nil.
func New(script *code.Program) sim.Game { return quake.Quake{Script: script} }

// ExportMap returns the level as it stands.
func ExportMap(w *sim.World) *level.Map { return quake.ExportMap(w) }
