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

// placement is some parts, and the level as the game has it once they have
// dropped into place. It has no world for a mode that cannot be loaded.
type placement struct {
	parts  []*graph.Part
	worlds [4]*sim.World
}

// eachPlaced visits each point entity in each mode in which it exists and the level can be loaded.
func (p *pass) eachPlaced(visit func(part *graph.Part, mode classes.Modes, w *sim.World)) {
	if p.placed == nil && p.Rules.Game == level.Quake && p.hasWalls() {
		p.load()
	}
	for _, placed := range p.placed {
		for _, part := range placed.parts {
			for mode := range part.Modes.Each() {
				if w := placed.worlds[mode.Index()]; w != nil {
					visit(part, mode, w)
				}
			}
		}
	}
}

// bodiesAtOnce is how many monsters and items are dropped in one world. Each is
// traced against all in its way, so a heap of them all at once would be quadratic.
const bodiesAtOnce = 500

func (p *pass) load() {
	// Only what is solid, and the corners at which trains start, decide where a body ends up.
	var setting, bodies, others []*graph.Part
	for _, part := range p.Parts {
		p.wallsVary = p.wallsVary || len(part.Brushes) > 0 && p.isOmitted(part)
		switch {
		case part.IsWorld(), len(part.Brushes) > 0 && (!classes.IsHidden(part.Class()) || part.Number("health") != 0):
			setting = append(setting, part)
		case len(part.Brushes) > 0:
		case hasBody(part):
			bodies = append(bodies, part)
		default:
			others = append(others, part)
		}
		if first := targetOf(part); part.Role == classes.Train && first != nil {
			for mode := range first.Name.Borne.Each() {
				setting = append(setting, first.Name.First(mode))
			}
		}
	}
	shapes := sim.NewShapes(p.Shaper)
	for start := 0; start == 0 || start < len(bodies); start += bodiesAtOnce {
		some := bodies[start:min(start+bodiesAtOnce, len(bodies))]
		p.placed = append(p.placed, placement{slices.Concat(some, others), p.loadWith(slices.Concat(setting, some), shapes)})
		others = nil
	}
}

func (p *pass) loadWith(parts []*graph.Part, shapes *sim.Shapes) (worlds [4]*sim.World) {
	slices.SortFunc(parts, func(a, b *graph.Part) int { return a.Index - b.Index })
	var entities []*level.Entity
	for _, part := range slices.Compact(parts) {
		entities = append(entities, part.Entity)
	}
	for mode := range classes.AllModes.Each() {
		settings := sim.Settings{
			Skill: min(mode.Index(), 2), Deathmatch: mode == classes.Deathmatch,
			Gravity: sim.DefaultGravity, NoTarget: true, NoPatrol: true, KeepGoing: true,
		}
		// What stops a level from loading is a finding of some other rule.
		if w, err := sim.Load(p.Map.With(entities), game.Quake{}, settings, shapes); err == nil {
			worlds[mode.Index()] = w
		}
	}
	return worlds
}

func hasBody(part *graph.Part) bool {
	_, has := classes.Box(part.Class())
	return has
}

// hasBrushes reports whether any entity has brushes.
func (p *pass) hasBrushes() bool {
	return slices.ContainsFunc(p.Parts, func(part *graph.Part) bool { return len(part.Brushes) > 0 })
}

// hasWalls reports whether the level has any geometry.
func (p *pass) hasWalls() bool {
	return slices.ContainsFunc(p.Parts, func(part *graph.Part) bool { return part.Role == classes.Compiled && len(part.Brushes) > 0 })
}

// quakeFlags are the spawnflags that the original game's monsters and items have, besides those for modes.
const quakeFlags = 15

// isPlain reports whether a monster or item drops into place as in Quake. A mod's
// may have a flag to hang in the air, or to appear later.
func isPlain(part *graph.Part) bool {
	return part.Original || part.Role != classes.Unknown && part.Flags()&^(quakeFlags|classes.AllModes.Flags()) == 0
}

// isLost reports whether the game has removed an item or a prop as it dropped.
func isLost(part *graph.Part, w *sim.World) bool {
	e, _ := w.Of(part.Entity)
	return e == nil && isPlain(part) && hasBody(part) && !classes.IsMonster(part.Class())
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
