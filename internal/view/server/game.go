package server

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
	"mappipe/internal/view/page"
	"mappipe/internal/view/replay"
)

// The bounds of a game, which keep its memory and its page's in check.
const (
	mostSteps   = sim.TicksPerSecond // in one request
	longestGame = 60 * 60            // seconds
	mostLines   = 500_000
	mostEvents  = 2_000_000
	// mostAtOnce is how many events one request may bring about.
	mostAtOnce = 200_000
)

// longFall is a speed that no jump over a gap comes to.
const longFall = 1000

// deathmatch is the number of that mode. Those below it are the skills.
const deathmatch = 3

// game is one run of the simulator.
type game struct {
	session   *play.Session
	narrator  *page.Narrator
	recording recording
	// turns counts the times that the level has turned the player, as a teleporter does.
	turns  int
	events int
	// ending is why it cannot go on.
	ending error

	// These are what the page has not been told yet.
	records  []record.Record
	warnings []string
}

// step is what the user does in one tick.
type step struct {
	Yaw     float64 `json:"yaw"`
	Pitch   float64 `json:"pitch"`
	Forward float64 `json:"forward"`
	Side    float64 `json:"side"`
	Up      float64 `json:"up"`
	Jump    bool    `json:"jump"`
	Shoot   bool    `json:"shoot"`
	// IsAway tells that the camera is elsewhere, so that the player only waits.
	IsAway bool `json:"isAway"`
}

// news is what has happened since the last.
type news struct {
	Stretch  page.Stretch `json:"stretch"`
	Player   record.Event `json:"player"`
	Turns    int          `json:"turns"`
	Warnings []string     `json:"warnings"`
	// Plight is why the player cannot go on, and Ending why the game cannot.
	Plight string `json:"plight,omitzero"`
	Ending string `json:"ending,omitzero"`
}

func newGame(edition *Edition, options *Options, mode int) *game {
	settings := options.Settings
	// Nightmare has the entities of hard.
	settings.Deathmatch = mode == deathmatch
	if !settings.Deathmatch && mode != min(settings.Skill, 2) {
		settings.Skill = mode
	}
	g := &game{
		narrator:  page.NewNarrator(edition.Scene, classes.ModeFor(settings.Skill, settings.Deathmatch)),
		recording: recording{mapFile: edition.Map.File, arguments: options.Arguments(settings)},
	}
	g.session, g.ending = play.Start(edition.Map, edition.Game, settings, play.Output{Event: g.hear, Warn: g.warn, Track: true})
	return g
}

func (g *game) hear(event record.Event) error {
	g.events++
	if g.events > mostEvents || len(g.records) == mostAtOnce {
		return fmt.Errorf("a game in the browser may have %d events, and %d at once; mapsim has no such limit", mostEvents, mostAtOnce)
	}
	g.records = append(g.records, event.Record())
	return nil
}

func (g *game) warn(err error) { g.warnings = append(g.warnings, err.Error()) }

// take does what a page asks.
func (g *game) take(r *request) error {
	switch r.Do {
	case "steps":
		// A level that cannot keep up runs slow, and the page stays in touch.
		until := time.Now().Add(time.Second / 4)
		for i := 0; i < len(r.Steps) && g.ending == nil && time.Now().Before(until); i++ {
			g.step(&r.Steps[i], r.Turns)
		}
	case "place":
		g.place(r.At, r.Yaw)
	case "use", "touch":
		g.provoke(fmt.Sprintf("%s #%d", r.Do, r.ID))
	case "damage":
		g.provoke(fmt.Sprintf("damage #%d 1000", r.ID))
	case "input":
		const longest = 256
		if r.Input == "" || strings.Contains(r.Input, " ") || len(r.Input+r.Value) > longest || strings.ContainsFunc(r.Input+r.Value, unicode.IsControl) {
			g.warn(fmt.Errorf("an input is one word, and with its value at most %d letters on one line", longest))
		} else {
			g.act(strings.TrimSuffix(fmt.Sprintf(`input #%d %s "%s"`, r.ID, r.Input, r.Value), ` ""`))
		}
	default:
		return errBadRequest
	}
	return nil
}

