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
	stuck, removed []placementFault
	// kept holds the modes in which some body of a class stays.
	kept map[string]classes.Modes
	// skipped holds the bodies that were left out, for being too many in one place.
	skipped []*wiring.Node
}

// placementFault is what befalls a point entity in one mode.
type placementFault struct {
	node *wiring.Node
	mode classes.Modes
	// detail is the message for one that is stuck. For one that is lost it names what that was stuck in, if anything.
	detail string
	fatal  bool
}

func (p *pass) placement() *placement {
	if p.placed == nil {
		p.placed = (&placement{kept: map[string]classes.Modes{}})
		if p.options.Game != nil && p.Classes.Game == level.Quake && p.hasWorldBrushes() {
			p.placed.fill(p)
		}
	}
	return p.placed
}

// Each body is traced against all in its way, so a heap would take quadratic time. Only
// so many are dropped in one block of space, which is as high as they can fall.
const (
	maxBodiesPerCell      = 128
	cellWidth, cellHeight = 64, 256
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
		for _, node := range wiring.InMode(points, mode) {
			if message, fatal := checkPlacement(p, node, mode, w, node.Entity == start); message != "" {
				pl.stuck = append(pl.stuck, placementFault{node, mode, message, fatal})
			}
			if wasRemoved(node, w) {
				pl.removed = append(pl.removed, placementFault{node: node, mode: mode, detail: stuckItemSolid(node, w)})
			} else {
				pl.kept[node.Class()] |= mode
			}
		}
	}
}

// load returns nil if the level does not, which is a finding of some other rule.
func load(m *level.Map, game sim.Game, nodes []*wiring.Node, mode classes.Modes, shapes *sim.ModelCache) *sim.World {
	entities := make([]*level.Entity, len(nodes))
	for i, node := range nodes {
		entities[i] = node.Entity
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
func (pl *placement) choose(p *pass) (toLoad, points []*wiring.Node) {
	loaded := make([]bool, len(p.Nodes))
	bodiesPerCell := map[geom.Vec]int{}
	for _, node := range p.Nodes {
		switch {
		case len(node.Brushes) > 0 && !p.Classes.IsBuiltIn(node.Class()) && !classes.IsWorldGeometry(node.Class()):
			// A mod's brushes may be anything, so no body is said to be stuck in them.
		case node.IsWorld(), len(node.Brushes) > 0 && (!classes.IsHidden(node.Class()) || node.Number("health") != 0):
			loaded[node.Index] = true
		case len(node.Brushes) > 0:
		case hasBody(node):
			at := originOf(node)
			cell := geom.Vec{math.Floor(at[0] / cellWidth), math.Floor(at[1] / cellWidth), math.Floor(at[2] / cellHeight)}
			bodiesPerCell[cell]++
			if bodiesPerCell[cell] <= maxBodiesPerCell {
				loaded[node.Index] = true
				points = append(points, node)
			} else {
				pl.skipped = append(pl.skipped, node)
			}
		default:
			points = append(points, node)
		}
		if first := targetOf(node); node.Role == classes.Train && first != nil {
			for mode := range first.Name.Modes.Each() {
				loaded[first.Name.First(mode).Index] = true
			}
		}
	}
	places := make([]geom.Box, len(points))
	for i, node := range points {
		places[i] = geom.BoxAround(originOf(node))
	}
	index := geom.NewBVH(places)
	return slices.DeleteFunc(slices.Clone(p.Nodes), func(node *wiring.Node) bool { return !loaded[node.Index] || isFarDoor(p, node, index) }), points
}

// isFarDoor reports whether a part is a door that, open or shut, comes near none of some places.
func isFarDoor(p *pass, node *wiring.Node, places *geom.BVH) bool {
	// That is more than any body's size and its fall together.
	const near = 512
	if node.Role != classes.Door || len(node.Brushes) == 0 {
		return false
	}
	box := p.Builder.Bounds(p.Map, node.Entity).Moved(p.Map.OriginOffset(node.Entity))
	reach := near + box.Size().Len() + math.Abs(node.Number("lip"))
	return !box.IsEmpty() && !places.AnyTouching(box.Grown(geom.Vec{reach, reach, reach}), func(int) bool { return true })
}

func hasBody(node *wiring.Node) bool {
	_, has := classes.Box(node.Class())
	return has
}

// hasBrushes reports whether any entity has brushes.
func (p *pass) hasBrushes() bool {
	return slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool { return len(node.Brushes) > 0 })
}

// hasWorldBrushes reports whether the level has any geometry.
func (p *pass) hasWorldBrushes() bool {
	return slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool { return node.Role == classes.Compiled && len(node.Brushes) > 0 })
}

// quakeFlags are the spawnflags that the original game's monsters and items have, besides those for modes.
const quakeFlags = 15

// dropsAsInQuake reports whether a monster or item drops into place as in Quake. A mod's
// may have a flag to hang in the air, or to appear later.
func dropsAsInQuake(node *wiring.Node) bool {
	return node.Original || node.Role != classes.Unknown && node.SpawnFlags()&^(quakeFlags|classes.AllModes.Flags()) == 0
}

// wasRemoved reports whether the game has removed an item or a prop as it dropped.
func wasRemoved(node *wiring.Node, w *sim.World) bool {
	e, _ := w.EntityOf(node.Entity)
	return e == nil && dropsAsInQuake(node) && hasBody(node) && !classes.IsMonster(node.Class())
}

// describeSolid names what something is stuck in.
func describeSolid(solid *sim.Entity) string {
	if solid.Ref == sim.Worldspawn {
		return "the world's brushes"
	}
	return solid.String()
}

// originOf is where the game reads a part to be.
func originOf(node *wiring.Node) geom.Vec {
	origin, _ := node.Vector("origin")
	return origin
}
