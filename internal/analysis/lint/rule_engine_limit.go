package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

const (
	// maxSwitched is how many light styles are left for the compiler to give out, one for each name among the lights.
	maxSwitched = 32
	// reservedSlots is the world, the player and the four corpses that he may leave.
	reservedSlots = 6
)

var engineLimit = rule{
	Rule: finding.Rule{
		Name:            "engine-limit",
		Summary:         "The level has more of something than the engine holds",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Warning,
	},
	check: func(p *pass) {
		if p.Classes.Game != level.Quake || p.Classes.IsUnknownGame {
			return
		}
		engine := p.options.Engine
		limit := func(modes classes.Modes, count, most int, what string) {
			if count > most {
				p.report(p.world, modes, fault{subject: what, message: fmt.Sprintf("the level has %d %s, and %s holds %d", count, what, engine, most)})
			}
		}
		models, styles := 1, map[string]bool{}
		for _, part := range p.Nodes {
			if part.Role != classes.Compiled && len(part.Brushes) > 0 {
				models++
			}
			if part.Role == classes.Light && len(part.Names) > 0 && part.Number("style") == 0 {
				styles[part.Names[0].Text] = true
			}
		}
		limit(classes.AllModes, models, engine.Limits().Models, "brush models")
		limit(classes.AllModes, len(styles), maxSwitched, "switched light styles")
		for mode := range classes.AllModes.Each() {
			entities, statics := census(p, mode)
			limit(mode, entities, engine.Limits().Entities, "live entities")
			limit(mode, statics, engine.Limits().Statics, "static entities")
			checkDepth(p, mode)
		}
	},
}

// census counts the entities that are there once the level has loaded, with the triggers that plats and doors make.
func census(p *pass, mode classes.Modes) (entities, statics int) {
	entities = reservedSlots
	for _, part := range wiring.InMode(p.Nodes, mode) {
		switch group := part.Group(mode); {
		case part.Role == classes.Static:
			statics++
		case part.Role == classes.Plat, group != nil && group.HasTriggerField && group.Doors[0] == part:
			entities += 2
		case part.Persists && p.class(part) != nil:
			entities++
		}
	}
	return entities, statics
}

// checkDepth reports the deepest chain of firings, if it overflows the game's stack.
func checkDepth(p *pass, mode classes.Modes) {
	var head *wiring.Node
	engine := p.options.Engine
	calls, most := newChains(p.Graph, mode).calls, engine.Limits().Calls
	for _, part := range p.Nodes {
		if calls[part.Index] > most {
			head = part
			most = calls[part.Index]
		}
	}
	if head != nil {
		p.report(head, mode, fault{key: "target", general: true, subject: "calls", message: fmt.Sprintf(
			"it starts a chain of firings that takes %d calls, at 1 for a relay and 3 for a trigger, and %s holds %d; a delay would break it up",
			most, engine, engine.Limits().Calls)})
	}
}