func (g *game) step(s *step, turns int) {
	var m play.Motion
	if angles := g.angles(); !s.IsAway {
		if turns == g.turns {
			m = play.Turning(angles, s.Yaw, s.Pitch)
		}
		m.Keys = sim.Keys{Forward: s.Forward, Side: s.Side, Up: s.Up, Jump: s.Jump}
	}
	if s.Shoot {
		g.act("shoot " + decimal.String(s.Yaw) + " " + decimal.String(s.Pitch))
	}
	if wanted := m.Turned(g.angles()); g.run(m.Line(1)) {
		g.recording.addTick(m)
		g.noteTurn(wanted)
	}
}

func (g *game) angles() geom.Vec { return g.session.World.Player().Angles }

func (g *game) noteTurn(before geom.Vec) {
	if g.angles() != before {
		g.turns++
	}
}

// act runs a command that takes no time.
func (g *game) act(line string) {
	if g.ending != nil {
		return
	}
	if before := g.angles(); g.run(line) {
		g.recording.addLine(line)
		g.noteTurn(before)
	}
}

// place counts no turn, since the page has chosen the angle.
func (g *game) place(origin geom.Vec, yaw float64) {
	line := "place " + level.FormatVector(origin) + " " + decimal.String(yaw)
	switch {
	case g.ending != nil:
	case g.fate() != "":
		g.warn(errors.New("only a new game puts him on his feet again"))
	case g.session.World.IsOverVoid(sim.Bounded(origin)):
		g.warn(errors.New("that place has no floor below it"))
	case g.run(line):
		g.recording.addLine(line)
	}
}

// fate tells what has put the player out of the game for good, if anything has.
func (g *game) fate() string {
	switch w := g.session.World; {
	case w.Client.Finished:
		return "The player has left the level."
	case w.Player().Health <= 0:
		return "The player is dead."
	}
	return ""
}

// provoke acts on an entity, and answers even if that does not.
func (g *game) provoke(line string) {
	before := g.events
	g.act(line)
	if g.events == before && g.warnings == nil && g.ending == nil {
		g.warn(fmt.Errorf("nothing comes of %q", line))
	}
}

// run reports whether a line was sound, and so has had its effect.
func (g *game) run(line string) bool {
	if g.session.World.Ticks() >= longestGame*sim.TicksPerSecond || len(g.recording.lines) >= mostLines {
		g.ending = fmt.Errorf("a game in the browser may last %d minutes, and have %d commands", longestGame/60, mostLines)
	}
	if g.ending != nil {
		return false
	}
	commands, err := play.Parse(diag.Pos{File: g.recording.name(), Line: g.recording.nextLine()}, line)
	if err == nil {
		err = g.session.Check(commands)
	}
	if err != nil {
		g.warn(err)
		return false
	}
	g.ending = g.session.Do(commands, false)
	return true
}

func (g *game) news() *news {
	n := &news{Turns: g.turns, Warnings: g.warnings}
	if run := replay.Read(g.records); run != nil {
		n.Stretch = g.narrator.Tell(run)
	}
	g.records = nil
	g.warnings = nil
	if g.ending != nil {
		n.Ending = explain(g.ending)
	} else {
		w := g.session.World
		n.Player = w.State(w.Player())
		n.Player.File, n.Stretch.End, n.Plight = "", n.Player.T, g.fate()
		if n.Plight == "" && w.Player().Velocity[2] < -longFall && w.IsOverVoid(w.Player().Origin) {
			n.Plight = "The player has fallen out of the level."
		}
	}
	return n
}

func (g *game) save() *playFile { return &playFile{g.recording.name(), g.recording.String()} }
