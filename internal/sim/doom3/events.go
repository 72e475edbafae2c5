package doom3

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
	"mappipe/internal/sim/source"
)

// distanceToNull is the width of Doom 3's world.
const distanceToNull = 262144

// queryEvents holds the script events that need no cause in the timeline.
var queryEvents = map[string]func(scriptCall){
	"print":     func(c scriptCall) { c.print("") },
	"println":   func(c scriptCall) { c.print("\n") },
	"getTime":   func(c scriptCall) { c.ReturnFloat(float64(c.w.Ticks()) / sim.TicksPerSecond) },
	"random":    random,
	"getEntity": func(c scriptCall) { c.ReturnHandle(host{c.w}.Find(c.stringArg())) },
	"waitFor": func(c scriptCall) {
		if h := c.Handle(); c.entityOf(h).Moving {
			c.WaitFor(h)
		}
	},
	"setSpawnArg": func(c scriptCall) { c.setSpawnArg(c.stringArg(), c.stringArg()) },
	"copySpawnArgs": func(c scriptCall) {
		for _, key := range quake.AllKeys(c.w, c.entityArg()) {
			c.setSpawnArg(key.Key, key.Value)
		}
	},

	"getName": func(c scriptCall) { c.ReturnString(stateOf(c.w, c.e).name) },
	"setName": func(c scriptCall) {
		state := stateOf(c.w, c.e)
		name := c.stringArg()
		scriptOf(c.w).names.Rename(c.w.World, c.e.Entity, state.name, name)
		state.name = name
	},
	"getKey":       func(c scriptCall) { c.ReturnString(c.keyValueArg()) },
	"getFloatKey":  func(c scriptCall) { c.ReturnFloat(float64(quake.Atof(c.keyValueArg()))) },
	"getIntKey":    func(c scriptCall) { c.ReturnFloat(float64(quake.Atoi(c.keyValueArg()))) },
	"getEntityKey": func(c scriptCall) { c.ReturnHandle(host{c.w}.Find(c.keyValueArg())) },
	"getVectorKey": func(c scriptCall) {
		v, _ := level.ParseVector(c.keyValueArg())
		c.ReturnVector(v)
	},
	"setKey":     func(c scriptCall) { quake.SetKey(c.w, c.e, c.stringArg(), c.stringArg()) },
	"getNextKey": getNextKey,

	"getOrigin":       func(c scriptCall) { c.ReturnVector(c.e.Origin) },
	"getWorldOrigin":  func(c scriptCall) { c.ReturnVector(c.e.Origin) },
	"getAngles":       func(c scriptCall) { c.ReturnVector(c.e.Angles) },
	"setAngles":       func(c scriptCall) { quake.SetAngles(c.w, c.e, c.vectorArg()) },
	"getMins":         func(c scriptCall) { c.ReturnVector(c.e.Box.Min) },
	"getMaxs":         func(c scriptCall) { c.ReturnVector(c.e.Box.Max) },
	"getSize":         func(c scriptCall) { c.ReturnVector(c.e.Box.Size()) },
	"distanceToPoint": func(c scriptCall) { c.ReturnFloat(c.Vector().Sub(c.e.Origin).Len()) },
	"distanceTo": func(c scriptCall) {
		c.ReturnFloat(distanceToNull)
		if other := c.entityArg(); other != nil {
			c.ReturnFloat(other.Origin.Sub(c.e.Origin).Len())
		}
	},
	"touches": func(c scriptCall) {
		other := c.entityArg()
		c.ReturnBool(other != nil && other.Bounds().Touches(c.e.Bounds()))
	},
	"isHidden":   func(c scriptCall) { c.ReturnBool(c.e.Hidden || c.e.Spent) },
	"isMoving":   func(c scriptCall) { c.ReturnBool(c.e.Moving) },
	"isOpen":     func(c scriptCall) { c.ReturnBool(c.e.ClassName == "func_door" && c.e.Phase != sim.Home) },
	"numTargets": func(c scriptCall) { c.ReturnFloat(float64(len(c.targets()))) },
	"getTarget": func(c scriptCall) {
		i := int(code.ToInt32(c.Float()))
		all := c.targets()
		if i >= 0 && i < len(all) {
			c.ReturnHandle(handleOf(c.w, all[i]))
		}
	},
	"remove": func(c scriptCall) {
		if c.e.Ref != sim.Worldspawn {
			c.RemoveLater(c.Self)
		}
	},

	"time":      func(c scriptCall) { c.setMoveSetting((*moveSettings).setTime) },
	"speed":     func(c scriptCall) { c.setMoveSetting((*moveSettings).setSpeed) },
	"accelTime": func(c scriptCall) { stateOf(c.w, c.e).settings.accelTime = c.durationArg() },
	"decelTime": func(c scriptCall) { stateOf(c.w, c.e).settings.decelTime = c.durationArg() },
}

