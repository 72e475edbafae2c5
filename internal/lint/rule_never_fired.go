package lint

import (
	"fmt"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/stream"
)

var neverFired = Rule{
	Name: "never-fired", Summary: "An entity waits for a use that nothing the player can do leads to", Whole: true, Worst: stream.Warning,
	check: func(p *pass) {
		for _, part := range p.Parts {
			if !part.Waits {
				continue
			}
			var idle classes.Modes
			for mode := range part.Modes.Each() {
				if isIdle(p, part, mode) {
					idle |= mode
				}
			}
			// What is left idle in only some modes is a fault only if the player would miss it there.
			for mode := range idle.Each() {
				if idle == part.Modes || isMissed(p, part, mode) {
					p.report(part, mode, fault{key: "targetname", message: whyIdle(p, part, mode)})
				}
			}
		}
	},
}

func isIdle(p *pass, part *graph.Part, mode classes.Modes) bool {
	if p.activity(mode).Works(part) {
		return false
	}
	// A keyed door is missing-key's, and a group's unnamed doors are told of by its named ones.
	group := part.Group(mode)
	_, named := part.Lookup("targetname")
	return group == nil || group.Keyed == nil && (named || len(group.Doors) == 1)
}

// isMissed reports whether it shows in a mode that a part does nothing. Logic
// shows only in what it would set off, which has its own finding.
func isMissed(p *pass, part *graph.Part, mode classes.Modes) bool {
	switch part.Role {
	case classes.Relay, classes.Counter, classes.Trigger, classes.Shooter, classes.Teleporter:
		return false
	}
	return true
}

func whyIdle(p *pass, part *graph.Part, mode classes.Modes) string {
	if len(part.Names) == 0 {
		if part.Role == classes.Door && part.Flags()&classes.DoorAlone != 0 {
			return "it never opens: it has no name, health or key, and the flag 4 (don't link) takes away its trigger field"
		}
		return "it waits to be used, but has no name"
	}
	n := part.Names[0]
	waits := "it waits for " + diag.Quote(n.Text) + ", "
	if part.Renamed&mode != 0 {
		return waits + "but loses that name to a door that it touches"
	}
	var sender *graph.Wire
	for _, w := range n.Wires {
		if sender == nil || w.From.Modes&mode != 0 && (sender.From.Modes&mode == 0 || w.Uses() && !sender.Uses()) {
			sender = w
		}
		if sender.Uses() && sender.From.Modes&mode != 0 {
			break
		}
	}
	switch {
	case sender == nil:
		return waits + "which nothing fires"
	case sender.From.Modes&mode == 0:
		return fmt.Sprintf("%sbut %s, which would fire it, is not there", waits, sender.From)
	case sender.Dead != graph.Live:
		return fmt.Sprintf("%sbut %s never sends its %s", waits, sender.From, sender.Key)
	case !sender.Uses():
		return fmt.Sprintf("%sbut the %s of %s is a %s link, which fires nothing", waits, sender.Key, sender.From, sender.Kind)
	case sender.From.Role == classes.Counter && p.activity(mode).Uses(sender.From) > 0:
		return fmt.Sprintf("%sbut %s, which would fire it, never reaches its count", waits, sender.From)
	}
	return fmt.Sprintf("%sbut %s, which would fire it, is never set off", waits, sender.From)
}
