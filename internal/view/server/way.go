package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
)

// maxWaySeconds limits the way into a finding, which is played in one go.
const maxWaySeconds = 15 * 60

// playWay runs the commands that lead into a finding. It stops at the first that is not valid.
func (g *game) playWay(lines []string) {
	if err := checkWay(lines); err != nil {
		g.warn(err)
		return
	}
	before := g.angles()
	for _, line := range lines {
		if !g.runLine(line) {
			break
		}
		g.recording.addLine(line)
	}
	g.countForcedTurn(before)
}

// checkWay refuses commands that are not a player's own, or that take too long.
func checkWay(lines []string) error {
	if len(lines) == 0 {
		return errors.New("that finding has no way in")
	}
	total := 0.0
	for _, line := range lines {
		words := strings.Fields(line)
		isOneCommand := len(words) > 1 && !strings.ContainsAny(line, "\r\n")
		if !isOneCommand || !slices.Contains([]string{"move", "wait", "shoot", "impulse"}, words[0]) {
			return fmt.Errorf("a way in has only move, wait, shoot and impulse, one to a line, and not %s", diag.Quote(line))
		}
		if words[0] != "move" && words[0] != "wait" {
			continue
		}
		seconds, ok := decimal.Parse(words[1])
		if !ok || seconds < 0 {
			return fmt.Errorf("%s in the way in needs a number of seconds", diag.Quote(line))
		}
		total += seconds
	}
	if total > maxWaySeconds {
		return fmt.Errorf("a way in may last %d minutes in the browser; mapsim --play has no such limit", maxWaySeconds/60)
	}
	return nil
}
