package play

import (
	"path/filepath"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/sim"
)

// Move is the player's input for a tick, and the angles that change in it.
type Move struct {
	Cmd        sim.UserCmd
	Yaw, Pitch *float64
}

// TurnTo returns the move that turns the player from some angles to a yaw and a pitch.
func TurnTo(angles geom.Vec, yaw, pitch float64) Move {
	return Move{Yaw: ifChanged(angles[1], yaw), Pitch: ifChanged(angles[0], pitch)}
}

// ifChanged returns a pointer to the new value, or nil if it equals the old value.
func ifChanged(from, to float64) *float64 {
	if from == to {
		return nil
	}
	return &to
}

// AnglesAfter returns the player's angles as the move sets them.
func (m *Move) AnglesAfter(angles geom.Vec) geom.Vec {
	return geom.Vec{valueOr(m.Pitch, angles[0]), valueOr(m.Yaw, angles[1]), angles[2]}
}

// Continues reports whether a tick of the move can share the line of an earlier move.
func (m *Move) Continues(earlier *Move) bool { return *m == Move{Cmd: earlier.Cmd} }

// Line returns the command that makes the move for some ticks.
func (m *Move) Line(ticks int) string {
	words := ""
	values := [...]*float64{m.Yaw, m.Pitch, ifChanged(0, m.Cmd.Forward), ifChanged(0, m.Cmd.Side), ifChanged(0, m.Cmd.Up)}
	for i, x := range values {
		if x != nil {
			words += " " + moveOptions[i] + "=" + decimal.String(*x)
		}
	}
	if m.Cmd.Jump {
		words += " jump"
	}
	if m.Cmd.Attack {
		words += " attack"
	}
	seconds := decimal.String(sim.Seconds(ticks))
	if words == "" {
		return "wait " + seconds
	}
	return "move " + seconds + words
}

// HeaderComment returns the comment that tells how to run a play file, as a shell would take it.
func HeaderComment(name string, arguments []string) string {
	words := append([]string{"mapsim", "--play", name}, arguments...)
	for i, word := range words {
		isSpecial := func(c rune) bool { return c <= ' ' || strings.ContainsRune("!\"#$&'()*;<>?[\\]`{|}~", c) }
		if strings.ContainsFunc(word, isSpecial) {
			words[i] = "'" + strings.ReplaceAll(diag.Escape(word), "'", `'\''`) + "'"
		}
	}
	return "# " + strings.Join(words, " ")
}

// FileNameFor returns the name that a map's play file is given.
func FileNameFor(mapFile string) string {
	stem, _, _ := strings.Cut(filepath.Base(mapFile), ".")
	return strings.Trim(stem, "<>") + ".play"
}
