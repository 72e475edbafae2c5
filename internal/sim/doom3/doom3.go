// Package doom3 is the host of a level's Doom 3 script in the built-in game. It starts the script's threads, carries
// out the events that they call on entities, and sends them the entities' signals.
//
// It is a [quake.Extension], and all its state is plain data. It needs the extension of package source too.
package doom3

import (
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
	"mappipe/internal/sim/source"
)

// World is Quake's world, which this package extends.
type World = quake.World

// Entity is Quake's entity.
type Entity = quake.Entity

// scriptSystem is the state of a level's script.
type scriptSystem struct {
	program  *code.Program       // nil if the level has no script
	machine  *doomscript.Machine // nil until the script has started
	entities quake.SideTable[entityState]
	names    sim.NameIndex // the names by which the script knows entities
	// ranLastTick tells that a thread has run in the last tick, whose effects may not show yet.
	ranLastTick bool
}

// entityState is what the script's host knows of an entity.
type entityState struct {
	handle   doomscript.Handle // 0 until the script has seen the entity
	name     string
	settings moveSettings
	move     scriptMove
}

// New returns the extension for a level with a script, which may be nil.
func New(program *code.Program) quake.Extension { return &scriptSystem{program: program} }

func scriptOf(w *World) *scriptSystem { return quake.ExtensionOf[*scriptSystem](w) }

// stateOf returns an entity's state, and gives it one if it has none.
func stateOf(w *World, e *Entity) *entityState {
	entities := &scriptOf(w).entities
	state := entities.Peek(e)
	if state == nil {
		w.Extend()
		state = entities.Get(e)
		state.name = initialName(e.Entity)
	}
	return state
}

func (s *scriptSystem) Clone() quake.Extension {
	c := *s
	c.entities = s.entities.Clone(nil)
	c.names = s.names.Clone()
	if s.machine != nil {
		c.machine = s.machine.Clone()
	}
	return &c
}

// Spawn readies an entity of a class that Quake lacks, if the entity names a script object.
func (s *scriptSystem) Spawn(w *World, e *Entity) bool {
	if s.program == nil || quake.IsClass(e.ClassName) || e.Source.Value(classes.ObjectKey) == "" {
		return false
	}
	spawnScriptObject(w, e)
	return true
}

func (*scriptSystem) Activate(*World) {}

func (*scriptSystem) State(*World, *Entity, *record.Event) {}

// NumKeys returns how many keys the threads have set for entities that they have yet to spawn.
func (s *scriptSystem) NumKeys() int {
	if s.machine == nil {
		return 0
	}
	return s.machine.CountSpawnArgs()
}

// RunQueued runs the threads that are due at the end of a tick, and then delivers the inputs that they have caused.
func (s *scriptSystem) RunQueued(w *World, tickEnded bool) {
	if s.machine == nil || !tickEnded {
		return
	}
	steps := s.machine.Steps
	w.Stop(s.machine.RunDue(host{w}))
	s.ranLastTick = s.machine.Steps != steps
	source.ServiceQueue(w)
}

// scriptSignals has the script's signal for each of the game's signals that scripts can handle.
var scriptSignals = map[quake.Signal]doomscript.Signal{
	quake.SignalTouched:     doomscript.SignalTouch,
	quake.SignalUsed:        doomscript.SignalTrigger,
	quake.SignalBlocked:     doomscript.SignalBlocked,
	quake.SignalDamaged:     doomscript.SignalDamage,
	quake.SignalLeaving:     doomscript.SignalMover1To2,
	quake.SignalReturning:   doomscript.SignalMover2To1,
	quake.SignalArrivedHome: doomscript.SignalMoverPos1,
	quake.SignalArrivedAway: doomscript.SignalMoverPos2,
}

// Notify passes one of the game's signals on to the script, or starts the function that a firing entity calls.
func (s *scriptSystem) Notify(w *World, e *Entity, signal quake.Signal) {
	if s.machine == nil {
		return
	}
	switch state := s.entities.Peek(e); {
	case signal == quake.SignalFired:
		s.startCall(w, e)
	case state == nil || state.handle == 0 || w.Err() != nil:
	case signal == quake.SignalStopped:
		s.machine.MoveDone(host{w}, state.handle)
	case signal == quake.SignalRemoved:
		w.Stop(s.machine.RemoveEntity(host{w}, state.handle, state.name))
		quake.ForgetKeys(w, e)
	default:
		if scriptSignal, exists := scriptSignals[signal]; exists {
			w.Stop(s.machine.Signal(host{w}, state.handle, scriptSignal))
		}
	}
}

// HasWork reports whether a thread may yet run if nobody does anything.
func HasWork(w *World) bool {
	s := scriptOf(w)
	if s.machine == nil {
		return false
	}
	status := s.machine.Status()
	if status == doomscript.Listening {
		return s.ranLastTick || source.HasPendingEvents(w) || !w.IsAtRest()
	}
	return status == doomscript.Scheduled
}

// Steps returns how many instructions have run.
func Steps(w *World) int64 {
	if machine := scriptOf(w).machine; machine != nil {
		return machine.Steps
	}
	return 0
}

// Threads lists the names of the threads that have not ended.
func Threads(w *World) []string {
	if machine := scriptOf(w).machine; machine != nil {
		return machine.ThreadNames()
	}
	return nil
}
