package source

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// classDef describes one of Source's classes. A class reads its keys when it needs them, since a connection can set any
// key.
type classDef struct {
	spawn quake.Action
	// start, if set, runs at t=0, which stands for the moment of loading.
	start  quake.Action
	inputs inputs
	// hasValue tells that an entity's Count is shown in its state event.
	hasValue bool
}

// inputs maps the names of a class's inputs, in lower case, to what they do.
type inputs map[string]input

// classDefs maps classnames to their definitions. Each file lists its own.
type classDefs map[string]*classDef

var sourceFamilies = []classDefs{sourceLogic, sourceCounters, sourceTimers, sourceMovers, sourceTriggers, sourceEffects}

// findClassDef returns nil for a class that does not go by Source's rules. In a Quake map only the classes that Quake
// lacks go by them.
func findClassDef(game level.Game, class string) *classDef {
	if game != level.Source && (game != level.Quake || !classes.IsSourceOnly(class)) {
		return nil
	}
	for _, family := range sourceFamilies {
		if def := family[class]; def != nil {
			return def
		}
	}
	if strings.HasPrefix(class, "trigger_") && !quake.IsClass(class) {
		return otherTrigger
	}
	return nil
}

// classDefOf returns nil for an entity that does not go by Source's rules.
func classDefOf(e *Entity) *classDef {
	def, _ := e.Extra.(*classDef)
	return def
}

// startConnections reads the connections, and starts the classes that act by themselves.
func startConnections(w *World) {
	var unsimulated []string
	for e := range w.After(sim.Worldspawn - 1) {
		if e.Helper || e.IsPlayer() {
			continue
		}
		InitConnections(w, e)
		if hasUnsimulatedOutput(w, e) && w.IsFirstWarningOf("unsimulated "+e.ClassName) {
			unsimulated = append(unsimulated, e.ClassName)
		}
	}
	if len(unsimulated) > 0 {
		w.Warn(w.At(sim.Worldspawn), "the outputs of %s fire only by the command output, "+
			"as mapsim does not know when they would",
			diag.ListAtMost(unsimulated, 6))
	}
}

// hasUnsimulatedOutput reports whether an entity has a connection from an output that only its own game could fire.
func hasUnsimulatedOutput(w *World, e *Entity) bool {
	connections := connectionsOf(w, e)
	if len(connections) == 0 || classes.PortsOf(w.Map.Game, e.ClassName) != nil {
		return false
	}
	var simulated *classes.Ports
	if classDefOf(e) != nil && e.TouchByBrushes {
		simulated = classes.PortsOf(level.Source, "trigger_multiple")
	}
	return slices.ContainsFunc(connections, func(c connection) bool { return !simulated.HasOutput(c.output) })
}

// InitConnections reads an entity's connections, and starts the entity if its class acts by itself.
func InitConnections(w *World, e *Entity) {
	for _, c := range e.Source.AllConnections() {
		state := stateOf(w, e)
		state.connections = append(state.connections, newConnection(c))
		w.Dynamic = w.Dynamic || strings.EqualFold(c.Input, "AddOutput")
	}
	if def := classDefOf(e); def != nil {
		w.Extend()
		if def.start != nil {
			def.start(w, e)
		}
	}
}

// State adds whether an entity is enabled and locked, and its value.
func (*ioSystem) State(w *World, e *Entity, event *record.Event) {
	def := classDefOf(e)
	if e.Disabled || def != nil && def.inputs["enable"] != nil {
		event.Enabled = new(!e.Disabled)
	}
	if def != nil && def.inputs["lock"] != nil {
		event.Locked = new(stateOf(w, e).locked)
	}
	if def != nil && def.hasValue {
		event.Value = floatValue(float32(e.Count)).eventValue()
	}
}
