package solve_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/solve"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

func graphOf(m *level.Map) *wiring.Graph { return wiring.New(m, classes.NewCatalog(nil, nil)) }

// options returns the options for normal skill, unless the scene's skill is 2 or -1.
func (s scene) options() solve.Options {
	settings := sim.Settings{Skill: max(cmp.Or(s.skill, 1), 0), Gravity: cmp.Or(s.gravity, sim.DefaultGravity)}
	return solve.Options{Game: builtin.New(nil), Settings: settings, Warn: func(error) {}}
}

func answer(t testing.TB, m *level.Map, o solve.Options) solve.Answer {
	t.Helper()
	a, err := solve.Solve(context.Background(), graphOf(m), o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// checkRoute plays a route, which has to hold only what a player can do, and to leave the player alive.
func checkRoute(t testing.TB, m *level.Map, o solve.Options, a solve.Answer) {
	t.Helper()
	if a.Finding != nil {
		t.Fatalf("%s: %s", a.Finding.Rule, a.Finding.Message)
	}
	lines := strings.Split(strings.TrimSpace(a.Route), "\n")
	for i, line := range lines {
		verb, _, _ := strings.Cut(line, " ")
		isAllowed := slices.Contains([]string{"", "#", "move", "wait", "shoot", "impulse", "expect"}, verb)
		if (verb == "expect") != (i == len(lines)-1) || !isAllowed {
			t.Fatalf("line %d is %q", i+1, line)
		}
	}
	commands, err := play.Parse(diag.Pos{Line: 1}, a.Route)
	if err != nil {
		t.Fatal(err)
	}
	w, err := play.Run(m, o.Game, o.Settings, commands, play.Output{
		Event: func(record.Event) error { return nil },
		Warn:  func(error) {},
		Fail:  func(err error) { t.Error(err) },
	})
	if err != nil || w.Player().Health <= 0 {
		t.Fatalf("the route ends with health %v and error %v", w.Player().Health, err)
	}
}

func checkPhrases(t *testing.T, text string, phrases []string) {
	t.Helper()
	rest := text
	for _, words := range phrases {
		_, after, found := strings.Cut(rest, words)
		rest = after
		if !found {
			t.Fatalf("%q is missing, or not in order, in:\n%s", words, text)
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
			checkRoute(t, m, s.options(), a)
			if !strings.Contains(a.Route, "\nexpect event=exit id=") {
				t.Errorf("the route does not end at an exit:\n%s", a.Route)
			}
			checkPhrases(t, comments(a.Route), s.phrases)
			if is, err := solve.IsRuledOut(t.Context(), graphOf(m), s.options()); is || err != nil {
				t.Errorf("the proof says that it cannot be, or fails: %v", err)
			}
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
			checkPhrases(t, a.Finding.Rule+": "+a.Finding.Message, s.phrases)
		})
	}
}

func TestTheDemoIsSolvedOnEverySkillAndAlwaysAlike(t *testing.T) {
	for skill := range 4 {
		m := fixture.Demo(t)
		o := scene{}.options()
		o.Settings.Skill = skill
		a := answer(t, m, o)
		checkRoute(t, m, o, a)
		fixture.SameLines(t, answer(t, fixture.Demo(t), o).Route, a.Route)
	}
}

func TestChthonIsBeaten(t *testing.T) {
	m := fixture.Map(t, fixture.Read(t, filepath.Join(fixture.Root(t), "testdata", "machines", "chthon.map")))
	o := optionsFor(t, scene{}, "monster_boss")
	a := answer(t, m, o)
	checkRoute(t, m, o, a)
	checkPhrases(t, a.Route, all("raises the monster_boss", "hurts", "hurts", "hurts", "expect event=kill"))
}

// Each hall is a row of barriers, with buttons and keys strewn about. What can be done in it is easily worked out.
func TestVerdictsAgreeWithTheWiring(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		const barriers, spacing = 4, 400
		s := scene{brushes: floor, entities: all(exit(0))}
		openers := [barriers]int{}
		for i := range barriers {
			// The opener is in one of the rooms, of which the first is 0.
			openers[i] = random.IntN(i + 2)
			x := float64(spacing * (i + 1))
			name := fmt.Sprint("t", i)
			at := float64(spacing*openers[i] + 100 + 50*i)
			s.entities = append(s.entities, [...]string{
				door("wait=-1 targetname="+name, x) + button("target="+name, at, 16),
				slabEntity("func_wall targetname="+name, x, x+16, 0, 512) +
					slabEntity("trigger_once killtarget="+name, at, at+8, 0, 64),
				door("wait=-1 targetname="+name, x) + pointEntity("item_shells target="+name, at, -120, 0),
			}[random.IntN(3)])
		}
		isOpen := true
		for i, room := range openers {
			isOpen = isOpen && room <= i
		}
		m := fixture.Map(t, s.text())
		if a := answer(t, m, s.options()); isOpen {
			checkRoute(t, m, s.options(), a)
		} else if a.Finding == nil || a.Finding.Rule != "unsolvable" {
			t.Errorf("openers in rooms %v: got %+v", openers, a.Finding)
		}
	}
}

func TestTheSearchEndsWithItsContext(t *testing.T) {
	ctx, end := context.WithCancel(context.Background())
	end()
	a, err := solve.Solve(ctx, graphOf(fixture.Demo(t)), scene{}.options())
	if err != nil || a.Finding == nil || a.Finding.Rule != "unsolved" ||
		!strings.Contains(a.Finding.Message, "out of time") {
		t.Errorf("got %+v, %v", a.Finding, err)
	}
}

func TestRealLevelsAreSolved(t *testing.T) {
	for _, path := range fixture.Corpus(t, "id1/e1m[137].map") {
		m := fixture.Map(t, fixture.Read(t, path))
		o := scene{}.options()
		checkRoute(t, m, o, answer(t, m, o))
	}
}

func BenchmarkDemo(b *testing.B) {
	m := fixture.Demo(b)
	for b.Loop() {
		if a := answer(b, m, scene{}.options()); a.Finding != nil {
			b.Fatal(a.Finding.Message)
		}
	}
}
