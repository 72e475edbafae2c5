package quake

import (
	"cmp"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// family maps classnames to their own spawn functions. Each file lists its own family.
type family map[string]Action

var families = []family{
	doors, secretDoors, buttons, plats, trains, walls, triggers, touchTriggers, teleporters,
	lights, traps, bosses, effects, scenery,
}

// spawnsByRole has the spawn function for each role whose classes need no code of their own.
var spawnsByRole = map[classes.Role]Action{
	classes.Monster:   spawnMonster,
	classes.Item:      spawnItem,
	classes.Inert:     DoNothing,
	classes.Transient: (*World).Remove,
	classes.Static:    (*World).Remove,
}

// The game knows one level by its name, and gives it less gravity.
const (
	lowGravityLevel = "e1m8"
	lowGravity      = 100
)

// Load settles the rules by which the level is played.
//
// A map with neither geometry nor a start is taken for a fragment, such as one
// machine cut out of a level. There nothing falls, so that it stays together.
func (g *Game) Load() {
	w := &g.w
	w.Vanilla = true
	w.NextSkill = w.Skill
	w.warned = map[string]bool{}
	w.styles.byName = map[string]int32{}
	world := w.adopt(w.World.At(sim.Worldspawn))
	w.adopt(w.World.Player())
	switch game := w.Map.Profile(); {
	case game.HasQuakeClasses:
		if !w.KeepsGravity && strings.EqualFold(w.Map.Name(), lowGravityLevel) {
			w.Gravity = lowGravity
		}
	case game.HasConnections:
		// Source has classes with the names of Quake's, and neither removes them nor crashes where Quake does.
		w.Engine = sim.Original
		w.KeepGoing = true
	default:
		w.Warn(world, "this map is for %s, but it is simulated by Quake's rules", game.Description())
	}
	if w.Bounds().IsEmpty() && classes.PlayerStart(w.Map, playedMode(w)) == nil {
		w.Fragment = true
		w.Gravity = 0
	}
}

// Spawn readies an entity by its class, or removes it if it is not in this mode. An entity of an unknown class stays
// where it was put, and does nothing.
func (g *Game) Spawn(engineEntity *sim.Entity) {
	w := &g.w
	e := w.adopt(engineEntity)
	readFields(w, e)
	switch {
	case e.Ref == sim.Worldspawn:
		return
	case e.ClassName == "":
		w.Warn(e, "an entity with no classname is left out")
		fallthrough
	case classes.IsWorldGeometry(e.ClassName), classes.ModesOf(w.Map.Game, e.Source)&playedMode(w) == 0:
		w.Remove(e)
		return
	}
	spawnByClass(w, e)
	if e.Gone && e.SpawnedAt == nil && e.Source.Value(classes.ObjectKey) != "" {
		w.Warn(e, "%s is gone once the level has loaded, so it gets no object", e)
	}
}

// spawnByClass runs an entity's spawn function: an extension's if one claims the class, and else Quake's.
func spawnByClass(w *World, e *Entity) {
	for _, extension := range w.extensions {
		if extension.Spawn(w, e) {
			return
		}
	}
	e.Def = classes.DefOf(e.ClassName)
	if spawn := spawnFuncOf(e.Def); spawn != nil {
		spawn(w, e)
	} else {
		spawnUnknown(w, e)
	}
}

// IsClass reports whether the game has a class.
func IsClass(class string) bool { return spawnFuncOf(classes.DefOf(class)) != nil }

// spawnUnknown readies an entity of an unknown class. Its brushes are a wall, so that no run passes where the player
// may not.
func spawnUnknown(w *World, e *Entity) {
	outcome := "does nothing"
	if e.Source.HasBrushModel() && !classes.IsPassable(e.Source) {
		InitPusher(e, nil)
		outcome = "is a wall that does nothing"
	}
	if !w.Map.Profile().HasConnections && w.IsFirstWarningOf(e.ClassName) {
		w.Warn(e, "the class %s is not in the original game, so it %s%s",
			diag.Quote(e.ClassName), outcome, SuggestClass(e.ClassName))
	}
}

// spawnFuncOf returns the spawn function for a row of the class table, or nil if the game lacks the class.
func spawnFuncOf(def *classes.Def) Action {
	if def == nil {
		return nil
	}
	for _, f := range families {
		if spawn := f[cmp.Or(def.SpawnAs, def.Name)]; spawn != nil {
			return spawn
		}
	}
	return spawnsByRole[def.Role]
}

// SuggestClass returns the end of a message that suggests the nearest classname, or "".
func SuggestClass(class string) string {
	var known []string
	for def := range classes.Defs() {
		if spawnFuncOf(def) != nil {
			known = append(known, def.Name)
		}
	}
	return diag.Suggest(class, known)
}

func playedMode(w *World) classes.Modes { return classes.ModeFor(w.Skill, w.Deathmatch) }

// firstOfClass returns the first entity of a class, or nil.
func firstOfClass(w *World, class string) *Entity {
	for e := range w.SearchAfter(sim.Player) {
		if e.ClassName == class {
			return e
		}
	}
	return nil
}
