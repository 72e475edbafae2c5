package quake

import (
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
)

// distanceToNull is the width of Doom 3's world.
const distanceToNull = 262144

// queryEvents holds the events that cause no event but their own.
var queryEvents = map[string]func(scriptCall){
	"print":     func(c scriptCall) { c.print("") },
	"println":   func(c scriptCall) { c.print("\n") },
	"getTime":   func(c scriptCall) { c.ReturnFloat(float64(c.w.Ticks()) / sim.TicksPerSecond) },
	"random":    random,
	"getEntity": func(c scriptCall) { c.ReturnHandle(host{c.w}.Find(c.mapString())) },
	"waitFor": func(c scriptCall) {
		if h := c.Handle(); c.entity(h).Moving {
			c.WaitFor(h)
		}
	},
	"setSpawnArg": func(c scriptCall) { c.setSpawnArg(c.mapString(), c.mapString()) },
	"copySpawnArgs": func(c scriptCall) {
		for _, key := range allKeys(c.w, c.entityArg()) {
			c.setSpawnArg(key.Key, key.Value)
		}
	},

	"getName": func(c scriptCall) { c.ReturnString(partOf(c.w, c.e).name) },
	"setName": func(c scriptCall) {
		p := partOf(c.w, c.e)
		name := c.mapString()
		logicOf(c.w).names.Rename(c.w, c.e, p.name, name)
		p.name = name
	},
	"getKey":       func(c scriptCall) { c.ReturnString(c.keyArg()) },
	"getFloatKey":  func(c scriptCall) { c.ReturnFloat(float64(atof(c.keyArg()))) },
	"getIntKey":    func(c scriptCall) { c.ReturnFloat(float64(atoi(c.keyArg()))) },
	"getEntityKey": func(c scriptCall) { c.ReturnHandle(host{c.w}.Find(c.keyArg())) },
	"getVectorKey": func(c scriptCall) {
		v, _ := level.ParseVector(c.keyArg())
		c.ReturnVector(v)
	},
	"setKey":     func(c scriptCall) { setKey(c.w, c.e, c.mapString(), c.mapString()) },
	"getNextKey": getNextKey,

	"getOrigin":       func(c scriptCall) { c.ReturnVector(c.e.Origin) },
	"getWorldOrigin":  func(c scriptCall) { c.ReturnVector(c.e.Origin) },
	"getAngles":       func(c scriptCall) { c.ReturnVector(c.e.Angles) },
	"setAngles":       setAngles,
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

	"time":      func(c scriptCall) { c.setMoveSetting(func(p *moveSettings, x float64) { p.time, p.speed = x, 0 }) },
	"speed":     func(c scriptCall) { c.setMoveSetting(func(p *moveSettings, x float64) { p.time, p.speed = 0, x }) },
	"accelTime": func(c scriptCall) { partOf(c.w, c.e).settings.accelTime = c.duration() },
	"decelTime": func(c scriptCall) { partOf(c.w, c.e).settings.decelTime = c.duration() },
}

// actionEvents holds the other events. What they cause is told under the function that has called them.
var actionEvents = map[string]func(scriptCall){
	"trigger":  func(c scriptCall) { c.use(c.entityArg(), c.w.Player()) },
	"activate": func(c scriptCall) { c.use(c.e, c.entityArg()) },
	"activateTargets": func(c scriptCall) {
		c.w.Activator = c.entityArg().Ref
		useTargets(c.w, c.e)
	},
	"spawn": spawnByScript,

	"setOrigin":      setOrigin,
	"setWorldOrigin": setOrigin,
	"hide":           func(c scriptCall) { setHidden(c.w, c.e, true) },
	"show":           func(c scriptCall) { setHidden(c.w, c.e, false) },

	"moveToPos":  func(c scriptCall) { startScriptMove(c.w, c.e, c.vectorArg()) },
	"moveTo":     func(c scriptCall) { startScriptMove(c.w, c.e, c.entityArg().Origin) },
	"move":       moveAlong,
	"stopMoving": func(c scriptCall) { stopScriptMove(c.w, c.e) },

	"open":    func(c scriptCall) { c.send("open") },
	"close":   func(c scriptCall) { c.send("close") },
	"On":      func(c scriptCall) { c.send("turnon") },
	"Off":     func(c scriptCall) { c.send("turnoff") },
	"enable":  func(c scriptCall) { c.send("enable") },
	"disable": func(c scriptCall) { c.send("disable") },
}

func (c scriptCall) print(end string) {
	event := c.w.Emit(c.w.At(sim.Worldspawn), record.EventPrint)
	event.Text, event.Function = new(c.String()+end), c.Function().Name
}

func (c scriptCall) use(e, activator *sim.Entity) {
	c.w.Activator = activator.Ref
	c.w.Use(e, activator)
}

// send does what an input of the class would, at once and with the player as the activator.
func (c scriptCall) send(name string) {
	if do := inputsOf(c.e)[name]; do != nil {
		c.w.Activator = sim.Player
		do(c.w, c.e, fromPlayer(c.w))
	}
}

func (c scriptCall) targets() (all []*sim.Entity) {
	if c.e.Target.Text != "" {
		all = slices.Collect(c.w.FindByName(c.e.Target.Text))
	}
	c.ChargeSearch(len(all))
	return all
}

// random stays short of its bound, to which single precision could round it.
func random(c scriptCall) {
	most := c.Float()
	x := float32(c.w.RandomBetween(0, float64(most)))
	if x == most {
		x = math.Nextafter32(x, 0)
	}
	c.ReturnFloat(float64(x))
}

func getNextKey(c scriptCall) {
	prefix := c.mapString()
	last := c.mapString()
	keys := allKeys(c.w, c.e)
	c.ChargeSearch(len(keys) * len(keys))
	for _, key := range keys[findKey(keys, last, false)+1:] {
		if strings.HasPrefix(key.Key, prefix) && key.Key != "" {
			c.ReturnString(key.Key)
			return
		}
	}
}

func setAngles(c scriptCall) {
	c.e.Angles, partOf(c.w, c.e).turned = c.vectorArg(), true
	c.w.MarkDirty(c.e)
}

func setOrigin(c scriptCall) { setEntityOrigin(c.w, c.e, c.vectorArg()) }

// setEntityOrigin puts an entity somewhere, with no regard to what is there. A body falls from it.
func setEntityOrigin(w *sim.World, e *sim.Entity, origin geom.Vec) {
	stopScriptMove(w, e)
	switch {
	case e.Ref == sim.Worldspawn:
		return
	case e.IsPlayer():
		pitch := e.Angles[0]
		w.PlacePlayer(origin, e.Angles[1])
		e.Angles[0] = pitch
	case e.IsBody():
		w.Link(e, origin)
		w.Launch(e, geom.Vec{})
	default:
		w.Link(e, origin)
	}
	w.Emit(e, record.EventPlace).Origin = sim.RoundVec(origin)
}

func setHidden(w *sim.World, e *sim.Entity, hidden bool) {
	if e.Hidden != hidden && e.Ref != sim.Worldspawn {
		e.Hidden = hidden
		w.Emit(e, map[bool]record.EventKind{true: record.EventHide, false: record.EventShow}[hidden])
	}
}
