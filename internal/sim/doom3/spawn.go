package doom3

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
	"mappipe/internal/sim/source"
)

// setSpawnArg sets a key for the next entity that the thread spawns.
func (c scriptCall) setSpawnArg(key, value string) {
	keys := c.SpawnArgs()
	switch i := slices.IndexFunc(*keys, func(k doomscript.SpawnArg) bool { return k.Name == key }); {
	case i >= 0:
		(*keys)[i].Value = value
	case len(*keys) < quake.MaxKeysPerEntity:
		*keys = append(*keys, doomscript.SpawnArg{Name: key, Value: value})
		if !quake.HasRoomForKey(c.w) {
			c.Fail(quake.TooManyKeys, quake.MaxTotalKeys)
		}
	default:
		c.Fail("more than the limit of %d keys are set for one spawn", quake.MaxKeysPerEntity)
	}
	c.ChargeSearch(len(*keys))
}

// spawnByScript is the script event spawn. It makes an entity of a class from the thread's spawn arguments, and clears
// them.
func spawnByScript(c scriptCall) {
	const cost = 250
	w := c.w
	class := c.stringArg()
	keys := c.SpawnArgs()
	entity := level.Entity{Pairs: []level.Pair{{Key: "classname", Value: class}}}
	for _, key := range *keys {
		if !strings.EqualFold(strings.TrimRight(key.Name, " "), "classname") {
			entity.Pairs = append(entity.Pairs, level.Pair{Key: key.Name, Value: key.Value})
		}
	}
	*keys = nil
	isKnown := quake.IsClass(class) || source.IsClass(w.Map.Game, class)
	if class == "" || classes.IsWorldGeometry(class) || !isKnown && entity.Value(classes.ObjectKey) == "" {
		// The guess compares every class.
		c.ChargeSearch(20 * cost)
		c.Warn("there is no class %s to spawn%s", diag.Quote(class), quake.SuggestClass(class))
		return
	}
	c.ChargeSearch(cost)
	e := w.Wrap(w.SpawnFromKeys(entity.Pairs, c.Line()))
	if e.Gone {
		return
	}
	w.Emit(e, record.EventSpawn).Origin = sim.RoundVec(e.Origin)
	scriptOf(w).names.Rename(w.World, e.Entity, "", initialName(e.Entity))
	source.AddName(w, e)
	checkCallable(w, e, entity.Value(classes.CallKey))
	if fault := bindObject(w, e); fault != "" {
		c.Fail("%s", fault)
	}
	source.InitConnections(w, e)
	c.ReturnHandle(handleOf(w, e))
}

// spawnScriptObject readies a mod's own class, whose object is all its behaviour. It is a
// trigger if it is named so, and else a wall or a point that the script can move.
func spawnScriptObject(_ *World, e *Entity) {
	e.ScriptMovable = true
	switch {
	case strings.HasPrefix(e.ClassName, "trigger_"):
		e.Solid = sim.SolidTrigger
	case len(e.Source.Brushes) > 0:
		quake.InitPusher(e, nil)
	}
	// The entity loses health and sends the signal, and its object decides what comes of that.
	e.TakeDamage = e.Health > 0
}
