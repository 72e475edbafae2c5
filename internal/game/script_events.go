package game

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/script"
	"mappipe/internal/script/code"
	"mappipe/internal/sim"
)

// scriptCall is an event of a script, with the entity that it is called on, or nil for sys.
type scriptCall struct {
	*script.Call
	w *sim.World
	e *sim.Entity
}

func (c scriptCall) entity(h script.Handle) *sim.Entity {
	if id, live := c.ID(h); live {
		return c.w.At(sim.Ref(id))
	}
	return nil
}

// other reads an argument, which is nil only for the events that take null.
func (c scriptCall) other() *sim.Entity { return c.entity(c.Handle()) }

// word reads a string that goes into the map's own terms, where what is not UTF-8 is Latin-1.
func (c scriptCall) word() string {
	text := c.String()
	if !utf8.ValidString(text) {
		return level.AsLatin1(text)
	}
	return text
}

// point reads a vector that the level can take.
func (c scriptCall) point() geom.Vec {
	v := c.Vector()
	if math.IsNaN(v.Len()) {
		c.Fail("%s is given a vector that is not a number", c.Event.Name)
		return geom.Vec{}
	}
	return sim.Bounded(v)
}

func (c scriptCall) key() string { return keyOf(c.w, c.e, c.word()) }

// distanceToNull is the width of Doom 3's world.
const distanceToNull = 262144

// scriptQuestions holds the events that cause no event but their own.
var scriptQuestions = map[string]func(scriptCall){
	"print":     func(c scriptCall) { c.print("") },
	"println":   func(c scriptCall) { c.print("\n") },
	"getTime":   func(c scriptCall) { c.ReturnFloat(float64(c.w.Ticks()) / sim.TicksPerSecond) },
	"random":    func(c scriptCall) { c.ReturnFloat(c.w.Between(0, float64(c.Float()))) },
	"getEntity": func(c scriptCall) { c.ReturnHandle(host{c.w}.Find(c.word())) },
	"waitFor": func(c scriptCall) {
		if h := c.Handle(); c.entity(h).Moving {
			c.WaitFor(h)
		}
	},
	"setSpawnArg": func(c scriptCall) { c.setSpawnArg(c.word(), c.word()) },
	"copySpawnArgs": func(c scriptCall) {
		for _, key := range keysOf(c.w, c.other()) {
			c.setSpawnArg(key.Key, key.Value)
		}
	},

	"getName": func(c scriptCall) { c.ReturnString(partOf(c.w, c.e).name) },
	"setName": func(c scriptCall) {
		p, name := partOf(c.w, c.e), c.word()
		logicOf(c.w).names.Move(c.w, c.e, p.name, name)
		p.name = name
	},
	"getKey":       func(c scriptCall) { c.ReturnString(c.key()) },
	"getFloatKey":  func(c scriptCall) { c.ReturnFloat(float64(toNumber(c.key()))) },
	"getIntKey":    func(c scriptCall) { c.ReturnFloat(float64(toWhole(c.key()))) },
	"getEntityKey": func(c scriptCall) { c.ReturnHandle(host{c.w}.Find(c.key())) },
	"getVectorKey": func(c scriptCall) {
		v, _ := level.ParseVector(c.key())
		c.ReturnVector(v)
	},
	"setKey":     func(c scriptCall) { setKey(c.w, c.e, c.word(), c.word()) },
	"getNextKey": getNextKey,

	"getOrigin":       func(c scriptCall) { c.ReturnVector(c.e.Origin) },
	"getWorldOrigin":  func(c scriptCall) { c.ReturnVector(c.e.Origin) },
	"getAngles":       func(c scriptCall) { c.ReturnVector(c.e.Angles) },
	"setAngles":       func(c scriptCall) { c.e.Angles, partOf(c.w, c.e).turned = c.point(), true },
	"getMins":         func(c scriptCall) { c.ReturnVector(c.e.Box.Min) },
	"getMaxs":         func(c scriptCall) { c.ReturnVector(c.e.Box.Max) },
	"getSize":         func(c scriptCall) { c.ReturnVector(c.e.Box.Size()) },
	"distanceToPoint": func(c scriptCall) { c.ReturnFloat(c.Vector().Sub(c.e.Origin).Len()) },
	"distanceTo": func(c scriptCall) {
		c.ReturnFloat(distanceToNull)
		if other := c.other(); other != nil {
			c.ReturnFloat(other.Origin.Sub(c.e.Origin).Len())
		}
	},
	"touches": func(c scriptCall) {
		other := c.other()
		c.ReturnTruth(other != nil && other.Bounds().Touches(c.e.Bounds()))
	},
	"isHidden":   func(c scriptCall) { c.ReturnTruth(c.e.Hidden) },
	"isMoving":   func(c scriptCall) { c.ReturnTruth(c.e.Moving) },
	"isOpen":     func(c scriptCall) { c.ReturnTruth(c.e.Class == "func_door" && c.e.Phase != sim.Home) },
	"numTargets": func(c scriptCall) { c.ReturnFloat(float64(len(c.targets()))) },
	"getTarget": func(c scriptCall) {
		if i, all := int(code.Whole(c.Float())), c.targets(); i >= 0 && i < len(all) {
			c.ReturnHandle(handleOf(c.w, all[i]))
		}
	},
	"remove": func(c scriptCall) {
		if c.e.Ref != sim.Worldspawn {
			c.RemoveLater(c.Self)
		}
	},

	"time":      func(c scriptCall) { c.setPace(func(p *pace, x float64) { p.time, p.speed = x, 0 }) },
	"speed":     func(c scriptCall) { c.setPace(func(p *pace, x float64) { p.time, p.speed = 0, x }) },
	"accelTime": func(c scriptCall) { partOf(c.w, c.e).pace.speedUp = c.duration() },
	"decelTime": func(c scriptCall) { partOf(c.w, c.e).pace.slowDown = c.duration() },
}

