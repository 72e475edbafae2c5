package source

import (
	"cmp"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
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

// inputsOf returns the inputs of an entity's class, without commonInputs.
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

// switchInputs holds the inputs of a class that can be enabled and disabled.
var switchInputs = inputs{
	"enable":  simpleInput(func(_ *World, e *Entity) { e.Disabled = false }),
	"disable": simpleInput(func(_ *World, e *Entity) { e.Disabled = true }),
	"toggle":  simpleInput(func(_ *World, e *Entity) { e.Disabled = !e.Disabled }),
}

var lockInputs = inputs{
	"lock":   simpleInput(func(w *World, e *Entity) { stateOf(w, e).locked = true }),
	"unlock": simpleInput(func(w *World, e *Entity) { stateOf(w, e).locked = false }),
}

// commonInputs holds the inputs that every class takes, unless it has its own input of the name.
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

// kill takes an entity away at the end of the tick. Until then the entity takes inputs.
func kill(w *World, e *Entity) {
	w.Extend()
	if e.Ref != sim.Worldspawn {
		w.RemoveLater(e)
	}
}

// killHierarchy kills an entity and all its descendants by the key parentname.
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
