// Package play reads the commands that drive a simulation, and runs them.
//
// A play file has one command a line. Blank lines are skipped, and so are those
// that start with "#". Everything is parsed before anything runs, so a slip on
// the last line does not cost a run.
package play

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// Bounds on a command's numbers.
const (
	longestWait   = 24 * 60 * 60
	largestNumber = 1e9
)

// Command is one line of a play file.
type Command struct {
	verb string
	// subject is an error with no message, at the command's first argument.
	subject diag.Error

	name   string     // fire, give
	who    stream.Who // touch, damage
	ticks  int        // wait
	amount float64    // damage
	origin geom.Vec   // place
	yaw    *float64   // place
	all    bool       // state
}

// forms shows how each command is written.
var forms = []string{"wait SECONDS", "fire NAME", "touch #ID", "damage #ID|player POINTS", "place X Y Z [YAW]", "give CLASSNAME", "state [player]"}

// Parse reads the commands in text, which begins on a line of a file.
func Parse(start diag.Pos, text string) ([]Command, error) {
	var commands []Command
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		p := parser{pos: diag.Pos{File: start.File, Line: start.Line + i}, line: line}
		if commands = append(commands, p.command()); p.err != nil {
			return nil, p.err
		}
	}
	return commands, nil
}

// parser reads one line. It keeps its first error.
type parser struct {
	pos        diag.Pos
	line       string
	start, end int // of the last word
	form       string
	err        error
}

func (p *parser) command() (c Command) {
	c.verb = p.word()
	verbs := make([]string, len(forms))
	for i, form := range forms {
		verbs[i], _, _ = strings.Cut(form, " ")
	}
	known := slices.Index(verbs, c.verb)
	if known < 0 {
		hint := diag.Suggest(c.verb, verbs)
		if hint == "" || c.verb == "move" {
			hint = "; the commands are " + strings.Join(verbs, ", ")
		}
		p.err = p.fault("unknown command %s%s", diag.Quote(c.verb), hint)
		return c
	}
	p.form = forms[known]
	p.more()
	c.subject = *p.fault("")
	p.arguments(&c)
	if p.more() {
		p.expected("the end of the line")
	}
	return c
}

func (p *parser) arguments(c *Command) {
	switch c.verb {
	case "wait":
		c.ticks = int(math.Round(sim.TicksPerSecond * p.number(0, longestWait)))
	case "fire", "give":
		c.name = p.rest()
	case "touch":
		c.who = p.id("an entity's id, such as #14")
	case "damage":
		if c.who = stream.Player; !p.keyword("player") {
			c.who = p.id("an entity's id, such as #14, or player")
		}
		if c.amount = p.number(0, largestNumber); c.amount == 0 {
			p.expected("more than 0 points")
		}
	case "place":
		for k := range c.origin {
			c.origin[k] = p.number(-largestNumber, largestNumber)
		}
		if p.more() {
			c.yaw = new(p.number(-largestNumber, largestNumber))
		}
	case "state":
		c.all = !p.keyword("player")
	}
}

// more skips blanks, and reports whether anything follows them.
func (p *parser) more() bool {
	p.end = len(p.line) - len(strings.TrimLeft(p.line[p.end:], " \t"))
	p.start = p.end
	return p.end < len(p.line)
}

func (p *parser) word() string {
	p.more()
	p.end += strings.IndexAny(p.line[p.end:]+" ", " \t")
	return p.line[p.start:p.end]
}

func (p *parser) keyword(want string) bool {
	if p.word() != want {
		p.end = p.start
	}
	return p.end > p.start
}

// rest returns the rest of the line as a name, which may have spaces in it and quotes round it.
func (p *parser) rest() string {
	if !p.more() {
		p.expected("a name")
	}
	name := strings.TrimRight(p.line[p.start:], " \t")
	if p.end = len(p.line); len(name) >= 2 && name[0] == '"' && name[len(name)-1] == '"' {
		return name[1 : len(name)-1]
	}
	return name
}

func (p *parser) number(least, most float64) float64 {
	x, ok := decimal.Parse(p.word())
	if !ok {
		p.expected("a number")
	} else if x < least || x > most {
		p.expected("a number from " + decimal.String(least) + " to " + decimal.String(most))
	}
	return min(max(x, least), most)
}

func (p *parser) id(what string) stream.Who {
	digits, marked := strings.CutPrefix(p.word(), "#")
	id, err := strconv.ParseUint(digits, 10, 31)
	if !marked || err != nil {
		p.expected(what)
	}
	return stream.Who(id)
}

func (p *parser) expected(what string) {
	if p.err == nil {
		p.err = p.fault("expected %s; the command is: %s", what, p.form)
	}
}

func (p *parser) fault(format string, args ...any) *diag.Error {
	err := diag.At(p.pos.File, p.line, p.start, format, args...)
	err.Line = p.pos.Line
	return err
}
