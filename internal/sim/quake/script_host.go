package quake

import (
	"maps"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
)

// maxTickEvents ends a script that prints or fires in a loop, before its events fill the memory.
const maxTickEvents = 250_000

// host is a world, as a script sees it.
type host struct{ *sim.World }

// startScript queues main, the world's calls and each init. The program may be nil.
func startScript(w *sim.World, program *code.Program) {
	world := w.At(sim.Worldspawn)
	if program == nil {
		for e := range w.After(sim.Worldspawn - 1) {
			if !e.Helper && slices.ContainsFunc(mapKeys(e), func(p level.Pair) bool { return p.Key == classes.ObjectKey || classes.IsCallKey(e.ClassName, p.Key) }) {
				w.Warn(e, "%s needs a script, and the level has none; --script names one", e)
				break
			}
		}
		return
	}
	l := logicOf(w)
	l.machine, l.names = doomscript.New(program, sim.TicksPerSecond), w.IndexNames(initialName)
	w.Dynamic = w.Dynamic || program.CallsEvent("spawn")
	if main := program.FunctionNamed["main"]; main != nil && len(main.Parameters) > 0 {
		w.Stop(program.Files.Errorf(main.Pos, "main runs by itself, so it has no parameters"))
	} else if main != nil {
		w.Stop(l.machine.Start(host{w}, main))
	}
	for _, key := range level.Props(mapKeys(world)) {
		if classes.IsCallKey("worldspawn", key.Key) && isCallable(w, world, key.Value) {
			w.Stop(l.machine.Start(host{w}, program.FunctionNamed[key.Value]))
		}
	}
	for e := range w.After(sim.Worldspawn - 1) {
		if e.Helper || e.IsPlayer() {
			continue
		}
		if e != world {
			isCallable(w, e, e.Source.Value(classes.CallKey))
		}
		if fault := bind(w, e); fault != "" {
			w.Fail(e, "%s: %s", e, fault)
		}
	}
}

// isCallable warns if the function that a key names is not.
func isCallable(w *sim.World, e *sim.Entity, name string) bool {
	if name == "" {
		return false
	}
	// Each guess at what was meant compares every name.
	const mostGuesses = 100
	fault := logicOf(w).machine.Program().WhyNotCallable(name, w.Emitted() < mostGuesses)
	if fault != "" {
		w.Warn(e, "%s calls nothing: %s", e, fault)
	}
	return fault == ""
}

// bind gives an entity the object that its key names, if any, or says why it cannot.
func bind(w *sim.World, e *sim.Entity) (fault string) {
	m, name := logicOf(w).machine, e.Source.Value(classes.ObjectKey)
	switch types := m.Program().ObjectNamed; {
	case name == "":
	case types[name] == nil:
		return "the script has no object type " + diag.Quote(name) + diag.Suggest(name, slices.Sorted(maps.Keys(types)))
	case !m.BindObject(host{w}, handleOf(w, e), types[name], partOf(w, e).name):
		return "the threads and objects take more than the limit of 256 MiB"
	}
	return ""
}

// spawnScriptObject readies a mod's own class, whose object is all its behaviour. It is a
// trigger if it is named so, and else a wall or a point that the script can move.
func spawnScriptObject(_ *sim.World, e *sim.Entity) {
	e.ScriptMovable = true
	switch {
	case strings.HasPrefix(e.ClassName, "trigger_"):
		e.Solid = sim.SolidTrigger
	case len(e.Source.Brushes) > 0:
		initPusher(e, nil)
	}
	// It loses health and sends the signal, and the object decides what comes of that.
	e.TakeDamage = e.Health > 0
}

// initialName returns the name that a script has for an entity, until it sets another.
func initialName(e *sim.Entity) string {
	switch {
	case e.Ref == sim.Worldspawn:
		return classes.WorldName
	case e.IsPlayer():
		return classes.PlayerName
	case e.Helper:
		return ""
	}
	return classes.ScriptName(e.Source)
}

// handleOf gives an entity a handle once a script first sees it. The entity may be nil.
func handleOf(w *sim.World, e *sim.Entity) doomscript.Handle {
	if e == nil || e.Gone {
		return 0
	}
	p := partOf(w, e)
	if p.handle == 0 {
		p.handle = logicOf(w).machine.AddEntity(int(e.Ref))
	}
	return p.handle
}

// callScript queues the function of an entity's call key.
func callScript(w *sim.World, e *sim.Entity) {
	l, has := w.Logic.(*logic)
	if !has || l.machine == nil || e.Source == nil {
		return
	}
	if f := l.machine.Program().FunctionNamed[e.Source.Value(classes.CallKey)]; f != nil && len(f.Parameters) == 0 {
		w.Emit(e, record.EventCall).Function = f.Name
		w.Stop(l.machine.Start(host{w}, f))
	}
}

func signal(w *sim.World, e *sim.Entity, what doomscript.Signal) {
	if p := peek(w, e); p != nil && p.handle != 0 && w.Err() == nil {
		w.Stop(logicOf(w).machine.Signal(host{w}, p.handle, what))
	}
}

func resumeWaitingThreads(w *sim.World, e *sim.Entity) {
	if p := peek(w, e); p != nil && p.handle != 0 {
		logicOf(w).machine.MoveDone(host{w}, p.handle)
	}
}

func (h host) Find(name string) doomscript.Handle {
	for e := range logicOf(h.World).names.Find(h.World, name) {
		return handleOf(h.World, e)
	}
	return 0
}

func (h host) Remove(id int) { remove(h.World, h.At(sim.Ref(id))) }

func (h host) Warn(err error) { h.AddWarning(err) }

func (h host) CallEvent(c *doomscript.Call) error {
	w, x := h.World, scriptCall{Call: c, w: h.World}
	x.e = x.entity(c.Self)
	if ask := queryEvents[c.Event.Name]; ask != nil {
		ask(x)
	} else {
		// A signal's handler may be running in the middle of a firing.
		activator, function, pos := w.Activator, c.Function(), c.Line()
		w.BeginLazyCauseWith(w.At(sim.Worldspawn), record.EventScript, func(event *record.Event) {
			event.Function, event.Source = function.Name, pos.Brief()
		})
		actionEvents[c.Event.Name](x)
		w.EndCause()
		w.Activator = activator
	}
	if w.Emitted() > maxTickEvents {
		c.Fail("the script has caused more than the limit of %d events in one tick; does a loop lack a wait?", maxTickEvents)
	}
	return w.Err()
}

func (l *logic) HasWork(w *sim.World) bool {
	if l.machine == nil {
		return false
	}
	outlook := l.machine.Status()
	return outlook == doomscript.Scheduled || outlook == doomscript.Listening && (l.ranLastTick || l.hasPendingEvents(w) || !w.IsAtRest())
}

func (l *logic) Steps() int64 {
	if l.machine == nil {
		return 0
	}
	return l.machine.Steps
}

func (l *logic) Threads() []string {
	if l.machine == nil {
		return nil
	}
	return l.machine.ThreadNames()
}
