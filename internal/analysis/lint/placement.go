package lint

import (
	"math"
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// placement is what shows once the game has dropped a level's bodies into place, in each mode in which it can be loaded.
type placement struct {
	stuck, lost []mishap
	// kept holds the modes in which some body of a class stays.
	kept map[string]classes.Modes
	// heaped holds the bodies that were left out, for being too many in one place.
	heaped []*wiring.Node
}

// mishap is what befalls a point entity in one mode.
type mishap struct {
	part *wiring.Node
	mode classes.Modes
	// what is the message for one that is stuck. For one that is lost it names what that was stuck in, if anything.
	what  string
	fatal bool
}

func (p *pass) placement() *placement {
	if p.placed == nil {
		p.placed = (&placement{kept: map[string]classes.Modes{}})
		if p.options.Game != nil && p.Classes.Game == level.Quake && p.hasWalls() {
			p.placed.fill(p)
		}
	}
	return p.placed
}

// Each body is traced against all in its way, so a heap would take quadratic time. Only
// so many are dropped in one block of space, which is as high as they can fall.
const (
	mostHeaped            = 128
	heapWidth, heapHeight = 64, 256
)

func (pl *placement) fill(p *pass) {
	loaded, points := pl.choose(p)
	shapes := sim.NewModelCache(p.Builder)
	var w *sim.World
	var last []*wiring.Node
	for mode := range classes.AllModes.Each() {
		// Skills that have the same entities put them in the same places.
		present := wiring.InMode(loaded, mode)
		if w == nil || mode == classes.Deathmatch || !slices.Equal(present, last) {
			w = load(p.Map, p.options.Game, loaded, mode, shapes)
			last = present
		}
		if w == nil {
			continue
		}
		start := classes.PlayerStart(p.Map, mode)
		for _, part := range wiring.InMode(points, mode) {
			if message, fatal := judgePlace(p, part, mode, w, part.Entity == start); message != "" {
				pl.stuck = append(pl.stuck, mishap{part, mode, message, fatal})
			}
			if isLost(part, w) {
				pl.lost = append(pl.lost, mishap{part: part, mode: mode, what: trapOf(part, w)})
			} else {
				pl.kept[part.Class()] |= mode
			}
		}
	}
}

// load returns nil if the level does not, which is a finding of some other rule.
func load(m *level.Map, game sim.Game, parts []*wiring.Node, mode classes.Modes, shapes *sim.ModelCache) *sim.World {
	entities := make([]*level.Entity, len(parts))
	for i, part := range parts {
		entities[i] = part.Entity
	}
	settings := sim.Settings{
		Skill: min(mode.Index(), 2), Deathmatch: mode == classes.Deathmatch,
		Gravity: sim.DefaultGravity, NoTarget: true, NoPatrol: true,
		// Only some of the level is loaded, so nothing may be removed for the lack of its partner.
		Engine: sim.Original, KeepGoing: true,
	}
	w, err := sim.Load(m.With(entities), game, settings, shapes)
	if err != nil {
		return nil
	}
	return w
}

// choose returns the parts to load, and those to judge. Only what is solid,
// and the corners at which trains start, decide where a body ends up.
func (pl *placement) choose(p *pass) (setting, points []*wiring.Node) {
	loaded := make([]bool, len(p.Nodes))
	heaps := map[geom.Vec]int{}
	for _, part := range p.Nodes {
		switch {
		case len(part.Brushes) > 0 && !p.Classes.IsBuiltIn(part.Class()) && !classes.IsWorldGeometry(part.Class()):
			// A mod's brushes may be anything, so no body is said to be stuck in them.
		case part.IsWorld(), len(part.Brushes) > 0 && (!classes.IsHidden(part.Class()) || part.Number("health") != 0):
			loaded[part.Index] = true
		case len(part.Brushes) > 0:
		case hasBody(part):
			at := originOf(part)
			block := geom.Vec{math.Floor(at[0] / heapWidth), math.Floor(at[1] / heapWidth), math.Floor(at[2] / heapHeight)}
			heaps[block]++
			if heaps[block] <= mostHeaped {
				loaded[part.Index] = true
				points = append(points, part)
			} else {
				pl.heaped = append(pl.heaped, part)
			}
		default:
			points = append(points, part)
		}
		if first := targetOf(part); part.Role == classes.Train && first != nil {
			for mode := range first.Name.Modes.Each() {
				loaded[first.Name.First(mode).Index] = true
			}
		}
	}
	places := make([]geom.Box, len(points))
	for i, part := range points {
		places[i] = geom.BoxAround(originOf(part))
	}
	index := geom.NewBVH(places)
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(part *wiring.Node) bool { return !loaded[part.Index] || isFarDoor(p, part, index) }), points
}

// isFarDoor reports whether a part is a door that, open or shut, comes near none of some places.
func isFarDoor(p *pass, part *wiring.Node, places *geom.BVH) bool {
	// That is more than any body's size and its fall together.
	const near = 512
	if part.Role != classes.Door || len(part.Brushes) == 0 {
		return false
	}
	box := p.Builder.Bounds(p.Map, part.Entity).Moved(p.Map.OriginOffset(part.Entity))
	reach := near + box.Size().Len() + math.Abs(part.Number("lip"))
	return !box.IsEmpty() && !places.AnyTouching(box.Grown(geom.Vec{reach, reach, reach}), func(int) bool { return true })
}

func hasBody(part *wiring.Node) bool {
	_, has := classes.Box(part.Class())
	return has
}

// hasBrushes reports whether any entity has brushes.
func (p *pass) hasBrushes() bool {
	return slices.ContainsFunc(p.Nodes, func(part *wiring.Node) bool { return len(part.Brushes) > 0 })
}

// hasWalls reports whether the level has any geometry.
func (p *pass) hasWalls() bool {
	return slices.ContainsFunc(p.Nodes, func(part *wiring.Node) bool { return part.Role == classes.Compiled && len(part.Brushes) > 0 })
}

// quakeFlags are the spawnflags that the original game's monsters and items have, besides those for modes.
const quakeFlags = 15

// isPlain reports whether a monster or item drops into place as in Quake. A mod's
// may have a flag to hang in the air, or to appear later.
func isPlain(part *wiring.Node) bool {
	return part.Original || part.Role != classes.Unknown && part.SpawnFlags()&^(quakeFlags|classes.AllModes.Flags()) == 0
}

// isLost reports whether the game has removed an item or a prop as it dropped.
func isLost(part *wiring.Node, w *sim.World) bool {
	e, _ := w.EntityOf(part.Entity)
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
func originOf(part *wiring.Node) geom.Vec {
	origin, _ := part.Vector("origin")
	return origin
}
