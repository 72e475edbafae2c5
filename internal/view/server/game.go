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
	maxSteps       = sim.TicksPerSecond // in one request
	maxGameSeconds = 60 * 60            // seconds
	maxPlayLines   = 500_000
	maxEvents      = 2_000_000
	// maxEventsPerRequest is how many events one request may bring about.
	maxEventsPerRequest = 200_000
)

// freeFallSpeed is a speed that no jump over a gap comes to.
const freeFallSpeed = 1000

// deathmatchMode is the number of that mode. Those below it are the skills.
const deathmatchMode = 3

// game is one run of the simulator.
type game struct {
	session   *play.Session
	encoder   *page.RunEncoder
	recording recording
	// forcedTurns counts the times that the level has turned the player, as a teleporter does.
	forcedTurns int
	events      int
	// stopErr is why it cannot go on.
	stopErr error

	// These are what the page has not been told yet.
	records  []record.Record
	warnings []string
}

// tickInput is what the user does in one tick.
type tickInput struct {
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

// update is what has happened since the last.
type update struct {
	Chunk    page.RunChunk `json:"stretch"`
	Player   record.Event  `json:"player"`
	Turns    int           `json:"turns"`
	Warnings []string      `json:"warnings"`
	// PlayerStatus is why the player cannot go on, and Ending why the game cannot.
	PlayerStatus string `json:"plight,omitzero"`
	StopReason   string `json:"ending,omitzero"`
}

func newGame(revision *Revision, options *Options, mode int) *game {
	settings := options.Settings
	// Nightmare has the entities of hard.
	settings.Deathmatch = mode == deathmatchMode
	if !settings.Deathmatch && mode != min(settings.Skill, 2) {
		settings.Skill = mode
	}
	g := &game{
		encoder:   page.NewRunEncoder(revision.Scene, classes.ModeFor(settings.Skill, settings.Deathmatch)),
		recording: recording{mapFile: revision.Map.File, arguments: options.Arguments(settings)},
	}
	g.session, g.stopErr = play.Start(revision.Map, revision.Game, settings, play.Output{Event: g.onEvent, Warn: g.warn, Track: true})
	return g
}

func (g *game) onEvent(event record.Event) error {
	g.events++
	if g.events > maxEvents || len(g.records) == maxEventsPerRequest {
		return fmt.Errorf("a game in the browser may have %d events, and %d at once; mapsim has no such limit", maxEvents, maxEventsPerRequest)
	}
	g.records = append(g.records, event.Record())
	return nil
}

func (g *game) warn(err error) { g.warnings = append(g.warnings, err.Error()) }

// handle does what a page asks.
func (g *game) handle(r *request) error {
	switch r.Do {
	case "steps":
		// A level that cannot keep up runs slow, and the page stays in touch.
		until := time.Now().Add(time.Second / 4)
		for i := 0; i < len(r.Steps) && g.stopErr == nil && time.Now().Before(until); i++ {
			g.step(&r.Steps[i], r.Turns)
		}
	case "place":
		g.place(r.At, r.Yaw)
	case "use", "touch":
		g.runOnEntity(fmt.Sprintf("%s #%d", r.Do, r.ID))
	case "damage":
		g.runOnEntity(fmt.Sprintf("damage #%d 1000", r.ID))
	case "input":
		const longest = 256
		if r.Input == "" || strings.Contains(r.Input, " ") || len(r.Input+r.Value) > longest || strings.ContainsFunc(r.Input+r.Value, unicode.IsControl) {
			g.warn(fmt.Errorf("an input is one word, and with its value at most %d letters on one line", longest))
		} else {
			g.runInstant(strings.TrimSuffix(fmt.Sprintf(`input #%d %s "%s"`, r.ID, r.Input, r.Value), ` ""`))
		}
	default:
		return errBadRequest
	}
	return nil
}

func (g *game) step(s *tickInput, turns int) {
	var m play.Move
	if angles := g.angles(); !s.IsAway {
		if turns == g.forcedTurns {
			m = play.TurnTo(angles, s.Yaw, s.Pitch)
		}
		m.Cmd = sim.UserCmd{Forward: s.Forward, Side: s.Side, Up: s.Up, Jump: s.Jump}
	}
	if s.Shoot {
		g.runInstant("shoot " + decimal.String(s.Yaw) + " " + decimal.String(s.Pitch))
	}
	if wanted := m.AnglesAfter(g.angles()); g.runLine(m.Line(1)) {
		g.recording.addTick(m)
		g.countForcedTurn(wanted)
	}
}

func (g *game) angles() geom.Vec { return g.session.World.Player().Angles }

func (g *game) countForcedTurn(before geom.Vec) {
	if g.angles() != before {
		g.forcedTurns++
	}
}

// runInstant runs a command that takes no time.
func (g *game) runInstant(line string) {
	if g.stopErr != nil {
		return
	}
	if before := g.angles(); g.runLine(line) {
		g.recording.addLine(line)
		g.countForcedTurn(before)
	}
}

// place counts no turn, since the page has chosen the angle.
func (g *game) place(origin geom.Vec, yaw float64) {
	line := "place " + level.FormatVector(origin) + " " + decimal.String(yaw)
	switch {
	case g.stopErr != nil:
	case g.playerStatus() != "":
		g.warn(errors.New("only a new game puts him on his feet again"))
	case g.session.World.IsOverVoid(sim.ClampVec(origin)):
		g.warn(errors.New("that place has no floor below it"))
	case g.runLine(line):
		g.recording.addLine(line)
	}
}

// playerStatus tells what has put the player out of the game for good, if anything has.
func (g *game) playerStatus() string {
	switch w := g.session.World; {
	case w.Client.Finished:
		return "The player has left the level."
	case w.Player().Health <= 0:
		return "The player is dead."
	}
	return ""
}

// runOnEntity acts on an entity, and answers even if that does not.
func (g *game) runOnEntity(line string) {
	before := g.events
	g.runInstant(line)
	if g.events == before && g.warnings == nil && g.stopErr == nil {
		g.warn(fmt.Errorf("nothing comes of %q", line))
	}
}

// runLine reports whether a line was sound, and so has had its effect.
func (g *game) runLine(line string) bool {
	if g.session.World.Ticks() >= maxGameSeconds*sim.TicksPerSecond || len(g.recording.lines) >= maxPlayLines {
		g.stopErr = fmt.Errorf("a game in the browser may last %d minutes, and have %d commands", maxGameSeconds/60, maxPlayLines)
	}
	if g.stopErr != nil {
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
	g.stopErr = g.session.Do(commands, false)
	return true
}

func (g *game) takeUpdate() *update {
	u := &update{Turns: g.forcedTurns, Warnings: g.warnings}
	if run := replay.Read(g.records); run != nil {
		u.Chunk = g.encoder.Encode(run)
	}
	g.records = nil
	g.warnings = nil
	if g.stopErr != nil {
		u.StopReason = formatError(g.stopErr)
	} else {
		w := g.session.World
		u.Player = w.StateEvent(w.Player())
		u.Player.File, u.Chunk.End, u.PlayerStatus = "", u.Player.T, g.playerStatus()
		if u.PlayerStatus == "" && w.Player().Velocity[2] < -freeFallSpeed && w.IsOverVoid(w.Player().Origin) {
			u.PlayerStatus = "The player has fallen out of the level."
		}
	}
	return u
}

func (g *game) save() *playFile { return &playFile{g.recording.name(), g.recording.String()} }
