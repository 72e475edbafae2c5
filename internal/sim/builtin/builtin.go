// Package builtin puts the built-in game together: Quake's classes, with Source's entity I/O and Doom 3's scripts
// on the same clock and entities.
package builtin

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/doom3"
	"mappipe/internal/sim/quake"
	"mappipe/internal/sim/source"
)

// New returns the built-in game for a level with a script, which may be nil.
func New(script *code.Program) sim.Game { return game{quake.New(source.New(), doom3.New(script))} }

type game struct{ *quake.Game }

var (
	_ sim.IO         = game{}
	_ sim.Script     = game{}
	_ sim.Stocktaker = game{}
)

func (g game) Clone(w *sim.World) sim.Game { return game{g.Game.Clone(w)} }

func (g game) FindTargets(target string) []sim.Ref { return source.FindTargets(g.World(), target) }

func (g game) Input(refs []sim.Ref, name, value string) {
	source.Input(g.BeginCommand(), refs, name, value)
}

func (g game) Output(refs []sim.Ref, name, value string) {
	source.Output(g.BeginCommand(), refs, name, value)
}

func (g game) ScriptHasWork() bool     { return doom3.HasWork(g.World()) }
func (g game) ScriptSteps() int64      { return doom3.Steps(g.World()) }
func (g game) ScriptThreads() []string { return doom3.Threads(g.World()) }
