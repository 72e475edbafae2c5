package quake

import (
	"cmp"
	"maps"
	"math"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// accept is how an entity takes an input.
func accept(w *sim.World, e *sim.Entity, m *message) {
	if e.Gone {
		return
	}
	event := w.Begin(e, record.EventInput)
	defer w.End()
	event.Input, event.Output, event.Value, event.By = m.input, m.output, m.value.shown(), m.by
	name := strings.ToLower(m.input)
	do := inputsOf(e)[name]
	if do == nil {
		do = commonInputs[name]
	}
	switch ports := classes.PortsOf(w.Map.Game, e.Class); {
	case do != nil:
		w.Activator = m.from(w).Ref
		do(w, e, m)
	case ports != nil && !ports.HasInput(name):
		w.Warn(e, "%s has no input %s%s", e, diag.Quote(m.input), diag.Suggest(m.input, ports.AllInputs()))
	case ports != nil:
		w.Warn(e, "%s gets the input %s, which is not simulated", e, diag.Quote(m.input))
	}
}

func inputsOf(e *sim.Entity) inputs {
	switch k := kindOf(e); {
	case k != nil:
		return k.inputs
	case e.Style != 0:
		return lampInputs
	case quakeInputs[e.Class] == nil && strings.HasPrefix(e.Class, "trigger_"):
		return switchInputs
	}
	return quakeInputs[e.Class]
}

// quakeInputs are what Quake's own classes take, from a connection or a script.
var quakeInputs = map[string]inputs{
	"func_door": {
		"open":   plain(func(w *sim.World, e *sim.Entity) { sendDoors(w, e, true) }),
		"close":  plain(func(w *sim.World, e *sim.Entity) { sendDoors(w, e, false) }),
		"toggle": plain(func(w *sim.World, e *sim.Entity) { sendDoors(w, e, !isOpening(e)) }),
	},
	"func_button":   {"press": plain(func(w *sim.World, e *sim.Entity) { press(w, e, w.Activator) })},
	"trigger_relay": {"trigger": plain(fire)},
}

var switchInputs = inputs{
	"enable":  plain(func(_ *sim.World, e *sim.Entity) { e.Disabled = false }),
	"disable": plain(func(_ *sim.World, e *sim.Entity) { e.Disabled = true }),
	"toggle":  plain(func(_ *sim.World, e *sim.Entity) { e.Disabled = !e.Disabled }),
}

var lockInputs = inputs{
	"lock":   plain(func(w *sim.World, e *sim.Entity) { partOf(w, e).locked = true }),
	"unlock": plain(func(w *sim.World, e *sim.Entity) { partOf(w, e).locked = false }),
}

// and returns some inputs with more, which go before them.
func (some inputs) and(more inputs) inputs {
	all := maps.Clone(some)
	maps.Copy(all, more)
	return all
}

var commonInputs = inputs{
	"kill":          plain(kill),
	"killhierarchy": plain(killHierarchy),
	"addoutput":     withText(addOutput),
	"use": func(w *sim.World, e *sim.Entity, m *message) {
		w.Use(e, cmp.Or(w.Find(m.caller), m.from(w)))
	},
	"fireuser1": passing("OnUser1"), "fireuser2": passing("OnUser2"), "fireuser3": passing("OnUser3"), "fireuser4": passing("OnUser4"),
}

func passing(name string) input {
	return func(w *sim.World, e *sim.Entity, m *message) { m.pass(w, e, name, nothing) }
}

// kill takes an entity away at the end of the tick. Until then it takes inputs.
func kill(w *sim.World, e *sim.Entity) {
	if l := logicOf(w); e.Ref != sim.Worldspawn {
		l.killed = append(l.killed, e.Ident())
	}
}

func killHierarchy(w *sim.World, root *sim.Entity) {
	children := map[string][]*sim.Entity{}
	for e := range w.After(sim.Player) {
		logicOf(w).searched += 10
		// An attachment may follow the name.
		if parent, _, _ := strings.Cut(keyOf(w, e, "parentname"), ","); parent != "" && !e.Helper {
			children[strings.ToLower(parent)] = append(children[strings.ToLower(parent)], e)
		}
	}
	for doomed := []*sim.Entity{root}; len(doomed) > 0; doomed = doomed[1:] {
		kill(w, doomed[0])
		name := foldedName(doomed[0])
		doomed = append(doomed, children[name]...)
		children[name] = nil
	}
}

const maxWires = 4096 // that AddOutput can bring an entity to

func addOutput(w *sim.World, e *sim.Entity, text string) {
	key, value, hasValue := strings.Cut(text, " ")
	switch p := partOf(w, e); {
	case !hasValue:
		w.Warn(e, "%s drops its input AddOutput, which needs a key, a space and a value", e)
	case !classes.AddsConnection(w.Map.Game, e.Class, key, value):
		applyKey(w, e, key, strings.ReplaceAll(value, ":", ","))
	case len(p.wires) < maxWires:
		p.wires = append(p.wires, newWire(level.ParseConnection(key, strings.ReplaceAll(value, ":", ","))))
	default:
		w.Fail(e, "%s has been given more than the limit of %d connections", e, maxWires)
	}
}

// applyKey sets a key, and what the engine has read from it.
func applyKey(w *sim.World, e *sim.Entity, key, value string) {
	setKey(w, e, key, value)
	w.At(e.Owner).OpenedIn = 0
	l := logicOf(w)
	x := float64(min(max(toNumber(value), -longestMove), longestMove))
	switch strings.ToLower(key) {
	case "targetname":
		was := foldedName(e)
		w.Rename(e, sim.Label{Text: value, Set: true})
		l.folded.Move(w, e, was, foldedName(e))
	case "origin":
		v, _ := level.ParseVector(value)
		if e.IsPlayer() {
			v = v.Add(feetToOrigin(w))
		} else if pivot, _ := e.Source.Vector("origin"); e.Source.HasGeometry() && w.Map.OriginIsPivot(e.Source) {
			v = v.Sub(pivot)
		}
		place(w, e, sim.Bounded(v))
	case "spawnflags":
		e.Flags = level.Bits(x)
	case "speed":
		e.Speed = cmp.Or(math.Abs(x), e.Speed)
	case "health":
		if e.IsPlayer() && x > 0 {
			e.Health = x
		}
	case "message":
		e.Message = value
	case "wait":
		e.Wait = x
	case "dmg":
		e.Damage = x
	}
}

// input is what an entity does on one.
type input func(w *sim.World, e *sim.Entity, m *message)

// plain makes an input that has no use for the message.
func plain(do sim.Action) input { return func(w *sim.World, e *sim.Entity, _ *message) { do(w, e) } }

// withNumber makes an input that needs one.
func withNumber(do func(w *sim.World, e *sim.Entity, m *message, x float32)) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		switch {
		case m.value == nothing:
			w.Warn(e, "%s drops its input %s, which needs a number and gets none", e, m.input)
		case m.value.isNumber:
			do(w, e, m, m.value.number)
		default:
			do(w, e, m, toNumber(m.value.text))
		}
	}
}

// withTruth makes an input that needs a boolean. Text is true if it is an integer other than 0, so "true" is not.
func withTruth(do func(w *sim.World, e *sim.Entity, m *message, truth bool)) input {
	return withNumber(func(w *sim.World, e *sim.Entity, m *message, x float32) {
		do(w, e, m, m.value.isNumber && x != 0 || toWhole(m.value.text) != 0)
	})
}

// withText makes an input that needs it. A number does not convert.
func withText(do func(w *sim.World, e *sim.Entity, text string)) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		if m.value.isNumber {
			w.Warn(e, "%s drops its input %s, which needs text and gets a number", e, m.input)
		} else {
			do(w, e, m.value.text)
		}
	}
}

// setting makes an input that stores a number in a key.
func setting(key string) input {
	return withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) { setNumber(w, e, key, x) })
}
