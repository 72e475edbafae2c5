package source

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
	"mappipe/internal/sim/quake"
)

// acceptInput carries out an input on an entity.
func acceptInput(w *World, e *Entity, event *ioEvent) {
	if e.Gone {
		return
	}
	emitted := w.BeginCause(e, record.EventInput)
	defer w.EndCause()
	emitted.Input = event.input
	emitted.Output = event.output
	emitted.Value = event.value.eventValue()
	emitted.By = event.by
	name := strings.ToLower(event.input)
	do := inputsOf(e)[name]
	if do == nil {
		do = commonInputs[name]
	}
	switch ports := classes.PortsOf(w.Map.Game, e.ClassName); {
	case do != nil:
		w.Activator = event.activatorEntity(w).Ref
		do(w, e, event)
	case ports != nil && !ports.HasInput(name):
		w.Warn(e, "%s has no input %s%s", e, diag.Quote(event.input), diag.Suggest(event.input, ports.AllInputs()))
	case ports != nil:
		w.Warn(e, "%s gets the input %s, which is not simulated", e, diag.Quote(event.input))
	}
}

func inputsOf(e *Entity) inputs {
	switch def := classDefOf(e); {
	case def != nil:
		return def.inputs
	case e.LightStyle != 0:
		return lightInputs
	case quakeInputs[e.ClassName] == nil && strings.HasPrefix(e.ClassName, "trigger_"):
		return switchInputs
	}
	return quakeInputs[e.ClassName]
}

// quakeInputs holds the inputs that Quake's own classes take, from a connection or a script.
var quakeInputs = map[string]inputs{
	"func_door": {
		"open":   simpleInput(func(w *World, e *Entity) { quake.SendDoors(w, e, true) }),
		"close":  simpleInput(func(w *World, e *Entity) { quake.SendDoors(w, e, false) }),
		"toggle": simpleInput(func(w *World, e *Entity) { quake.SendDoors(w, e, !quake.IsOpening(e)) }),
	},
	"func_button":   {"press": simpleInput(func(w *World, e *Entity) { quake.PressButton(w, e, w.Activator) })},
	"trigger_relay": {"trigger": simpleInput(quake.UseTargets)},
}

var switchInputs = inputs{
	"enable":  simpleInput(func(_ *World, e *Entity) { e.Disabled = false }),
	"disable": simpleInput(func(_ *World, e *Entity) { e.Disabled = true }),
	"toggle":  simpleInput(func(_ *World, e *Entity) { e.Disabled = !e.Disabled }),
}

var lockInputs = inputs{
	"lock":   simpleInput(func(w *World, e *Entity) { stateOf(w, e).locked = true }),
	"unlock": simpleInput(func(w *World, e *Entity) { stateOf(w, e).locked = false }),
}

