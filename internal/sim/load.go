package sim

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// These constants say how a level starts: the clock's first reading, two long frames, and the ticks
// that pass while the player connects.
const (
	loadTime         = 1.0
	startFrames      = 2
	startFrameLength = 0.1
	connectTicks     = 58
)

// Start spawns a map's entities in file order, runs the frames that come before the player, and puts the player in.
// The world is returned even with an error, for its warnings.
func Start(m *level.Map, geometry Geometry, game Game, settings Settings) (*World, error) {
	w := newWorld(m, geometry, game, settings)
	if err := w.load(connectTicks); err != nil {
		return w, err
	}
	player := w.Player()
	player.Gone = false
	player.ClassName = "player"
	// The index is built now, so that clones share it.
	w.nameIndex()
	w.loading = false
	w.game.Connect(player)
	w.endBatch()
	return w, w.err
}

// Load is [Start] up to the first tick, in which items drop. It shows where
// everything is when a level begins, and has no player to run on with.
func Load(m *level.Map, geometry Geometry, game Game, settings Settings) (*World, error) {
	w := newWorld(m, geometry, game, settings)
	return w, w.load(1)
}

// newWorld returns a world that has only the slots of worldspawn and the player, and its own clone of the game.
func newWorld(m *level.Map, geometry Geometry, game Game, settings Settings) *World {
	first := &page{
		Worldspawn: {Source: &level.Entity{}, Solid: SolidBSP},
		Player:     {Ref: Player, serial: 1, Gone: true},
	}
	w := &World{
		Map:        m.Exported(),
		Settings:   settings,
		Physics:    defaultPhysics,
		Client:     Client{ViewOffset: geom.Vec{2: eyeHeight}},
		Now:        loadTime,
		clock:      loadTime,
		loading:    true,
		random:     *rand.NewPCG(uint64(settings.Seed), 0),
		pages:      []*page{first},
		slots:      firstGeneralSlot,
		serial:     1,
		geometry:   geometry,
		worldModel: geometry.WorldModel(),
		bySource:   map[*level.Entity]Ref{},
		statics:    map[*level.Entity]bool{},
	}
	for _, source := range m.Entities {
		w.nextID = max(w.nextID, source.ID+1)
	}
	w.active.grow(Worldspawn)
	w.sleeping.grow(Worldspawn)
	w.dirty.grow(Worldspawn)
	w.game = game.Clone(w)
	w.isExact = w.Mod() != nil
	return w
}

// load spawns the entities, and runs the long frames and some ticks.
func (w *World) load(ticks int) error {
	if err := w.Map.RequireHulls(); err != nil {
		return err
	}
	w.game.Load()
	w.takeGeometryWarnings()
	world := w.Map.World()
	sources := w.Map.Entities
	if w.isExact {
		world = cmp.Or(world, &level.Entity{Pairs: []level.Pair{{Key: "classname", Value: "worldspawn"}}})
		others := slices.DeleteFunc(slices.Clone(sources), func(e *level.Entity) bool { return e == world })
		sources = append([]*level.Entity{world}, others...)
	}
	for _, source := range sources {
		e := w.At(Worldspawn)
		if source != world {
			e = w.allocate()
		}
		w.spawn(e, source)
		if !e.Gone {
			w.bySource[source] = e.Ref
		}
		w.endBatch()
		if w.err != nil {
			return w.err
		}
	}
	w.geometry = nil
	for i := range startFrames + ticks {
		length := TickLength
		if i < startFrames {
			length = startFrameLength
		}
		w.frame(length)
		if w.err != nil {
			return w.err
		}
	}
	return nil
}

// spawn fills in the engine's fields of an entity from its source, has the game spawn it, and links it.
func (w *World) spawn(e *Entity, source *level.Entity) {
	e.Source = source
	w.readFields(e)
	if w.isExact {
		w.game.Spawn(e)
		return
	}
	if w.geometry != nil {
		w.setBrushModel(e)
	}
	e.MapOrigin = e.Origin
	w.game.Spawn(e)
	if !e.Gone {
		w.Link(e, e.Origin)
	}
}

// SpawnFromKeys makes an entity while the level runs, with an id that is after all the map's. The entity has no
// brushes, and may be gone at once.
func (w *World) SpawnFromKeys(keys []level.Pair, at diag.Pos) *Entity {
	e := w.SpawnBlank(at)
	e.Source.Pairs = keys
	if int(e.Ref) > len(w.Map.Entities)+maxExtraEntities {
		w.Fail(e, "there are over %d more entities than the map has, which is the limit", maxExtraEntities)
	}
	w.spawn(e, e.Source)
	w.nameIndex().Rename(w, e, "", w.foldName(e.TargetName.Text))
	return e
}

// SpawnBlank makes an entity whose fields are all zero, with an id that is after all the map's. Its Source has no keys.
// The place is that of whatever makes it.
func (w *World) SpawnBlank(at diag.Pos) *Entity {
	e := w.allocate()
	e.Source = &level.Entity{ID: max(w.nextID, 1)}
	e.SpawnedAt = &at
	w.nextID = e.Source.ID + 1
	return e
}
