// Package play reads the commands that drive a simulation, runs them, judges
// their expectations, and tells what happened as a timeline.
//
// A play file has one command a line. Blank lines and lines that start with "#" are skipped. A whole file is parsed and
// checked against the map before anything runs, so a typo on the last line does not cost a run.
package play

import (
	"fmt"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// Command is one line of a play file.
type Command struct {
	verb *verb
	// at is an error with no message, at the command's first argument.
	at diag.Error

	// The comments on the fields below name the verbs that use them.
	name        string          // fire, give, shoot; input and output, if there is no who
	port, value string          // input, output
	who         *selector       // use, touch, damage, state, expect
	ticks       int             // wait, move
	cmd         sim.UserCmd     // move
	yaw, pitch  *float64        // move, place, shoot
	amount      float64         // damage
	origin      geom.Vec        // place
	impulse     uint8           // impulse
	expectation expectationKind // expect
	test        predicate
}

// predicate is a compiled predicate, and its text.
type predicate struct {
	*query.Predicate
	text string
}

// selector says which entities a command is about: the player, an entity by its id, or all that match a predicate.
type selector struct {
	id        record.EntityRef
	predicate predicate
}

// verb is a kind of command.
type verb struct {
	name   string
	syntax string // how the command is written
	help   string
	parse  func(*parser, *Command)
	run    func(*Session, *Command) error
}

//nolint:lll // a table
var verbs = []verb{
	{"wait", "wait SECONDS", "let time pass, at 72 ticks a second", (*parser).wait, (*Session).move},
	{"move", "move SECONDS [yaw=A] [pitch=A] [forward=V] [side=V] [up=V] [jump] [attack]", "hold keys; walking is 200, running 400", (*parser).move, (*Session).move},
	{"impulse", "impulse N", "send that impulse in the next tick; 1 to 8 pick a weapon", (*parser).impulse, (*Session).impulse},
	{"shoot", "shoot YAW PITCH [WEAPON]", "fire one shot along that line, without turning", (*parser).shoot, (*Session).shoot},
	{"place", "place X Y Z [YAW]", "put the player there", (*parser).place, (*Session).place},
	{"fire", "fire NAME", "use every entity with that targetname", (*parser).name, (*Session).fire},
	{"use", "use WHO", "use just that entity, named or not", (*parser).nonPlayer, (*Session).use},
	{"input", "input NAME|WHO INPUT [VALUE]", "send one of Source's inputs; NAME is as in a connection", (*parser).port, (*Session).input},
	{"output", "output NAME|WHO OUTPUT [VALUE]", "make it fire one of its outputs", (*parser).port, (*Session).output},
	{"touch", "touch WHO", "bump a button or door, enter a trigger, take an item", (*parser).nonPlayer, (*Session).touch},
	{"damage", "damage WHO POINTS", "hurt something", (*parser).damage, (*Session).damage},
	{"give", "give CLASSNAME", "hand the player an item or weapon", (*parser).name, (*Session).give},
	{"state", "state [WHO]", "write where everything is, or how WHO is", (*parser).state, (*Session).state},
	{"expect", "expect [none] PRED | state WHO PRED | gone WHO", "check the events since the last expect, or an entity now", (*parser).expect, (*Session).expect},
	{"also", "also [none] PRED | state WHO PRED | gone WHO", "check more, of the same events", (*parser).expect, (*Session).also},
}

// Help lists the commands.
func Help() string {
	const column = 20
	text := ""
	for _, v := range verbs {
		gap := ""
		if len(v.syntax) >= column {
			gap = fmt.Sprintf("\n  %*s", column, "")
		}
		text += fmt.Sprintf("  %-*s%s%s\n", column, v.syntax, gap, v.help)
	}
	return text + "WHO is player, #ID (an entity's place in the file) or (PRED). PRED is a predicate, as in mapgrep.\n"
}

func (c *Command) isExpectation() bool { return c.verb.name == "expect" || c.verb.name == "also" }

// errorf returns an error at the command's first argument.
func (c *Command) errorf(format string, args ...any) error {
	err := c.at
	err.Message = fmt.Sprintf(format, args...)
	return &err
}
