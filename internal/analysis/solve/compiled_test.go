package solve_test

import (
	"testing"

	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// compiled returns a scene as a compiled level.
func (s scene) compiled(t *testing.T) *level.Map {
	t.Helper()
	return qbsp.Compiler{NoLight: true, FillsVoid: !s.isInVoid}.Level(t, fixture.Map(t, s.text()))
}

func TestEachKindOfLevelIsSolvedByItsHulls(t *testing.T) {
	for _, s := range solvable {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			m := s.compiled(t)
			checkRoute(t, m, s.options(), answer(t, m, s.options()))
			if is, err := solve.IsRuledOut(t.Context(), graphOf(m), s.options()); is || err != nil {
				t.Errorf("the proof says that it cannot be, or fails: %v", err)
			}
		})
	}
}

func TestHullsGiveTheSameNoAsBrushes(t *testing.T) {
	for _, s := range impossible {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			a := answer(t, s.compiled(t), s.options())
			if a.Finding == nil {
				t.Fatalf("it is solved:\n%s", comments(a.Route))
			}
			checkPhrases(t, a.Finding.Rule+": "+a.Finding.Message, s.phrases)
		})
	}
}

func TestHullsGiveTheSameSoftLocksAsBrushes(t *testing.T) {
	for _, s := range traps {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			checkTraps(t, graphOf(s.compiled(t)), s.options(), s.phrases)
		})
	}
}

// The trials put the player above the level, where a compiled level is solid.
func TestAModIsLearntInACompiledLevel(t *testing.T) {
	for _, s := range solvableInMod {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			source, o := s.inMod(t, false)
			g := wiring.New(s.compiled(t), source.Classes.Catalog)
			a, err := solve.Solve(t.Context(), g, o)
			if err != nil {
				t.Fatal(err)
			}
			checkRoute(t, g.FullMap, o, a)
		})
	}
}
