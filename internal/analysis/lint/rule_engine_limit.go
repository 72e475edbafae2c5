package lint

import (
	"fmt"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

const (
	// maxSwitchedStyles is the number of light styles that the compiler can assign. Each targetname among the lights
	// takes a style.
	maxSwitchedStyles = 32
	// reservedSlots counts the edicts of the world, the player and the body queue's four corpses.
	reservedSlots = 6
)

var engineLimit = rule{
	Rule: finding.Rule{
		Name:            "engine-limit",
		Summary:         "The level has more of something than the engine holds, or a version that it does not load",
		NeedsWholeLevel: true,
		MaxSeverity:     record.Error,
		Effect:          "The engine quits, or leaves things out, when the limit is passed",
		Remedy:          "Use fewer of what the message counts, or name the engine that is meant with --engine",
	},
	check: func(p *pass) {
		if p.Map.Compiled != nil && (p.Classes.Profile.HasQuakeClasses || p.options.IsEngineNamed) {
			checkCompiledLimits(p)
		}
		if !p.Classes.Profile.HasQuakeClasses || p.Classes.IsUnknownGame {
			return
		}
		models := 1
		styles := map[string]bool{}
		for _, node := range p.Nodes {
			if node.Role != classes.Compiled && node.HasBrushModel() {
				models++
			}
			if node.Role == classes.Light && len(node.Names) > 0 && node.Number("style") == 0 {
				styles[node.Names[0].Text] = true
			}
		}
		if p.Map.Compiled != nil {
			// The engine loads every model, be it used or not.
			models = len(p.Map.Compiled.Models)
		}
		p.checkCount(classes.AllModes, len(styles), maxSwitchedStyles, "switched light styles")
		limits := p.options.Engine.Limits()
		for mode := range classes.AllModes.Each() {
			var entities, statics int
			if loaded := p.modLevel(mode); loaded != nil {
				entities = loaded.Slots()
				statics = loaded.log.Statics
				p.checkCount(mode, loaded.log.Models, limits.Models, "models")
				p.checkCount(mode, loaded.log.Sounds, limits.Sounds, "sounds")
			} else {
				entities, statics = countEdicts(p, mode)
				p.checkCount(mode, models, limits.Models, "brush models")
			}
			p.checkCount(mode, entities, limits.Entities, "live entities")
			p.checkCount(mode, statics, limits.Statics, "static entities")
			checkStackDepth(p, mode)
		}
	},
}

// checkCount reports the level if it has more of something than the engine holds.
func (p *pass) checkCount(modes classes.Modes, count, capacity int, what string) {
	if count > capacity {
		message := fmt.Sprintf("the level has %d %s, and %s holds %d", count, what, p.options.Engine, capacity)
		p.report(p.world, modes, fault{subject: what, fatal: true, message: message})
	}
}

// countEdicts counts the entities that exist once the level has loaded, including the trigger fields of plats and
// doors.
func countEdicts(p *pass, mode classes.Modes) (entities, statics int) {
	entities = reservedSlots
	for _, node := range wiring.InMode(p.Nodes, mode) {
		switch group := node.Group(mode); {
		case node.Role == classes.Static:
			statics++
		case node.Role == classes.Plat, group != nil && group.HasTriggerField && group.Doors[0] == node:
			entities += 2
		case node.Persists && p.class(node) != nil:
			entities++
		}
	}
	return entities, statics
}

// checkStackDepth reports the deepest chain of firings, if it overflows the game's stack.
func checkStackDepth(p *pass, mode classes.Modes) {
	var head *wiring.Node
	engine := p.options.Engine
	calls := newFireChains(p.Graph, mode).stackDepth
	deepest := engine.Limits().Calls
	if p.hasCode() {
		// A mod may take several calls where id's code takes one, so a far shorter chain is tried.
		deepest /= 8
	}
	for _, node := range p.Nodes {
		if calls[node.Index] > deepest {
			head = node
			deepest = calls[node.Index]
		}
	}
	f := fault{key: "target", isGlobalSubject: true, subject: "calls", fatal: true}
	switch {
	case head == nil:
		return
	case !p.hasCode():
		f.message = fmt.Sprintf("it starts a chain of firings that takes %d calls, at 1 for a relay and 3 for a trigger, "+
			"and %s holds %d; a delay would break it up", deepest, engine, engine.Limits().Calls)
	case p.overflowsInMod(head, mode):
		f.message = fmt.Sprintf("it starts a chain of firings that takes more than the %d calls that %s holds; "+
			"a delay would break it up", engine.Limits().Calls, engine)
	default:
		return
	}
	p.report(head, mode, f)
}
