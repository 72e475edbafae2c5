package lint

import (
	"iter"
	"slices"

	"mappipe/internal/analysis/trial"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// modState is what a pass knows of the level as a mod's code loads it. Each part is filled when first needed.
type modState struct {
	modLevels map[classes.Modes]*modLevel
	geometry  sim.Geometry
	// leftOut holds the modes that the mod has left each entity out of.
	leftOut       map[*level.Entity]classes.Modes
	nodesBySource map[*level.Entity]*wiring.Node
	// spawnedNames marks, for each mode, the targetnames of the entities that the mod has spawned.
	spawnedNames [4]map[any]bool
	// trials counts what the current rule has tried.
	trials int
}

// modLevel is the level as a mod's code has loaded it in one mode.
type modLevel struct {
	*sim.World
	log *sim.LoadLog
	// failure is the error that has stopped the load, or nil.
	failure error
	// refused marks the entities in the log's refusals, once that has been asked for.
	refused map[*level.Entity]bool
}

// maxTrials bounds what one rule tries in a mod, since each trial takes a copy of the level.
const maxTrials = 64

func (p *pass) hasCode() bool { return p.Classes.Code != nil }

// modLevel returns the level as the mod loads it in a mode. It returns nil if there is no mod's code or no whole level,
// and for a mode that is not checked.
func (p *pass) modLevel(mode classes.Modes) *modLevel {
	if !p.hasCode() || p.options.Game == nil || p.world == nil || mode&p.checkedModes() == 0 {
		return nil
	}
	loaded, isKnown := p.modLevels[mode]
	if !isKnown && p.canLoad() {
		if p.geometry == nil {
			p.geometry = brushmodel.WithBuilder(p.Map, p.Builder)
		}
		settings := settingsFor(mode)
		settings.Engine = p.options.Engine
		if p.options.Nightmare {
			settings.Skill = 3
		}
		w, err := trial.Load(p.Map, p.geometry, p.options.Game, settings)
		loaded = &modLevel{World: w, log: w.Mod().LoadLog(), failure: err}
	}
	p.modLevels[mode] = loaded
	return loaded
}

// eachModLevel yields each mode that [pass.modLevel] has a level for, with that level.
func (p *pass) eachModLevel() iter.Seq2[classes.Modes, *modLevel] {
	return func(yield func(classes.Modes, *modLevel) bool) {
		for mode := range classes.AllModes.Each() {
			if loaded := p.modLevel(mode); loaded != nil && !yield(mode, loaded) {
				return
			}
		}
	}
}

// modWorld returns the world of [pass.modLevel] if the load has come to its end, and else nil.
func (p *pass) modWorld(mode classes.Modes) *sim.World {
	if loaded := p.modLevel(mode); loaded != nil && loaded.failure == nil {
		return loaded.World
	}
	return nil
}

// try runs a trial in the mod's level of a mode, if there is one and the rule has trials left.
func (p *pass) try(mode classes.Modes, run func(*sim.World)) {
	if w := p.modWorld(mode); w != nil && p.trials < maxTrials {
		p.trials++
		run(w)
	}
}

// firstLike returns the first mode that has the same entities as a skill, so that a trial need not be repeated.
func (p *pass) firstLike(mode classes.Modes) classes.Modes {
	for earlier := range (classes.Skills & (mode - 1) & p.checkedModes()).Each() {
		differs := func(node *wiring.Node) bool { return (node.Modes&earlier == 0) != (node.Modes&mode == 0) }
		if mode != classes.Deathmatch && !slices.ContainsFunc(p.Nodes, differs) {
			return earlier
		}
	}
	return mode
}

// nodeOf returns the node of one of the map's entities, or else the world's.
func (p *pass) nodeOf(source *level.Entity) *wiring.Node {
	if p.nodesBySource == nil {
		p.nodesBySource = map[*level.Entity]*wiring.Node{}
		for _, node := range p.Nodes {
			p.nodesBySource[node.Entity] = node
		}
	}
	if node := p.nodesBySource[source]; node != nil {
		return node
	}
	return p.world
}

// persistsIn returns the modes in which a node is still an entity once the level has loaded.
func (p *pass) persistsIn(node *wiring.Node) (modes classes.Modes) {
	for mode := range node.Modes.Each() {
		persists := node.Persists
		if w := p.modWorld(mode); w != nil && node.Class() != level.ExternalClass {
			e, _ := w.EntityOf(node.Entity)
			// A mod may hand an entity's name on to another, as it does for a monster that spawns later.
			persists = e != nil || p.hasHeir(node, mode, w)
		}
		if persists {
			modes |= mode
		}
	}
	return modes
}

// hasHeir reports whether an entity that the mod has spawned has a node's name.
func (p *pass) hasHeir(node *wiring.Node, mode classes.Modes, w *sim.World) bool {
	if p.spawnedNames[mode.Index()] == nil {
		names := map[any]bool{}
		for e := range w.SpawnedEntities() {
			name, isSet := w.Mod().Field(e, "targetname")
			names[name] = isSet
		}
		p.spawnedNames[mode.Index()] = names
	}
	return p.spawnedNames[mode.Index()][node.Value("targetname")]
}

// isRefused reports whether the mod has reported a fault of a node while the level loaded in a mode.
func (p *pass) isRefused(node *wiring.Node, mode classes.Modes) bool {
	loaded := p.modLevel(mode)
	if loaded != nil && loaded.refused == nil {
		loaded.refused = map[*level.Entity]bool{}
		for _, refusal := range loaded.log.Refusals {
			loaded.refused[refusal.Source] = true
		}
	}
	return loaded != nil && loaded.refused[node.Entity]
}
