package mod

import (
	"fmt"
	"strconv"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/script/quakec"
	"mappipe/internal/script/quakec/progs"
	"mappipe/internal/sim"
)

// This file has the builtins that make text, show it, or hand it to the server's console.

const (
	// maxTextBytes is how much of one text QuakeSpasm shows.
	maxTextBytes = 1023
	// A message that comes again within messageRepeatTime seconds of a tick only keeps the text on the screen.
	messageRepeatTime = 0.25
)

// printer is a source of console lines.
type printer uint8

const (
	playerPrinter printer = iota
	developerPrinter
	printerCount
)

// console holds the text that comes in pieces, as far as it has come.
type console struct {
	lines   [printerCount]string
	command string
	// message is what was last shown mid-screen, at the time messageAt.
	message   string
	messageAt float64
}

func cut(text string) string { return text[:min(len(text), maxTextBytes)] }

// joinedText returns the text of a call's parameters, from one of them on.
func (g *Game) joinedText(first, parameters int) (text string) {
	const stepsToJoin = 20
	for n := first; n < parameters; n++ {
		text = cut(text + cut(g.textParameter(n)))
		g.m.Charge(stepsToJoin)
	}
	return text
}

func (g *Game) builtinBroadcastPrint(parameters int) {
	g.print(playerPrinter, g.joinedText(0, parameters))
}

func (g *Game) builtinDeveloperPrint(parameters int) {
	g.print(developerPrinter, g.joinedText(0, parameters))
}

func (g *Game) builtinPlayerPrint(parameters int) {
	if g.entityParameter(0).IsPlayer() {
		g.print(playerPrinter, g.joinedText(1, parameters))
	}
}

// builtinEntityPrint prints the fields that an entity has set.
func (g *Game) builtinEntityPrint(int) {
	e := g.entityParameter(0)
	for _, name := range g.FieldNames() {
		if value, isSet := g.Field(e, name); isSet {
			g.print(playerPrinter, fmt.Sprintln(name, value))
		}
	}
	g.m.Charge(stepsToSpawn * len(g.FieldDefs))
}

// print adds a piece of text to a line, and emits each line that is whole or full.
func (g *Game) print(from printer, piece string) {
	text := g.console.lines[from] + progs.Plain(piece)
	g.console.lines[from] = ""
	for line := range strings.Lines(text) {
		if !strings.HasSuffix(line, "\n") && len(line) < maxTextBytes {
			g.console.lines[from] = line
			return
		}
		event := g.emit(record.EventPrint, g.actor(g.self()))
		event.Text = &line
		event.Function = progs.Plain(g.m.Caller().Name)
		event.Developer = from == developerPrinter
	}
}

// builtinCenterPrint shows a text mid-screen. Games repeat that in every frame to keep a text up.
func (g *Game) builtinCenterPrint(parameters int) {
	if !g.entityParameter(0).IsPlayer() {
		return
	}
	c := &g.console
	text := g.joinedText(1, parameters)
	if text != c.message || !g.isInTick() || g.w.Clock() > c.messageAt+messageRepeatTime {
		g.emit(record.EventMessage, g.actor(g.self())).Text = new(progs.Plain(text))
	}
	if !g.journal.isQuiet {
		c.message = text
		c.messageAt = g.w.Clock()
	}
}

// builtinLocalSound plays a sound that only one player hears, and that need not be precached.
func (g *Game) builtinLocalSound(int) {
	g.emit(record.EventSound, g.actor(g.entityParameter(0))).Sound = progs.Plain(cut(g.textParameter(1)))
}

// builtinLocalCommand takes a piece of a line for the server's console. Of the commands only changelevel has an effect.
func (g *Game) builtinLocalCommand(int) {
	text := g.console.command + g.joinedText(0, 1)
	end := strings.LastIndexAny(text, "\n;") + 1
	g.console.command = cut(text[end:])
	for _, command := range strings.FieldsFunc(text[:end], func(c rune) bool { return c == '\n' || c == ';' }) {
		if words := strings.Fields(command); len(words) >= 2 && strings.EqualFold(words[0], "changelevel") {
			g.exit(strings.Trim(words[1], `"`))
		}
	}
}

func (g *Game) builtinChangeLevel(int) { g.exit(cut(g.textParameter(0))) }

// exit tells of the first change of level. The level runs on.
func (g *Game) exit(nextMap string) {
	if !g.hasExited {
		g.hasExited = true
		g.w.Client.Finished = true
		g.emit(record.EventExit, g.actor(g.self())).Map = progs.Plain(nextMap)
	}
}

// errorText returns the text of a call to error or objerror, as a message quotes it.
func (g *Game) errorText(parameters int) string {
	return `"` + diag.Escape(strings.TrimSpace(progs.Plain(g.joinedText(0, parameters)))) + `"`
}

func (g *Game) builtinError(parameters int) {
	g.m.Fail("stops with the error %s", g.errorText(parameters))
}

// builtinObjError frees self, and the caller runs on. In id's engine it stops the game.
func (g *Game) builtinObjError(parameters int) {
	e := g.self()
	switch {
	case g.isGiving && e.SpawnedAt != nil:
	case g.w.Engine == sim.Original || e.Ref == sim.Worldspawn:
		g.builtinError(parameters)
		return
	default:
		what := fmt.Sprintf("removes it, with the error %s, in %s", g.errorText(parameters), g.m.Caller().Title())
		g.logRefusal(e, what, false)
		g.w.Warn(e, "%s: the game %s", g.describe(e), what)
	}
	g.m.Charge(stepsToWarn)
	g.free(e)
}

// paddedFloat formats a float with one decimal, padded to five wide.
func paddedFloat(w quakec.Word) string { return fmt.Sprintf("%5.1f", w.Float()) }

func (g *Game) builtinFloatToString(int) {
	value := g.parameter(0)
	if float32(value.Int()) == value.Float() {
		g.returnText(strconv.Itoa(int(value.Int())))
	} else {
		g.returnText(paddedFloat(value))
	}
}

func (g *Game) builtinVectorToString(int) {
	v := g.vectorParameter(0)
	g.returnText("'" + paddedFloat(v[0]) + " " + paddedFloat(v[1]) + " " + paddedFloat(v[2]) + "'")
}

func (g *Game) returnText(text string) {
	const stepsToFormat = 50
	g.m.Charge(stepsToFormat)
	g.returnWord(g.m.TemporaryString(text))
}
