package quake

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// kind is one of Source's classes. It reads its keys when it needs them, since a connection can set any.
type kind struct {
	spawn sim.Action
	// start, if set, runs at t=0, which stands for the moment of loading.
	start  sim.Action
	inputs inputs
	// hasValue tells that its Count is worth showing.
	hasValue bool
}

// inputs has their names in lower case.
type inputs map[string]input

// kinds maps classnames to theirs. Each file lists its own.
type kinds map[string]*kind

var sourceFamilies = []kinds{sourceLogic, sourceCounters, sourceTimers, sourceMovers, sourceTriggers, sourceEffects}

// sourceKind returns nil for a class that does not go by Source's rules. In a
// Quake map those do that Quake has no class for.
func sourceKind(game level.Game, class string) *kind {
	if game != level.Source && (game != level.Quake || !classes.IsSourceOnly(class)) {
		return nil
	}
	for _, family := range sourceFamilies {
		if k := family[class]; k != nil {
			return k
		}
	}
	if strings.HasPrefix(class, "trigger_") && quakeSpawn(class) == nil {
		return volume
	}
	return nil
}

// kindOf returns nil for an entity that does not go by Source's rules.
func kindOf(e *sim.Entity) *kind {
	k, _ := e.Kind.(*kind)
	return k
}

// startWires reads the connections, and starts the classes that act by themselves.
func startWires(w *sim.World) {
	var mute []string
	for e := range w.After(sim.Worldspawn - 1) {
		if e.Helper || e.IsPlayer() {
			continue
		}
		wireUp(w, e)
		if isMute(w, e) && w.IsFirstOf("mute "+e.Class) {
			mute = append(mute, e.Class)
		}
	}
	if len(mute) > 0 {
		w.Warn(w.At(sim.Worldspawn), "the outputs of %s fire only by the command output, as mapsim does not know when they would", diag.ListAtMost(mute, 6))
	}
}

// isMute reports whether an entity has a connection from an output that only its own game could fire.
func isMute(w *sim.World, e *sim.Entity) bool {
	p := peek(w, e)
	if p == nil || classes.PortsOf(w.Map.Game, e.Class) != nil {
		return false
	}
	var simulated *classes.Ports
	if kindOf(e) != nil && e.Shaped {
		simulated = classes.PortsOf(level.Source, "trigger_multiple")
	}
	return slices.ContainsFunc(p.wires, func(k wire) bool { return !simulated.HasOutput(k.output) })
}

func wireUp(w *sim.World, e *sim.Entity) {
	for _, c := range e.Source.AllConnections() {
		p := partOf(w, e)
		p.wires = append(p.wires, newWire(c))
		w.Fluid = w.Fluid || strings.EqualFold(c.Input, "AddOutput")
	}
	if k := kindOf(e); k != nil {
		logicOf(w)
		if k.start != nil {
			k.start(w, e)
		}
	}
}

func sourceState(w *sim.World, e *sim.Entity, event *record.Event) {
	k := kindOf(e)
	if e.Disabled || k != nil && k.inputs["enable"] != nil {
		event.Enabled = new(!e.Disabled)
	}
	if k != nil && k.inputs["lock"] != nil {
		event.Locked = new(partOf(w, e).locked)
	}
	if k != nil && k.hasValue {
		event.Value = numeric(float32(e.Count)).shown()
	}
}
