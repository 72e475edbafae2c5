package doom3

import (
	"maps"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// Start queues main, the functions that the world's keys call, and the init of each entity's object.
func (s *scriptSystem) Start(w *World) {
	if s.program == nil {
		warnOfMissingScript(w)
		return
	}
	w.Extend()
	s.machine = doomscript.New(s.program, sim.TicksPerSecond)
	s.names = w.IndexNames(initialName)
	w.Dynamic = w.Dynamic || s.program.CallsEvent("spawn")
	if main := s.program.FunctionNamed["main"]; main != nil && len(main.Parameters) > 0 {
		w.Stop(s.program.Files.Errorf(main.Pos, "main runs by itself, so it has no parameters"))
	} else if main != nil {
		w.Stop(s.machine.Start(host{w}, main))
	}
	world := w.At(sim.Worldspawn)
	for _, key := range level.Props(quake.MapKeys(world)) {
		if classes.IsCallKey("worldspawn", key.Key) && checkCallable(w, world, key.Value) {
			w.Stop(s.machine.Start(host{w}, s.program.FunctionNamed[key.Value]))
		}
	}
	for e := range w.After(sim.Worldspawn - 1) {
		if e.Helper || e.IsPlayer() {
			continue
		}
		if e != world {
			checkCallable(w, e, e.Source.Value(classes.CallKey))
		}
		if fault := bindObject(w, e); fault != "" {
			w.Fail(e, "%s: %s", e, fault)
		}
	}
}

// warnOfMissingScript warns of the first entity that names a script object or a function.
func warnOfMissingScript(w *World) {
	for e := range w.After(sim.Worldspawn - 1) {
		needsScript := func(p level.Pair) bool {
			return p.Key == classes.ObjectKey || classes.IsCallKey(e.ClassName, p.Key)
		}
		if !e.Helper && slices.ContainsFunc(quake.MapKeys(e), needsScript) {
			w.Warn(e, "%s needs a script, and the level has none; --script names one", e)
			return
		}
	}
}

// startCall queues the function that an entity's call key names.
func (s *scriptSystem) startCall(w *World, e *Entity) {
	if e.Source == nil {
		return
	}
	if f := s.program.FunctionNamed[e.Source.Value(classes.CallKey)]; f != nil && len(f.Parameters) == 0 {
		w.Emit(e, record.EventCall).Function = f.Name
		w.Stop(s.machine.Start(host{w}, f))
	}
}

// checkCallable reports whether the function that a key names can be called, and warns if not.
func checkCallable(w *World, e *Entity, name string) bool {
	if name == "" {
		return false
	}
	// Each guess at what was meant compares every name.
	const maxSuggestions = 100
	fault := scriptOf(w).machine.Program().WhyNotCallable(name, w.Emitted() < maxSuggestions)
	if fault != "" {
		w.Warn(e, "%s calls nothing: %s", e, fault)
	}
	return fault == ""
}

// bindObject gives an entity the object that its key names, if any, or says why it cannot.
func bindObject(w *World, e *Entity) (fault string) {
	machine, name := scriptOf(w).machine, e.Source.Value(classes.ObjectKey)
	switch types := machine.Program().ObjectNamed; {
	case name == "":
	case types[name] == nil:
		return "the script has no object type " + diag.Quote(name) + diag.Suggest(name, slices.Sorted(maps.Keys(types)))
	case !machine.BindObject(host{w}, handleOf(w, e), types[name], stateOf(w, e).name):
		return "the threads and objects take more than the limit of 256 MiB"
	}
	return ""
}
