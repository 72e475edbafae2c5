package solve

import (
	"fmt"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
)

// writeRoute returns the play file of a goal's run, unless the run fails to replay or rounding noise would change it.
func (p *problem) writeRoute(g *goal) (route string, ok bool) {
	commands := g.run.Commands()
	var lines []string
	for i := range commands {
		lines = append(lines, commands[i].String())
	}
	expect := p.expectation(g)
	_, events, ok := p.replay(strings.Join(append(lines, expect), "\n"))
	if !ok || !g.run.IsRobust(p.start) {
		return "", false
	}
	var text strings.Builder
	w, unit := g.run.World, "seconds"
	seconds := decimal.String(float64(w.Ticks()*10/sim.TicksPerSecond) / 10)
	if seconds == "1" {
		unit = "second"
	}
	fmt.Fprintf(&text, "# A way to %s %s: %s %s, with %v health left.\n",
		the(g.entity), p.mode, seconds, unit, sim.Round(w.Player().Health))
	// The comment for a step goes before the commands that carry the step out.
	steps := p.routeSteps(g, events)
	tick := 0
	since := -1
	for i, line := range lines {
		isDue := func(step routeStep) bool {
			return tick > since || step.tick == since || tick == since && commands[i].Ticks > 0 || i == len(lines)-1
		}
		for ; len(steps) > 0 && isDue(steps[0]); steps = steps[1:] {
			if steps[0].tick != since {
				text.WriteString("\n")
			}
			since = steps[0].tick
			fmt.Fprintf(&text, "# %s\n", steps[0].text)
		}
		text.WriteString(line + "\n")
		tick += commands[i].Ticks
	}
	return text.String() + "\n" + expect + "\n", true
}

// expectation returns the expect command that checks a goal at the end of its run.
func (p *problem) expectation(g *goal) string {
	for _, event := range g.run.EventsSince(nil) {
		switch {
		case p.goalReachedBy(&event) != g:
		case event.ID == record.Player:
			return fmt.Sprintf("expect event=%s", event.Event)
		default:
			return fmt.Sprintf("expect event=%s id=%d", event.Event, event.ID)
		}
	}
	return fmt.Sprintf("expect state player health>0 near(%s, 2)", formatPoint(g.run.World.Player().Origin))
}

// replay runs a play file as mapsim would. It returns the world, the events, and whether the file
// passed and left the player alive.
func (p *problem) replay(text string) (w *sim.World, events []record.Event, ok bool) {
	commands, err := play.Parse(diag.Pos{Line: 1}, text)
	ok = true
	if err != nil {
		return nil, nil, false
	}
	w, err = play.Run(p.graph.Map, p.Game, p.Settings, commands, play.Output{
		Event: func(event record.Event) error {
			events = append(events, event)
			return nil
		},
		Warn: func(error) {},
		Fail: func(error) { ok = false },
	})
	return w, events, ok && err == nil && w.Player().Health > 0
}
