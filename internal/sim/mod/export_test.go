package mod

import (
	"maps"
	"slices"
)

// UncalledBuiltins lists the numbers of the builtins that a game with a profile has not called.
func (g *Game) UncalledBuiltins() []int {
	left := maps.Clone(builtinsByNumber)
	for function, count := range g.m.Profile {
		if count.Calls > 0 {
			delete(left, -g.Functions[function].First)
		}
	}
	return slices.Sorted(maps.Keys(left))
}
