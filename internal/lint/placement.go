package lint

import (
	"slices"

	"mappipe/internal/classes"
	"mappipe/internal/game"
	"mappipe/internal/geom"
	"mappipe/internal/graph"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// placement is the level as the game has it once everything has dropped into
// place. It has no world for a mode that cannot be simulated.
type placement [4]*sim.World

// eachPlaced visits each part in each mode in which it exists and the level can be loaded.
func (p *pass) eachPlaced(visit func(part *graph.Part, mode classes.Modes, w *sim.World)) {
	if p.placed == nil {
		p.placed = p.load()
	}
	for _, part := range p.Parts {
		for mode := range part.Modes.Each() {
			if w := p.placed[mode.Index()]; w != nil {
				visit(part, mode, w)
			}
		}
	}
}

func (p *pass) load() *placement {
	placed, shapes := &placement{}, sim.NewShapes(p.Shaper)
	if p.Map.Game != level.Quake || !p.hasWalls() {
		return placed
	}
	// Lights and the like neither move nor block, and are most of a level.
	var bodies []*level.Entity
	for _, part := range p.Parts {
		if len(part.Brushes) > 0 || part.IsWorld() || len(part.Names) > 0 || hasBody(part) {
			bodies = append(bodies, part.Entity)
		}
	}
	for mode := range p.options.Modes.Each() {
		settings := sim.Settings{
			Skill: min(mode.Index(), 2), Deathmatch: mode == classes.Deathmatch,
			Gravity: sim.DefaultGravity, NoTarget: true, NoPatrol: true, KeepGoing: true,
		}
		// What stops a level from loading is a finding of some other rule.
		if w, err := sim.Load(p.Map.With(bodies), game.Quake{}, settings, shapes); err == nil {
			placed[mode.Index()] = w
		}
	}
	return placed
}

func hasBody(part *graph.Part) bool {
	_, has := classes.Box(part.Class())
	return has
}

// hasWalls reports whether the level has geometry, and all of it is in its own file.
func (p *pass) hasWalls() bool {
	return len(p.ofClass("misc_external_map")) == 0 &&
		slices.ContainsFunc(p.Parts, func(part *graph.Part) bool { return part.Role == classes.Compiled && len(part.Brushes) > 0 })
}

// isLost reports whether the game has removed an item or a prop as it dropped.
func isLost(part *graph.Part, w *sim.World) bool {
	e, _ := w.Of(part.Entity)
	return e == nil && part.Original && hasBody(part) && !classes.IsMonster(part.Class())
}

// inWords names what something is stuck in.
func inWords(solid *sim.Entity) string {
	if solid.Ref == sim.Worldspawn {
		return "the world's brushes"
	}
	return solid.String()
}

// originOf is where the game reads a part to be.
func originOf(part *graph.Part) geom.Vec {
	origin, _ := part.Vector("origin")
	return origin
}
