package solve_test

import (
	"cmp"
	"context"
	"strings"
	"testing"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/fixture"
	"mappipe/internal/game"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/play"
	"mappipe/internal/sim"
	"mappipe/internal/solve"
	"mappipe/internal/stream"
)

func wiring(m *level.Map) *graph.Graph { return graph.New(m, classes.NewCatalog(nil, nil)) }

// options are for normal, unless the scene's skill is 2 or -1.
func (s scene) options() solve.Options {
	return solve.Options{Settings: sim.Settings{Skill: max(cmp.Or(s.skill, 1), 0), Gravity: cmp.Or(s.gravity, sim.DefaultGravity)}, Warn: func(error) {}}
}

func answer(t testing.TB, m *level.Map, o solve.Options) solve.Answer {
	t.Helper()
	a, err := solve.Solve(context.Background(), wiring(m), o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// checkRoute plays a route, which has to hold only what a player can do, and to leave him alive. It returns the events.
func checkRoute(t testing.TB, m *level.Map, o solve.Options, a solve.Answer) (events []stream.Event) {
	t.Helper()
	if a.Finding != nil {
		t.Fatalf("%s: %s", a.Finding.Rule, a.Finding.Message)
	}
	lines := strings.Split(strings.TrimSpace(a.Route), "\n")
	for i, line := range lines {
		if verb, _, _ := strings.Cut(line, " "); (verb == "expect") != (i == len(lines)-1) || !strings.Contains(" # move wait shoot expect  ", " "+verb+" ") {
			t.Fatalf("line %d is %q", i+1, line)
		}
	}
	commands, err := play.Parse(diag.Pos{Line: 1}, a.Route)
	if err != nil {
		t.Fatal(err)
	}
	w, err := play.Run(m, game.Quake{}, o.Settings, commands, play.Output{
		Event: func(e stream.Event) error {
			events = append(events, e)
			return nil
		},
		Warn: func(error) {},
		Fail: func(err error) { t.Error(err) },
	})
	if err != nil || w.Player().Health <= 0 {
		t.Fatalf("the route ends with health %v and error %v", w.Player().Health, err)
	}
	return events
}

func checkTells(t *testing.T, text string, tells []string) {
	t.Helper()
	rest := text
	for _, words := range tells {
		_, after, found := strings.Cut(rest, words)
		if rest = after; !found {
			t.Fatalf("%q is not told, or not in order, in:\n%s", words, text)
		}
	}
}

func comments(route string) (text string) {
	for line := range strings.Lines(route) {
		if strings.HasPrefix(line, "#") {
			text += line
		}
	}
	return text
}

func TestEachKindOfLevelIsSolved(t *testing.T) {
	for _, s := range solvable {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			m := fixture.Map(t, s.text())
			a := answer(t, m, s.options())
			if checkRoute(t, m, s.options(), a); !strings.Contains(a.Route, "\nexpect event=exit id=") {
				t.Errorf("the route does not end at an exit:\n%s", a.Route)
			}
			checkTells(t, comments(a.Route), s.tells)
		})
	}
}

func TestALevelWithNoWayOutIsExplained(t *testing.T) {
	for _, s := range impossible {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			a := answer(t, fixture.Map(t, s.text()), s.options())
			if a.Finding == nil {
				t.Fatalf("it is solved:\n%s", comments(a.Route))
			}
			checkTells(t, a.Finding.Rule+": "+a.Finding.Message, s.tells)
		})
	}
}
