// Package quake is how Quake's classes behave, one file to a family. It stands
// behind the seam that package sim defines, and keeps all state in the world.
//
// A class is a spawn function that fills in an entity's defaults and a few
// callbacks. Three shared routines carry most of the work: fire, which applies
// the firing rule, travel, which takes a mover to a goal, and hurt. Where the
// original game does something odd, so does this package.
//
// Quake's wiring has two heirs, which share its clock and entities. The files
// named script_ are the host of a Doom 3 script, and those named source_ are
// Source's queue of inputs and its classes. What either needs to remember is in
// the world's logic, which a level with neither does not have.
package quake

import (
	"maps"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
)

// Quake is the original game: the full one, with monsters that do not fight.
type Quake struct {
	// Script is the level's, or nil.
	Script *code.Program
}

// family maps classnames to their spawn functions. Each file lists its own.
type family map[string]sim.Action

var families = []family{
	doors, secretDoors, buttons, plats, trains, walls, triggers, touchTriggers, teleporters,
	lights, traps, all(itemDefs, spawnItem), all(monsterDefs, spawnMonster), bosses, effects, scenery,
}

// all returns the family of the classes in a table, which share a spawn function.
func all[T any](table map[string]T, spawn sim.Action) family {
	f := family{}
	for class := range table {
		f[class] = spawn
	}
	return f
}

// The game knows one level by its name, and gives it less gravity.
const (
	lowGravityLevel = "e1m8"
	lowGravity      = 100
)

// Load does the compiler's part: it joins groups and detail to the world.
//
// A map with neither geometry nor a start is taken for a fragment, such as one
// machine cut out of a level. There nothing falls, so that it stays together.
func (Quake) Load(w *sim.World) {
	switch w.Map.Game {
	case level.Quake:
		if !w.KeepsGravity && strings.EqualFold(w.Map.Name(), lowGravityLevel) {
			w.Gravity = lowGravity
		}
	case level.Source:
		// Source has classes with the names of Quake's, and neither removes them nor crashes where that does.
		w.Engine = sim.Original
		w.KeepGoing = true
	default:
		w.Warn(w.At(sim.Worldspawn), "this map is for %s, but it is simulated by Quake's rules", w.Map.Game)
	}
	solid := slices.DeleteFunc(slices.Clone(w.Map.Entities), func(e *level.Entity) bool { return e.Hidden || !classes.IsWorldSolid(e.Class()) })
	if !w.BuildWorld(solid) && classes.PlayerStart(w.Map, mode(w)) == nil {
		w.Fragment = true
		w.Gravity = 0
	}
}

// Spawn readies an entity by its class, or removes it if it is not in this mode.
// One of an unknown class stays where it was put, and does nothing unless it has an object.
func (q Quake) Spawn(w *sim.World, e *sim.Entity) {
	switch {
	case e.Ref == sim.Worldspawn:
		return
	case e.ClassName == "":
		w.Warn(e, "an entity with no classname is left out")
		fallthrough
	case classes.IsWorldGeometry(e.ClassName), classes.ModesOf(w.Map.Game, e.Source)&mode(w) == 0:
		w.Remove(e)
		return
	}
	switch spawn := spawnOf(w, e.ClassName); {
	case spawn != nil:
		e.Kind = findClassDef(w.Map.Game, e.ClassName)
		spawn(w, e)
	case e.Source.Value(classes.ObjectKey) != "" && q.Script != nil:
		spawnScriptObject(w, e)
	default:
		spawnUnknown(w, e)
	}
	if e.Gone && e.SpawnedAt == nil && e.Source.Value(classes.ObjectKey) != "" {
		w.Warn(e, "%s is gone once the level has loaded, so it gets no object", e)
	}
}

// spawnUnknown readies an entity of an unknown class. Its brushes are a wall, so that no run passes where the player may not.
func spawnUnknown(w *sim.World, e *sim.Entity) {
	outcome := "does nothing"
	if len(e.Source.Brushes) > 0 && !classes.IsPassable(e.Source) {
		initPusher(e, nil)
		outcome = "is a wall that does nothing"
	}
	if w.Map.Game != level.Source && w.IsFirstOf(e.ClassName) {
		w.Warn(e, "the class %s is not in the original game, so it %s%s", diag.Quote(e.ClassName), outcome, suggestClass(e.ClassName))
	}
}

// spawnOf returns nil for a class that is unknown.
func spawnOf(w *sim.World, class string) sim.Action {
	if k := findClassDef(w.Map.Game, class); k != nil {
		return k.spawn
	}
	return quakeSpawn(class)
}

func quakeSpawn(class string) sim.Action {
	for _, f := range families {
		if spawn, known := f[class]; known {
			return spawn
		}
	}
	return nil
}

func suggestClass(class string) string {
	var known []string
	for _, f := range families {
		known = append(known, slices.Sorted(maps.Keys(f))...)
	}
	return diag.Suggest(class, known)
}

func mode(w *sim.World) classes.Modes { return classes.ModeFor(w.Skill, w.Deathmatch) }

// firstOf returns the first entity of a class, or nil.
func firstOf(w *sim.World, class string) *sim.Entity {
	for e := range w.SearchAfter(sim.Player) {
		if e.ClassName == class {
			return e
		}
	}
	return nil
}
