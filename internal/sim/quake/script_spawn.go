package quake

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
)

func (c scriptCall) setSpawnArg(key, value string) {
	keys := c.SpawnArgs()
	switch i := slices.IndexFunc(*keys, func(k doomscript.SpawnArg) bool { return k.Name == key }); {
	case i >= 0:
		(*keys)[i].Value = value
	case len(*keys) < maxSetKeys:
		*keys = append(*keys, doomscript.SpawnArg{Name: key, Value: value})
		if !hasRoomForKey(c.w) {
			c.Fail(tooManyKeys, maxKeysInAll)
		}
	default:
		c.Fail("more than the limit of %d keys are set for one spawn", maxSetKeys)
	}
	c.ChargeSearch(len(*keys))
}

func spawnByScript(c scriptCall) {
	const cost = 250
	w, class, keys := c.w, c.mapString(), c.SpawnArgs()
	source := level.Entity{Pairs: []level.Pair{{Key: "classname", Value: class}}}
	for _, key := range *keys {
		if !strings.EqualFold(strings.TrimRight(key.Name, " "), "classname") {
			source.Pairs = append(source.Pairs, level.Pair{Key: key.Name, Value: key.Value})
		}
	}
	*keys = nil
	if class == "" || classes.IsWorldGeometry(class) || spawnOf(w, class) == nil && source.Value(classes.ObjectKey) == "" {
		// The guess compares every class.
		c.ChargeSearch(20 * cost)
		c.Warn("there is no class %s to spawn%s", diag.Quote(class), suggestClass(class))
		return
	}
	c.ChargeSearch(cost)
	e := w.SpawnFromKeys(source.Pairs, c.Line())
	if e.Gone {
		return
	}
	w.Emit(e, record.EventSpawn).Origin = sim.RoundVec(e.Origin)
	l := logicOf(w)
	l.names.Rename(w, e, "", initialName(e))
	l.byName.Rename(w, e, "", foldedName(e))
	isCallable(w, e, source.Value(classes.CallKey))
	if fault := bind(w, e); fault != "" {
		c.Fail("%s", fault)
	}
	initConnections(w, e)
	c.ReturnHandle(handleOf(w, e))
}
