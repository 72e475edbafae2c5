package lint

import (
	"fmt"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/graph"
	"mappipe/internal/stream"
)

// danglingTarget reports a link whose name no entity has.
var danglingTarget = rule{"dangling-target", func(p *pass) {
	// Each guess compares every name, so a map full of faults gets only some.
	guesses := 100
	for link := range p.graph.Dangling() {
		severity, effect := danglingEffect(link)
		message := fmt.Sprintf("its %s %s names no entity, so %s", link.Key, diag.Quote(link.Name), effect)
		if guesses--; guesses >= 0 {
			message += diag.Suggest(link.Name, p.graph.Names())
		}
		modes := classes.ModesOf(p.graph.Map.Game, link.From)
		if modes == 0 {
			severity = stream.Warning
		}
		p.report(link.From, severity, modes, message)
	}
}}

// danglingEffect tells what comes of a dangling link. It is an error if the
// game quits, or if the sender is there to fire and so has no purpose left.
func danglingEffect(link graph.Link) (stream.Severity, string) {
	class := link.From.Class()
	switch {
	case link.Kind == classes.Teleport:
		return stream.Error, "the game quits when something enters it"
	case link.Kind == classes.Path && class != "path_corner":
		return stream.Error, "the game quits when it sets off"
	case link.Kind == classes.Path:
		return stream.Warning, "a monster stops here, and the game quits if a train goes on from here"
	case link.Kind == classes.Aim:
		return stream.Warning, "it is not aimed"
	case link.Kind == classes.Kill:
		return stream.Warning, "it removes nothing"
	}
	switch class {
	case "func_button", "trigger_once", "trigger_multiple", "trigger_relay", "trigger_counter":
		return stream.Error, "it sets nothing off"
	}
	return stream.Warning, "it sets nothing off"
}
