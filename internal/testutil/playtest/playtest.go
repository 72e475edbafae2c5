// Package playtest plays small levels for tests, in the built-in game unless told otherwise. Only tests import it.
package playtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
	"mappipe/internal/testutil/fixture"
)

// Run plays commands, between semicolons, on entities that are numbered from 1,
// in a world with no brushes. It returns what happened, without the mere causes,
// and with warnings, failed expectations and the error.
func Run(t *testing.T, settings sim.Settings, commands string, entities ...string) (*sim.World, []string) {
	t.Helper()
	return RunIn(t, fixture.Entity("worldspawn"), settings, commands, entities...)
}

// RunIn is [Run] with a worldspawn of the caller's.
func RunIn(
	t *testing.T, world string, settings sim.Settings, commands string, entities ...string,
) (*sim.World, []string) {
	t.Helper()
	return RunMap(t, fixture.Map(t, world, strings.Join(entities, "")), builtin.New(nil), settings, commands)
}

// RunMap is [Run] for any map and game.
func RunMap(t *testing.T, m *level.Map, game sim.Game, settings sim.Settings, commands string) (*sim.World, []string) {
	t.Helper()
	parsed, err := play.Parse(diag.Pos{File: "commands", Line: 1}, strings.ReplaceAll(commands, ";", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	var log []string
	w, err := play.Run(m, game, settings, parsed, play.Output{
		Event: func(e record.Event) error {
			if e.Event != record.EventTouch && e.Event != record.EventDelay {
				log = append(log, summarize(e))
			}
			return nil
		},
		Warn: func(err error) { log = append(log, "warning "+err.Error()) },
		Fail: func(err error) { log = append(log, "failed "+err.Error()) },
	})
	if err != nil {
		log = append(log, "error "+err.Error())
	}
	return w, log
}

// summarize puts an event in short, with its time to a tenth of a second.
func summarize(e record.Event) string {
	who := func(id record.EntityRef) string { return strings.Replace(fmt.Sprintf("#%d", id), "#-1", "player", 1) }
	words := []string{fmt.Sprintf("%.1f", e.T), string(e.Event), who(e.ID), e.Sound, e.Map}
	if e.By != nil {
		words = append(words, "by", who(*e.By))
	}
	if e.To != nil {
		words = append(words, "to", level.FormatVector(*e.To))
	}
	if e.Event == record.EventState {
		words = append(words, "at", level.FormatVector(*e.Origin))
	}
	if e.Text != nil {
		words = append(words, fmt.Sprintf("%q", *e.Text))
	}
	if e.On != nil {
		words = append(words, fmt.Sprint(*e.On))
	}
	if e.PlayerState != nil {
		words = append(words, fmt.Sprint("health ", *e.Health, " secrets ", e.Secrets, " skill ", e.Skill, " ", e.Items))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

// Case is a test case: a level with a floor at 0 and the player on it at 0 0, facing east,
// and commands whose expectations must hold.
type Case struct {
	Name     string
	Brushes  string // more of the world's
	Entities string
	Commands string
	Settings sim.Settings
	Game     level.Game
	Script   string
	// Mod, if set, is played in place of the built-in game.
	Mod sim.Game
	// WantDiagnostic is in each warning or error that there is to be.
	WantDiagnostic string
}

// RunCases runs each test case as a subtest.
func RunCases(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			if !strings.Contains(c.Commands, "expect") && c.WantDiagnostic == "" {
				t.Fatal("the test case expects nothing")
			}
			if c.Settings.Gravity == 0 {
				c.Settings.Gravity = sim.DefaultGravity
			}
			world := fixture.Entity("worldspawn", fixture.Floor(), c.Brushes)
			start := "info_player_start origin=0,0,24"
			game := builtin.New(nil)
			if c.Game == level.Source {
				start = "info_player_start origin=0,0,0"
			}
			if c.Script != "" {
				game = builtin.New(fixture.Script(t, c.Script))
			}
			if c.Mod != nil {
				game = c.Mod
			}
			m := fixture.Map(t, world, c.Entities, fixture.Entity(start))
			m.Game = c.Game
			_, log := RunMap(t, m, game, c.Settings, c.Commands)
			log = slices.DeleteFunc(log, func(line string) bool { return unicode.IsDigit(rune(line[0])) })
			if c.WantDiagnostic != "" && len(log) == 0 {
				t.Error("nothing says", c.WantDiagnostic)
			}
			for _, line := range log {
				if c.WantDiagnostic == "" || !strings.Contains(line, c.WantDiagnostic) {
					t.Error(line)
				}
			}
		})
	}
}

// Cube is an entity made of a 64-unit cube whose low corner is at x 0 0.
func Cube(keys string, x float64) string {
	return fixture.Entity(keys, fixture.Box("wall", x, 0, 0, x+64, 64, 64))
}

// BoxEntity is an entity made of one box.
func BoxEntity(keys string, x0, y0, z0, x1, y1, z1 float64) string {
	return fixture.Entity(keys, fixture.Box("wall", x0, y0, z0, x1, y1, z1))
}

// WithDiagnostic returns the test case with its WantDiagnostic set.
func (c Case) WithDiagnostic(text string) Case {
	c.WantDiagnostic = text
	return c
}

// Wait runs some ticks, and returns their events.
func Wait(t *testing.T, w *sim.World, ticks int) []record.Event {
	for range ticks {
		if err := w.Tick(); err != nil {
			t.Fatal(err)
		}
	}
	events, _ := w.TakeEvents()
	return events
}
