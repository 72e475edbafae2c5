package solve

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/decimal"
	"mappipe/internal/diag"
	"mappipe/internal/game"
	"mappipe/internal/geom"
	"mappipe/internal/pilot"
	"mappipe/internal/play"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// write returns the play file of a goal's run, if that holds up.
func (l *puzzle) write(g *goal) (route string, ok bool) {
	orders := g.run.Orders()
	var lines []string
	for i := range orders {
		lines = append(lines, orders[i].String())
	}
	expect := l.expectation(g)
	events, ok := l.replay(strings.Join(append(lines, expect), "\n"))
	if !ok || !l.isSteady(g, orders) {
		return "", false
	}
	var text strings.Builder
	w := g.run.World
	fmt.Fprintf(&text, "# A way to %s %s: %s seconds, with %v health left.\n", the(g.part), l.mode, decimal.String(float64(w.Ticks()*10/sim.TicksPerSecond)/10), w.Player().Health)
	// What he is about comes ahead of the commands that bring it about.
	story, tick, since := l.story(g, events), 0, -1
	for i, line := range lines {
		for ; len(story) > 0 && (tick > since || tick == since && !orders[i].IsShot || i == len(lines)-1); story = story[1:] {
			since = story[0].tick
			fmt.Fprintf(&text, "\n# %s\n", story[0].words)
		}
		text.WriteString(line + "\n")
		tick += orders[i].Ticks
	}
	return text.String() + "\n" + expect + "\n", true
}

// expectation returns the command that checks a goal, at the end of its run.
func (l *puzzle) expectation(g *goal) string {
	if slices.ContainsFunc(g.run.Since(nil), func(event stream.Event) bool { return l.goalTold(&event) == g }) {
		return fmt.Sprintf("expect event=%s id=%d", g.event, g.part.ID)
	}
	return fmt.Sprintf("expect state player health>0 near(%s, 2)", point(g.run.World.Player().Origin))
}

// replay runs a play file as mapsim would. It returns the events, and whether all has gone well.
func (l *puzzle) replay(text string) (events []stream.Event, ok bool) {
	commands, err := play.Parse(diag.Pos{Line: 1}, text)
	if ok = true; err != nil {
		return nil, false
	}
	w, err := play.Run(l.graph.Map, game.Quake{Script: l.graph.Script}, l.Settings, commands, play.Output{
		Event: func(event stream.Event) error {
			events = append(events, event)
			return nil
		},
		Warn: func(error) {},
		Fail: func(error) { ok = false },
	})
	return events, ok && err == nil && w.Player().Health > 0
}

// isSteady reports whether a run still comes to its goal if its numbers are a little off all along,
// by far more than another processor's rounding would put them.
func (l *puzzle) isSteady(g *goal, orders []pilot.Order) bool {
	const off, near = 2e-11, 0.5 // map units
	for _, nudge := range [...]geom.Vec{{off, -off}, {-off, off}} {
		w, isTold := l.start.Clone(), false
		for i := range orders {
			player := w.Player()
			player.Origin, player.Velocity = player.Origin.Add(nudge), player.Velocity.Mul(1+nudge[0]/1000)
			if i%2 == 1 {
				// So it does not add up.
				nudge = nudge.Mul(-1)
			}
			if orders[i].Do(w) != nil {
				return false
			}
			events, _ := w.Take()
			isTold = isTold || slices.ContainsFunc(events, func(event stream.Event) bool { return l.goalTold(&event) == g })
		}
		if w.Player().Health <= 0 || !isTold && w.Player().Origin.Sub(g.run.World.Player().Origin).Len() > near {
			return false
		}
	}
	return true
}
