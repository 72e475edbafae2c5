package play

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// These limits bound a command's numbers.
const (
	maxWaitSeconds = 24 * 60 * 60
	maxNumber      = 1e9
)

// These limits bound a play file, and so its memory. A game that is played by hand has at most 72 commands a second.
const (
	maxLineBytes      = 64 << 10
	maxCommands       = 1_000_000
	maxPredicates     = 100_000
	maxPredicateBytes = 2 << 20 // in all
)

// Parse reads the commands in text, which begins on a line of a file.
func Parse(start diag.Pos, text string) ([]Command, error) {
	count := 0
	for pos, line := range commandLines(start, text) {
		count++
		if count > maxCommands {
			return nil, diag.Errorf(pos, "there are more than the limit of %d commands", maxCommands)
		} else if len(line) > maxLineBytes {
			return nil, diag.Errorf(pos, "this line is longer than the limit of 64 KiB")
		}
	}
	commands := make([]Command, 0, count)
	predicates := 0
	bytes := 0
	for pos, line := range commandLines(start, text) {
		p := parser{pos: pos, line: line}
		commands = append(commands, p.command())
		if p.err != nil {
			return nil, p.err
		}
		for _, text := range p.predicates {
			predicates++
			bytes += len(text)
		}
		if predicates > maxPredicates || bytes > maxPredicateBytes {
			return nil, diag.Errorf(pos, "the predicates come to more than the limit of %d, or 2 MiB", maxPredicates)
		}
	}
	return commands, nil
}

// commandLines yields the lines that are neither blank nor comments.
func commandLines(pos diag.Pos, text string) iter.Seq2[diag.Pos, string] {
	return func(yield func(diag.Pos, string) bool) {
		for ; text != ""; pos.Line++ {
			line := text[:diag.LineLength(text)]
			text = strings.TrimPrefix(strings.TrimPrefix(text[len(line):], "\r"), "\n")
			if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' && !yield(pos, line) {
				return
			}
		}
	}
}

// parser reads one line. It keeps its first error.
type parser struct {
	pos        diag.Pos
	line       string
	start, end int // the offsets of the last word
	syntax     string
	predicates []string
	err        error
}

// command parses the whole line: a verb, and then its arguments.
func (p *parser) command() (c Command) {
	word := p.word()
	verbIndex := slices.IndexFunc(verbs, func(v verb) bool { return v.name == word })
	if verbIndex < 0 {
		var names []string
		for _, v := range verbs {
			names = append(names, v.name)
		}
		hint := cmp.Or(diag.Suggest(word, names), "; the commands are "+strings.Join(names, ", "))
		p.err = p.errorf("unknown command %s%s", diag.Quote(word), hint)
		return c
	}
	c.verb = &verbs[verbIndex]
	p.syntax = verbs[verbIndex].syntax
	p.more()
	c.at = *p.errorf("")
	c.verb.parse(p, &c)
	if p.more() {
		p.expected("the end of the line")
	}
	return c
}

func (p *parser) wait(c *Command) {
	c.ticks = int(math.Round(sim.TicksPerSecond * p.numberInRange(p.word(), 0, maxWaitSeconds)))
}

var moveOptions = []string{"yaw", "pitch", "forward", "side", "up", "jump", "attack"}

func (p *parser) move(c *Command) {
	p.wait(c)
	for p.more() && p.err == nil {
		key, value, hasValue := strings.Cut(p.word(), "=")
		switch isButton := key == "jump" || key == "attack"; {
		case !slices.Contains(moveOptions, key):
			hint := cmp.Or(diag.Suggest(key, moveOptions), "; the command is: "+p.syntax)
			p.err = p.errorf("move has no %s%s", diag.Quote(key), hint)
			return
		case isButton && hasValue:
			p.expected(key + " by itself")
		case isButton:
			c.cmd.Jump = c.cmd.Jump || key == "jump"
			c.cmd.Attack = c.cmd.Attack || key == "attack"
			continue
		case !hasValue:
			p.expected(key + "=NUMBER, with no blank")
		}
		p.start += len(key) + 1
		switch x := p.numberInRange(value, -maxNumber, maxNumber); key {
		case "yaw":
			c.yaw = &x
		case "pitch":
			c.pitch = &x
		case "forward":
			c.cmd.Forward = x
		case "side":
			c.cmd.Side = x
		case "up":
			c.cmd.Up = x
		}
	}
}

func (p *parser) impulse(c *Command) {
	number := p.numberInRange(p.word(), 1, math.MaxUint8)
	c.impulse = uint8(number)
	if float64(c.impulse) != number {
		p.expected("a whole number")
	}
}

func (p *parser) shoot(c *Command) {
	c.yaw = new(p.number())
	c.pitch = new(p.number())
	c.name = p.word()
}

func (p *parser) place(c *Command) {
	for k := range c.origin {
		c.origin[k] = p.number()
	}
	if p.more() {
		c.yaw = new(p.number())
	}
}

// name reads the rest of the line, which may have spaces in it and quotes round it.
func (p *parser) name(c *Command) {
	if !p.more() {
		p.expected("a name")
	}
	c.name = p.rest()
}

