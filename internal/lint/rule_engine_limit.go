package lint

import (
	"fmt"

	"mappipe/internal/classes"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// The limits of the original engine and its light compiler. Today's engines lift them.
const (
	maxEntities = 600
	maxModels   = 256
	maxStatics  = 128
	maxSwitched = 32 // styles, one for each name among the lights

	// reservedSlots is the world, the player and the four corpses that he may leave.
	reservedSlots = 6
)

var engineLimit = Rule{
	Name: "engine-limit", Summary: "The level has more of something than the original engine holds", Whole: true, Worst: stream.Warning,
	check: func(p *pass) {
		if p.Rules.Game != level.Quake || p.Rules.Foreign {
			return
		}
		limit := func(modes classes.Modes, count, most int, what string) {
			if count > most {
				p.report(p.world, modes, fault{subject: what, message: fmt.Sprintf("the level has %d %s, and the original engine holds %d", count, what, most)})
			}
		}
		models, styles := 1, map[string]bool{}
		for _, part := range p.Parts {
			if part.Role != classes.Compiled && len(part.Brushes) > 0 {
				models++
			}
			if part.Role == classes.Light && len(part.Names) > 0 && part.Number("style") == 0 {
				styles[part.Names[0].Text] = true
			}
		}
		limit(classes.AllModes, models, maxModels, "brush models")
		limit(classes.AllModes, len(styles), maxSwitched, "switched light styles")
		for mode := range classes.AllModes.Each() {
			entities, statics := census(p, mode)
			limit(mode, entities, maxEntities, "live entities")
			limit(mode, statics, maxStatics, "static entities")
			checkDepth(p, mode)
		}
	},
}

// census counts the entities that are there once the level has loaded, with the triggers that plats and doors make.
func census(p *pass, mode classes.Modes) (entities, statics int) {
	entities = reservedSlots
	for _, part := range graph.In(p.Parts, mode) {
		switch group := part.Group(mode); {
		case part.Role == classes.Static:
			statics++
		case part.Role == classes.Plat, group != nil && group.Field && group.Doors[0] == part:
			entities += 2
		case part.Lasts && p.class(part) != nil:
			entities++
		}
	}
	return entities, statics
}

// checkDepth reports the deepest chain of firings, if it overflows the game's stack.
func checkDepth(p *pass, mode classes.Modes) {
	var head *graph.Part
	calls, most := newChains(p.Graph, mode).calls, sim.MaxCalls
	for _, part := range p.Parts {
		if calls[part.Index] > most {
			head, most = part, calls[part.Index]
		}
	}
	if head != nil {
		p.report(head, mode, fault{key: "target", general: true, subject: "calls", message: fmt.Sprintf(
			"it starts a chain of firings that takes %d calls, at 1 for a relay and 3 for a trigger, and the original engine holds %d; a delay would break it up", most, sim.MaxCalls)})
	}
}