// with returns these inputs together with more, which win where names are the same.
func (base inputs) with(more inputs) inputs {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

var commonInputs = inputs{
	"kill":          simpleInput(kill),
	"killhierarchy": simpleInput(killHierarchy),
	"addoutput":     stringInput(addOutput),
	"use": func(w *World, e *Entity, m *ioEvent) {
		w.Use(e, cmp.Or(w.Resolve(m.caller), m.activatorEntity(w)))
	},
	"fireuser1": forwardingInput("OnUser1"),
	"fireuser2": forwardingInput("OnUser2"),
	"fireuser3": forwardingInput("OnUser3"),
	"fireuser4": forwardingInput("OnUser4"),
}

func forwardingInput(name string) input {
	return func(w *World, e *Entity, event *ioEvent) { event.fireOutput(w, e, name, noValue) }
}

// kill takes an entity away at the end of the tick. Until then the entity takes inputs.
func kill(w *World, e *Entity) {
	w.Extend()
	if e.Ref != sim.Worldspawn {
		w.RemoveLater(e)
	}
}

func killHierarchy(w *World, root *Entity) {
	children := map[string][]*Entity{}
	for e := range w.After(sim.Player) {
		ioOf(w).searched += 10
		// An attachment may follow the name.
		if parent, _, _ := strings.Cut(quake.KeyValue(w, e, "parentname"), ","); parent != "" && !e.Helper {
			children[strings.ToLower(parent)] = append(children[strings.ToLower(parent)], e)
		}
	}
	for queue := []*Entity{root}; len(queue) > 0; queue = queue[1:] {
		kill(w, queue[0])
		name := foldedName(queue[0].Entity)
		queue = append(queue, children[name]...)
		children[name] = nil
	}
}

// maxConnections is how many connections AddOutput can bring an entity to.
const maxConnections = 4096

func addOutput(w *World, e *Entity, text string) {
	key, value, hasValue := strings.Cut(text, " ")
	switch state := stateOf(w, e); {
	case !hasValue:
		w.Warn(e, "%s drops its input AddOutput, which needs a key, a space and a value", e)
	case !classes.AddsConnection(w.Map.Game, e.ClassName, key, value):
		applyKey(w, e, key, strings.ReplaceAll(value, ":", ","))
	case len(state.connections) < maxConnections:
		added := level.ParseConnection(key, strings.ReplaceAll(value, ":", ","))
		state.connections = append(state.connections, newConnection(added))
	default:
		w.Fail(e, "%s has been given more than the limit of %d connections", e, maxConnections)
	}
}

// applyKey sets a key, and the field that was read from it.
func applyKey(w *World, e *Entity, key, value string) {
	quake.SetKey(w, e, key, value)
	w.At(e.Owner).OpenedIn = 0
	s := ioOf(w)
	x := float64(min(max(quake.Atof(value), -maxNumber), maxNumber))
	switch strings.ToLower(key) {
	case "targetname":
		oldName := foldedName(e.Entity)
		w.Rename(e, sim.Name{Text: value, Set: true})
		s.byName.Rename(w.World, e.Entity, oldName, foldedName(e.Entity))
	case "origin":
		v, _ := level.ParseVector(value)
		if e.IsPlayer() {
			v = v.Add(w.FeetToOrigin())
		} else if pivot, _ := e.Source.Vector("origin"); e.Source.HasGeometry() && w.Map.OriginIsPivot(e.Source) {
			v = v.Sub(pivot)
		}
		quake.SetEntityOrigin(w, e, sim.ClampVec(v))
	case "spawnflags":
		e.SpawnFlags = level.Bits(x)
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

// input is what an entity does when an input arrives.
type input func(w *World, e *Entity, m *ioEvent)

// simpleInput makes an input that has no use for the event's value or activator.
func simpleInput(do quake.Action) input {
	return func(w *World, e *Entity, _ *ioEvent) { do(w, e) }
}

// floatInput makes an input that needs a number.
func floatInput(do func(w *World, e *Entity, event *ioEvent, x float32)) input {
	return func(w *World, e *Entity, event *ioEvent) {
		switch {
		case event.value == noValue:
			w.Warn(e, "%s drops its input %s, which needs a number and gets none", e, event.input)
		case event.value.isNumber:
			do(w, e, event, event.value.number)
		default:
			do(w, e, event, quake.Atof(event.value.text))
		}
	}
}

// boolInput makes an input that needs a boolean. Text is true if it is an integer other than 0, so "true" is not.
func boolInput(do func(w *World, e *Entity, event *ioEvent, on bool)) input {
	return floatInput(func(w *World, e *Entity, event *ioEvent, x float32) {
		do(w, e, event, event.value.isNumber && x != 0 || quake.Atoi(event.value.text) != 0)
	})
}

// stringInput makes an input that needs text. A number does not convert.
func stringInput(do func(w *World, e *Entity, text string)) input {
	return func(w *World, e *Entity, event *ioEvent) {
		if event.value.isNumber {
			w.Warn(e, "%s drops its input %s, which needs text and gets a number", e, event.input)
		} else {
			do(w, e, event.value.text)
		}
	}
}

// keyInput makes an input that stores a number in a key.
func keyInput(key string) input {
	return floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) { setNumber(w, e, key, x) })
}