// scriptActs holds the other events. What they cause is told under the function that has called them.
var scriptActs = map[string]func(scriptCall){
	"trigger":  func(c scriptCall) { c.use(c.other(), c.w.Player()) },
	"activate": func(c scriptCall) { c.use(c.e, c.other()) },
	"activateTargets": func(c scriptCall) {
		c.w.Activator = c.other().Ref
		fire(c.w, c.e)
	},
	"spawn": spawnByScript,

	"setOrigin":      setOrigin,
	"setWorldOrigin": setOrigin,
	"hide":           func(c scriptCall) { setHidden(c.w, c.e, true) },
	"show":           func(c scriptCall) { setHidden(c.w, c.e, false) },

	"moveToPos": func(c scriptCall) { startGlide(c.w, c.e, c.point()) },
	"moveTo":    func(c scriptCall) { startGlide(c.w, c.e, c.other().Origin) },
	"move": func(c scriptCall) {
		way := direction(geom.Vec{1: float64(c.Float())}).Mul(float64(c.Float()))
		if math.IsNaN(way.Len()) {
			c.Fail("move is given something that is not a number")
			return
		}
		startGlide(c.w, c.e, sim.Bounded(c.e.Origin.Add(way)))
	},
	"stopMoving": func(c scriptCall) { stopGlide(c.w, c.e) },

	"open":    func(c scriptCall) { c.send("open") },
	"close":   func(c scriptCall) { c.send("close") },
	"On":      func(c scriptCall) { c.send("turnon") },
	"Off":     func(c scriptCall) { c.send("turnoff") },
	"enable":  func(c scriptCall) { c.send("enable") },
	"disable": func(c scriptCall) { c.send("disable") },
}

func (c scriptCall) print(end string) {
	event := c.w.Emit(c.w.At(sim.Worldspawn), "print")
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
		all = slices.Collect(c.w.Named(c.e.Target.Text))
	}
	c.Spend(len(all))
	return all
}

func getNextKey(c scriptCall) {
	prefix, last, keys := c.word(), c.word(), keysOf(c.w, c.e)
	c.Spend(len(keys) * len(keys))
	for _, key := range keys[findKey(keys, last, false)+1:] {
		if strings.HasPrefix(key.Key, prefix) && key.Key != "" {
			c.ReturnString(key.Key)
			return
		}
	}
}

func (c scriptCall) setSpawnArg(key, value string) {
	keys := c.SpawnArgs()
	switch i := slices.IndexFunc(*keys, func(k script.Key) bool { return k.Name == key }); {
	case i >= 0:
		(*keys)[i].Value = value
	case len(*keys) < maxSetKeys:
		*keys = append(*keys, script.Key{Name: key, Value: value})
	default:
		c.Fail("more than the limit of %d keys are set for one spawn", maxSetKeys)
	}
	c.Spend(len(*keys))
}

func spawnByScript(c scriptCall) {
	w, class, keys := c.w, c.word(), c.SpawnArgs()
	source := level.Entity{Pairs: []level.Pair{{Key: "classname", Value: class}}}
	for _, key := range *keys {
		if !strings.EqualFold(strings.TrimRight(key.Name, " "), "classname") {
			source.Pairs = append(source.Pairs, level.Pair{Key: key.Name, Value: key.Value})
		}
	}
	if *keys = nil; class == "" || classes.IsWorldGeometry(class) || spawnOf(w, class) == nil && source.Value(classes.ObjectKey) == "" {
		c.Warn("there is no class %s to spawn%s", diag.Quote(class), suggestClass(class))
		return
	}
	const cost = 1000
	c.Spend(cost)
	e := w.Spawn(source.Pairs)
	if e.Gone {
		return
	}
	w.Emit(e, "spawn").Origin = sim.Point(e.Origin)
	l := logicOf(w)
	l.names.Move(w, e, "", givenName(e))
	l.folded.Move(w, e, "", foldedName(e))
	isCallable(w, e, source.Value(classes.CallKey))
	if fault := bind(w, e); fault != "" {
		c.Fail("%s", fault)
	}
	wireUp(w, e)
	c.ReturnHandle(handleOf(w, e))
}

func setOrigin(c scriptCall) { place(c.w, c.e, c.point()) }

// place puts an entity somewhere, with no regard to what is there. A body falls from it.
func place(w *sim.World, e *sim.Entity, origin geom.Vec) {
	switch stopGlide(w, e); {
	case e.Ref == sim.Worldspawn:
		return
	case e.IsPlayer():
		pitch := e.Angles[0]
		w.Place(origin, e.Angles[1])
		e.Angles[0] = pitch
	case e.IsBody():
		w.Put(e, origin)
		w.Launch(e, geom.Vec{})
	default:
		w.Put(e, origin)
	}
	w.Emit(e, "place").Origin = sim.Point(origin)
}

func setHidden(w *sim.World, e *sim.Entity, hidden bool) {
	if e.Hidden != hidden && e.Ref != sim.Worldspawn {
		e.Hidden = hidden
		w.Emit(e, map[bool]string{true: "hide", false: "show"}[hidden])
	}
}

func (c scriptCall) setPace(set func(*pace, float64)) {
	switch x := float64(c.Float()); {
	case !c.e.Puppet:
	case x > 0:
		set(&partOf(c.w, c.e).pace, min(x, longestMove))
	default:
		c.Fail("%s must be above 0, and is %v", c.Event.Name, float32(x))
	}
}

func (c scriptCall) duration() float64 {
	x := float64(c.Float())
	if x < 0 || math.IsNaN(x) {
		return 0
	}
	return min(x, longestMove)
}