// actionEvents holds the other script events. What they cause is shown under the function that has called them.
var actionEvents = map[string]func(scriptCall){
	"trigger":  func(c scriptCall) { c.use(c.entityArg(), c.w.Player()) },
	"activate": func(c scriptCall) { c.use(c.e, c.entityArg()) },
	"activateTargets": func(c scriptCall) {
		c.w.Activator = c.entityArg().Ref
		quake.UseTargets(c.w, c.e)
	},
	"spawn": spawnByScript,

	"setOrigin":      setOrigin,
	"setWorldOrigin": setOrigin,
	"hide":           func(c scriptCall) { quake.SetHidden(c.w, c.e, true) },
	"show":           func(c scriptCall) { quake.SetHidden(c.w, c.e, false) },

	"moveToPos":  func(c scriptCall) { startScriptMove(c.w, c.e, c.vectorArg()) },
	"moveTo":     func(c scriptCall) { startScriptMove(c.w, c.e, c.entityArg().Origin) },
	"move":       moveAlong,
	"stopMoving": func(c scriptCall) { quake.StopScriptMove(c.w, c.e) },

	"open":    func(c scriptCall) { source.RunInput(c.w, c.e, "open") },
	"close":   func(c scriptCall) { source.RunInput(c.w, c.e, "close") },
	"On":      func(c scriptCall) { source.RunInput(c.w, c.e, "turnon") },
	"Off":     func(c scriptCall) { source.RunInput(c.w, c.e, "turnoff") },
	"enable":  func(c scriptCall) { source.RunInput(c.w, c.e, "enable") },
	"disable": func(c scriptCall) { source.RunInput(c.w, c.e, "disable") },
}

// print emits the string argument, and then end, as a print event.
func (c scriptCall) print(end string) {
	event := c.w.Emit(c.w.At(sim.Worldspawn), record.EventPrint)
	event.Text = new(c.String() + end)
	event.Function = c.Function().Name
}

func (c scriptCall) use(e, activator *Entity) {
	c.w.Activator = activator.Ref
	c.w.Use(e, activator)
}

// targets lists the entities that the call's entity names in its target key.
func (c scriptCall) targets() (all []*Entity) {
	if c.e.Target.Text != "" {
		all = slices.Collect(c.w.FindByName(c.e.Target.Text))
	}
	c.ChargeSearch(len(all))
	return all
}

// random returns a number below its argument. Single precision could otherwise round it up to that bound.
func random(c scriptCall) {
	limit := c.Float()
	x := float32(c.w.RandomBetween(0, float64(limit)))
	if x == limit {
		x = math.Nextafter32(x, 0)
	}
	c.ReturnFloat(float64(x))
}

// getNextKey returns the entity's first key with a prefix that comes after a given key.
func getNextKey(c scriptCall) {
	prefix := c.stringArg()
	last := c.stringArg()
	keys := quake.AllKeys(c.w, c.e)
	c.ChargeSearch(len(keys) * len(keys))
	for _, key := range keys[quake.FindKey(keys, last, false)+1:] {
		if strings.HasPrefix(key.Key, prefix) && key.Key != "" {
			c.ReturnString(key.Key)
			return
		}
	}
}

func setOrigin(c scriptCall) { quake.SetEntityOrigin(c.w, c.e, c.vectorArg()) }
