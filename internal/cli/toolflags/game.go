// Package toolflags holds the flags and outputs of the tools that play or lint a level: the game, the simulator's
// settings, scripts and findings.
//
// A group of flags is declared, and then opens the files that it names and adds them to the [cli.Plan]. [NewGame] is
// the only place where a game is chosen; every other package takes the game as an option.
package toolflags

import (
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
)

// NewGame returns the game in which a level is played. The level's script may be nil.
func NewGame(script *code.Program) sim.Game { return builtin.New(script) }
