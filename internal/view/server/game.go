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

// The limits of a game, which bound its memory in the server and in the page.
const (
	maxSteps            = sim.TicksPerSecond // ticks in one request
	maxGameSeconds      = 60 * 60
	maxPlayLines        = 500_000
	maxEvents           = 2_000_000
	maxEventsPerRequest = 200_000
	maxInputBytes       = 256 // an input's name and value together
)

// freeFallSpeed is a downward speed, in units a second, that no jump over a gap reaches.
const freeFallSpeed = 1000

// deathmatchMode is the page's number for deathmatch. The lower numbers are the skills.
const deathmatchMode = 3

// game is a page's run of the simulator.
type game struct {
	session   *play.Session
	encoder   *page.RunEncoder
	recording recording
	// forcedTurns counts the times that the level has turned the player, as a teleporter does.
	forcedTurns int
	events      int
	// stopErr is why the game cannot go on, or nil.
	stopErr error

	// records and warnings are waiting to be sent to the page in the next update.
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
	// IsAway is set if the user is flying the camera and not controlling the player, who then only waits.
	IsAway bool `json:"isAway"`
}

// update tells the page what has happened since the previous update.
type update struct {
	Chunk    page.RunChunk `json:"stretch"`
	Player   record.Event  `json:"player"`
	Turns    int           `json:"turns"`
	Warnings []string      `json:"warnings"`
	// PlayerStatus is why the player cannot go on, and StopReason is why the game cannot go on.
	PlayerStatus string `json:"plight,omitzero"`
	StopReason   string `json:"ending,omitzero"`
}

func newGame(revision *Revision, options *Options, mode int) *game {
	settings := options.Settings
	settings.Deathmatch = mode == deathmatchMode
	// Nightmare has the same entities as hard, so the page's hard mode keeps a skill of nightmare.
	if !settings.Deathmatch && mode != min(settings.Skill, 2) {
		settings.Skill = mode
	}
	g := &game{
		encoder:   page.NewRunEncoder(revision.Scene, classes.ModeFor(settings.Skill, settings.Deathmatch)),
		recording: recording{mapFile: revision.Map.File, arguments: options.Arguments(revision.Map, settings)},
	}
	output := play.Output{Event: g.onEvent, Warn: g.warn, Track: true}
	g.session, g.stopErr = play.Start(revision.Map, revision.Game, settings, output)
	return g
}

func (g *game) onEvent(event record.Event) error {
	g.events++
	if g.events > maxEvents || len(g.records) == maxEventsPerRequest {
		return fmt.Errorf("a game in the browser may have %d events, and %d at once; mapsim has no such limit",
			maxEvents, maxEventsPerRequest)
	}
	g.records = append(g.records, event.Record())
	return nil
}

func (g *game) warn(err error) { g.warnings = append(g.warnings, err.Error()) }

// handle carries out a page's request.
func (g *game) handle(r *request) error {
	switch r.Do {
	case "steps":
		// If the simulator cannot keep up, the remaining ticks are dropped, so that the page still gets its updates.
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
		g.sendInput(r.ID, r.Input, r.Value)
	default:
		return errBadRequest
	}
	return nil
}

// sendInput sends one of Source's inputs to an entity.
func (g *game) sendInput(id int, input, value string) {
	isWord := input != "" && !strings.Contains(input, " ")
	if !isWord || len(input+value) > maxInputBytes || strings.ContainsFunc(input+value, unicode.IsControl) {
		g.warn(fmt.Errorf("an input is one word, and with its value at most %d letters on one line", maxInputBytes))
		return
	}
	g.runInstant(strings.TrimSuffix(fmt.Sprintf(`input #%d %s "%s"`, id, input, value), ` ""`))
}

// step runs one tick. It ignores the page's angles if the page has not yet heard of every forced turn.
func (g *game) step(s *tickInput, turns int) {
	var m play.Move
	if !s.IsAway {
		if turns == g.forcedTurns {
			m = play.TurnTo(g.angles(), s.Yaw, s.Pitch)
		}
		m.Cmd = sim.UserCmd{Forward: s.Forward, Side: s.Side, Up: s.Up, Jump: s.Jump}
	}
	if s.Shoot {
		g.runInstant("shoot " + decimal.String(s.Yaw) + " " + decimal.String(s.Pitch))
	}
	wanted := m.AnglesAfter(g.angles())
	if g.runLine(m.Line(1)) {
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
	before := g.angles()
	if g.runLine(line) {
		g.recording.addLine(line)
		g.countForcedTurn(before)
	}
}

// place moves the player to a position. The new yaw is not a forced turn, since the page has chosen it.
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

// playerStatus says what has put the player out of the game for good, or returns "" if nothing has.
func (g *game) playerStatus() string {
	switch w := g.session.World; {
	case w.Client.Finished:
		return "The player has left the level."
	case w.Player().Health <= 0:
		return "The player is dead."
	}
	return ""
}

// runOnEntity runs a command that acts on an entity, and warns if the command causes no event.
func (g *game) runOnEntity(line string) {
	before := g.events
	g.runInstant(line)
	if g.events == before && g.warnings == nil && g.stopErr == nil {
		g.warn(fmt.Errorf("nothing comes of %q", line))
	}
}

// runLine runs a line of a play file. It reports whether the line was valid, and so has had its effect.
func (g *game) runLine(line string) bool {
	if g.session.World.Ticks() >= maxGameSeconds*sim.TicksPerSecond || len(g.recording.lines) >= maxPlayLines {
		g.stopErr = fmt.Errorf("a game in the browser may last %d minutes, and have %d commands",
			maxGameSeconds/60, maxPlayLines)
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

// takeUpdate returns the next update for the page, and clears the records and warnings that the update holds.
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
		u.Player.File = ""
		u.Chunk.End = u.Player.T
		u.PlayerStatus = g.playerStatus()
		if u.PlayerStatus == "" && w.Player().Velocity[2] < -freeFallSpeed && w.IsOverVoid(w.Player().Origin) {
			u.PlayerStatus = "The player has fallen out of the level."
		}
	}
	return u
}

func (g *game) save() *playFile { return &playFile{g.recording.name(), g.recording.String()} }
