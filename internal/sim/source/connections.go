package source

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/sim"
)

// connection is a connection from an output to an input, as it stands.
type connection struct {
	output, target, input, parameter string
	delay                            queueTime
	timesLeft                        int // how many more times it fires, or -1 for no limit
}

func newConnection(c level.Connection) connection {
	delay, times := c.Timing()
	return connection{c.Output, c.Target, cmp.Or(c.Input, "Use"), c.Parameter, toQueueTime(delay), times}
}

func hasConnection(w *World, e *Entity, output string) bool {
	return slices.ContainsFunc(connectionsOf(w, e), func(c connection) bool { return strings.EqualFold(c.output, output) })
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
		simulated = classes.SourcePorts("trigger_multiple")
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
