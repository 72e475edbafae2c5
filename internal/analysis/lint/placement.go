package lint

import (
	"math"
	"slices"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// placement holds the faults that show once the game has dropped the level's monsters and items to the floor, for each
// mode in which the level loads.
type placement struct {
	stuck, removed []placementFault
	// kept holds, for each class, the modes in which some entity of the class is not removed.
	kept map[string]classes.Modes
	// skipped holds the monsters and items that were not loaded, because too many are in one place.
	skipped []*wiring.Node
}

// placementFault is a point entity that is stuck or removed in one mode.
type placementFault struct {
	node *wiring.Node
	mode classes.Modes
	// detail is the message for a stuck entity. For a removed entity it names what the entity was stuck in, if anything.
	detail string
	fatal  bool
}

func (p *pass) placement() *placement {
	if p.placed == nil {
		p.placed = (&placement{kept: map[string]classes.Modes{}})
		switch {
		case p.hasCode():
			p.placed.fillFromMod(p)
		case p.options.Game != nil && p.Classes.Profile.HasQuakeClasses && p.canLoad():
			p.placed.fill(p)
		}
	}
	return p.placed
}

// Each body is traced against all others in its way, so a heap of bodies would take quadratic time. Only
// maxBodiesPerCell are dropped in one cell of space, which is as high as a body can fall.
const (
	maxBodiesPerCell = 128
	cellWidth        = 64
	cellHeight       = 256
)

func (pl *placement) fill(p *pass) {
	loaded, points := pl.choose(p)
	entities := make([]*level.Entity, len(loaded))
	for i, node := range loaded {
		entities[i] = node.Entity
	}
	m := p.Map.With(entities)
	geometry := brushmodel.WithBuilder(m, p.Builder)
	var w *sim.World
	var last []*wiring.Node
	for mode := range classes.AllModes.Each() {
		// Skills that have the same entities put them in the same places.
		present := wiring.InMode(loaded, mode)
		if w == nil || mode == classes.Deathmatch || !slices.Equal(present, last) {
			w = load(m, geometry, p.options.Game, mode)
			last = present
		}
		if w != nil {
			pl.check(p, points, mode, w)
		}
	}
}

// fillFromMod is [placement.fill] for a level that a mod's code has loaded whole.
func (pl *placement) fillFromMod(p *pass) {
	points := slices.DeleteFunc(slices.Clone(p.Nodes), func(node *wiring.Node) bool {
		return node.HasBrushModel() || p.class(node) == nil && !classes.IsLight(node.Class())
	})
	for mode := range classes.AllModes.Each() {
		if w := p.modWorld(mode); w != nil {
			pl.check(p, points, mode, w)
		}
	}
}

// check notes which of some point entities are stuck or removed in the world of a mode.
func (pl *placement) check(p *pass, points []*wiring.Node, mode classes.Modes, w *sim.World) {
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

// settingsFor returns the settings that pick a mode.
func settingsFor(mode classes.Modes) sim.Settings {
	return sim.Settings{Skill: min(mode.Index(), classes.Hard.Index()), Deathmatch: mode == classes.Deathmatch}
}

// load loads a map into the simulator. It returns nil if the level fails to load, which another rule reports.
func load(m *level.Map, geometry sim.Geometry, game sim.Game, mode classes.Modes) *sim.World {
	settings := settingsFor(mode)
	settings.Gravity = sim.DefaultGravity
	settings.NoTarget = true
	settings.NoPatrol = true
	// Only part of the level is loaded, so no entity may be removed because its target is missing.
	settings.Engine = sim.Original
	settings.KeepGoing = true
	w, err := sim.Load(m, geometry, game, settings)
	if err != nil {
		return nil
	}
	return w
}

// choose returns the nodes to load, and the point entities to check. Only solid entities, and the path_corners at
// which trains start, decide where a body ends up.
func (pl *placement) choose(p *pass) (toLoad, points []*wiring.Node) {
	loaded := make([]bool, len(p.Nodes))
	bodiesPerCell := map[geom.Vec]int{}
	for _, node := range p.Nodes {
		switch {
		case node.HasBrushModel() && !p.Classes.IsBuiltIn(node.Class()) && !classes.IsWorldGeometry(node.Class()):
			// A mod's brushes may be anything, so no body is said to be stuck in them.
		case node.IsWorld(), node.HasBrushModel() && (!classes.IsHidden(node.Class()) || node.Number("health") != 0):
			loaded[node.Index] = true
		case node.HasBrushModel():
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
	toLoad = slices.DeleteFunc(slices.Clone(p.Nodes), func(node *wiring.Node) bool {
		return !loaded[node.Index] || isFarDoor(p, node, index)
	})
	return toLoad, points
}

// isFarDoor reports whether a node is a door that, open or shut, is far from all the given places.
func isFarDoor(p *pass, node *wiring.Node, places *geom.BVH) bool {
	// This distance is more than any body's size and its fall together.
	const near = 512
	if node.Role != classes.Door || !node.HasBrushModel() {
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
	return slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool { return node.HasBrushModel() })
}

// hasWorldBrushes reports whether the level has any geometry.
func (p *pass) hasWorldBrushes() bool {
	return slices.ContainsFunc(p.Nodes, func(node *wiring.Node) bool {
		return node.Role == classes.Compiled && node.HasBrushModel()
	})
}

// canLoad reports whether the level has a world that bodies can collide with.
func (p *pass) canLoad() bool { return p.hasWorldBrushes() && p.Map.RequireHulls() == nil }

// quakeFlags are the spawnflags that the original game's monsters and items have, besides the flags for modes.
const quakeFlags = 15

// dropsAsInQuake reports whether a monster or item drops to the floor as in Quake. A mod's monster or item may have a
// flag to hang in the air, or to spawn later.
func dropsAsInQuake(node *wiring.Node) bool {
	return node.Original || node.Role != classes.Unknown && node.SpawnFlags()&^(quakeFlags|classes.AllModes.Flags()) == 0
}

// wasRemoved reports whether the game has removed an item or a prop as it dropped.
func wasRemoved(node *wiring.Node, w *sim.World) bool {
	e, _ := w.EntityOf(node.Entity)
	if mod := w.Mod(); mod != nil {
		return e == nil && mod.LoadLog().HasNoFloor[node.Entity] && !w.IsStatic(node.Entity)
	}
	return e == nil && dropsAsInQuake(node) && hasBody(node) && !classes.IsMonster(node.Class())
}

// describeSolid names, for a message, the solid that something is stuck in.
func describeSolid(solid *sim.Entity) string {
	if solid.Ref == sim.Worldspawn {
		return "the world's brushes"
	}
	return solid.String()
}

// originOf returns a node's origin as the game reads it.
func originOf(node *wiring.Node) geom.Vec {
	origin, _ := node.Vector("origin")
	return origin
}