// rest reads what is left of the line, without the quotes round it.
func (p *parser) rest() string {
	p.more()
	text := strings.TrimRight(p.line[p.start:], " \t")
	p.end = len(p.line)
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		return text[1 : len(text)-1]
	}
	return text
}

// port reads a target, an input or output, and a value. A name with a space in it needs quotes.
func (p *parser) port(c *Command) {
	switch rest := p.line[p.start:]; {
	case rest == "":
		p.expected("a name")
	case rest[0] == '#', rest[0] == '(':
		c.who = p.selector()
	case rest[0] == '"' && strings.Contains(rest[1:], `"`):
		c.name, _, _ = strings.Cut(rest[1:], `"`)
		p.end += len(c.name) + len(`""`)
	default:
		c.name = p.word()
	}
	c.port = p.word()
	if c.port == "" {
		p.expected("the name of an " + c.verb.name)
	}
	c.value = p.rest()
}

// nonPlayer reads a selector that must not be the player.
func (p *parser) nonPlayer(c *Command) {
	c.who = p.selector()
	if c.who.id == record.Player {
		p.expected("an entity, as the player cannot " + c.verb.name + " himself")
	}
}

func (p *parser) damage(c *Command) {
	c.who = p.selector()
	c.amount = p.numberInRange(p.word(), 0, maxNumber)
	if c.amount == 0 {
		p.expected("more than 0 points")
	}
}

func (p *parser) state(c *Command) {
	if p.more() {
		c.who = p.selector()
	}
}

func (p *parser) expect(c *Command) {
	switch {
	case p.keyword("gone"):
		c.expectation = expectGone
		c.who = p.selector()
		return
	case p.keyword("state"):
		c.expectation = expectState
		c.who = p.selector()
	case p.keyword("none"):
		c.expectation = expectNoEvent
	}
	if !p.more() {
		p.expected("a predicate")
		return
	}
	compiled, err := query.Compile([]string{p.line[p.start:]}, false)
	p.end = len(p.line)
	c.test = p.predicate(compiled, err)
}

// selector reads "player", an id such as #14, or a predicate in parentheses.
func (p *parser) selector() *selector {
	if p.more() && p.line[p.start] == '(' {
		compiled, length, err := query.CompileGroup(p.line[p.start:])
		p.end += length
		return &selector{predicate: p.predicate(compiled, err)}
	}
	if p.keyword("player") {
		return &selector{id: record.Player}
	}
	digits, hasHash := strings.CutPrefix(p.word(), "#")
	id, err := strconv.ParseUint(digits, 10, 31)
	if !hasHash || err != nil {
		p.expected("an entity's id, such as #14, or a predicate in parentheses")
	}
	return &selector{id: record.EntityRef(id)}
}

// predicate records what has been compiled from the last word. It moves an error's position from the predicate to the
// line.
func (p *parser) predicate(compiled *query.Predicate, err error) predicate {
	if fault, placed := errors.AsType[*diag.Error](err); placed {
		column := fault.Column + utf8.RuneCountInString(p.line[:p.start])
		fault.Pos = diag.Pos{File: p.pos.File, Line: p.pos.Line, Column: column}
		fault.Source = p.line
	}
	p.err = cmp.Or(p.err, err)
	p.predicates = append(p.predicates, p.line[p.start:p.end])
	return predicate{compiled, strings.TrimSpace(p.line[p.start:p.end])}
}

// more skips blanks, and reports whether anything follows them.
func (p *parser) more() bool {
	p.end = len(p.line) - len(strings.TrimLeft(p.line[p.end:], " \t"))
	p.start = p.end
	return p.end < len(p.line)
}

// word reads the next word, which is empty at the end of the line.
func (p *parser) word() string {
	p.more()
	if length := strings.IndexAny(p.line[p.end:], " \t"); length >= 0 {
		p.end += length
	} else {
		p.end = len(p.line)
	}
	return p.line[p.start:p.end]
}

// keyword reads the next word only if it is the wanted word, and reports whether it was.
func (p *parser) keyword(want string) bool {
	if p.word() != want {
		p.end = p.start
	}
	return p.end > p.start
}

func (p *parser) number() float64 { return p.numberInRange(p.word(), -maxNumber, maxNumber) }

func (p *parser) numberInRange(text string, low, high float64) float64 {
	x, ok := decimal.Parse(text)
	if !ok {
		p.expected("a number")
	} else if x < low || x > high {
		p.expected("a number from " + decimal.String(low) + " to " + decimal.String(high) + ", which is the limit")
	}
	return min(max(x, low), high)
}

// expected records a syntax error at the last word, unless the parser has an error already.
func (p *parser) expected(what string) {
	if p.err == nil {
		p.err = p.errorf("expected %s; the command is: %s", what, p.syntax)
	}
}

func (p *parser) errorf(format string, args ...any) *diag.Error {
	err := diag.At(p.pos.File, p.line, p.start, format, args...)
	err.Line = p.pos.Line
	return err
}
