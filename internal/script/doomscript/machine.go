// Package doomscript runs a compiled Doom 3 script: the interpreter, its cooperative
// threads, the objects on entities, signals, and the events that need no level.
// It knows the level only as a [Host].
//
// One thread runs at a time, until it waits or ends, and no time passes while it
// does. One queue, in order of due time, holds those that will wake. A thread may
// run within another's event, as when it is started or a signal reaches it, and
// may end the one that it is within.
//
// A machine is plain data, so [Machine.Clone] gives one that runs on by itself.
// Its first error is its last act.
package doomscript

import (
	"maps"
	"slices"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/script/doomscript/code"
)

// Host is the level that a script drives.
type Host interface {
	// CurrentTick returns the number of the present tick, or between two that of the last.
	CurrentTick() int
	// Find returns the first entity of a name, or 0.
	Find(name string) Handle
	// CallEvent carries out an event that the machine cannot. If it is called on an entity, that is not null.
	CallEvent(*Call) error
	// Remove takes an entity out of the level, as [Machine.RemoveLater] has asked.
	Remove(id int)
	// Warn reports something that changes nothing.
	Warn(error)
}

// Machine is the state of a running program.
type Machine struct {
	// Steps counts the instructions that have run.
	Steps int64

	program   *code.Program
	builtIns  []func(*Call) // for each event, or nil
	frameRate float64

	globals      []float32
	entities     []entityState // by the index in a handle
	freeEntities []int32       // among them
	threads      []*thread
	freeThreads  []int32 // among them, those that have ended
	// byNumber finds a thread by its number.
	byNumber   map[float32]*thread
	lastNumber float32
	queue      pqueue.Queue[queueEntry]
	words      int // in all stacks and fields
	warned     map[int]bool
	err        error

	// These hold only while it runs.
	host      Host
	now       pqueue.Priority
	tickStart int64 // Steps, when the queue was last served
	nesting   int
	calls     []*Call // one for each level of nesting
}

// New returns a machine with no thread, for a host with so many ticks a second.
func New(program *code.Program, frameRate float64) *Machine {
	m := &Machine{
		program: program, frameRate: frameRate, globals: slices.Clone(program.Globals), entities: make([]entityState, 1),
		byNumber: map[float32]*thread{}, warned: map[int]bool{},
	}
	own := builtInEvents()
	for _, e := range program.Events {
		m.builtIns = append(m.builtIns, own[e.Name])
	}
	return m
}

func builtInEvents() map[string]func(*Call) {
	own := map[string]func(*Call){}
	for _, table := range []map[string]func(*Call){threadEvents, signalEvents, mathEvents, stringEvents} {
		maps.Copy(own, table)
	}
	return own
}

// Program returns what the machine runs.
func (m *Machine) Program() *code.Program { return m.program }

// Clone returns a copy that shares nothing that changes. No thread may be running.
func (m *Machine) Clone() *Machine {
	c := *m
	c.globals, c.entities, c.freeEntities, c.freeThreads = slices.Clone(m.globals), slices.Clone(m.entities), slices.Clone(m.freeEntities), slices.Clone(m.freeThreads)
	c.queue, c.warned, c.host, c.calls = m.queue.Clone(), maps.Clone(m.warned), nil, nil
	for i := range c.entities {
		t := &c.entities[i]
		t.fields, t.listeners, t.waiters = slices.Clone(t.fields), slices.Clone(t.listeners), slices.Clone(t.waiters)
	}
	c.threads = make([]*thread, len(m.threads))
	c.byNumber = make(map[float32]*thread, len(m.byNumber))
	for i, t := range m.threads {
		t = new(*t)
		t.stack, t.frames, t.waiters, t.spawnArgs = slices.Clone(t.stack), slices.Clone(t.frames), slices.Clone(t.waiters), slices.Clone(t.spawnArgs)
		c.threads[i] = t
		if t.number != 0 {
			c.byNumber[t.number] = t
		}
	}
	return &c
}

// attach readies the machine for a call from the host.
func (m *Machine) attach(host Host) {
	m.host, m.now = host, pqueue.Priority(host.CurrentTick())*pqueue.Unit
}

// queueEntry is a thread's turn, or else an entity's removal.
type queueEntry struct {
	wakeup
	remove Handle
}

// RunDue runs all that is due, and all that falls due meanwhile.
func (m *Machine) RunDue(host Host) error {
	m.attach(host)
	for m.tickStart = m.Steps; m.err == nil; {
		next, _, due := m.queue.Pop(m.now)
		if !due {
			break
		}
		if next.remove != 0 {
			if e := m.entity(next.remove); e != nil {
				host.Remove(e.id)
			}
		} else if t := m.waitingThread(next.wakeup); t != nil {
			m.run(t)
		}
	}
	m.tickStart = m.Steps
	return m.err
}

// Status is what may become of a machine's threads if it is left alone.
type Status uint8

// The outlooks.
const (
	// Finished tells that there is no thread, or none that could ever wake.
	Finished Status = iota
	// Listening tells that only the level could wake one, by a signal or the end of a move.
	Listening
	// Scheduled tells that one will wake.
	Scheduled
)

// Status tells whether the script has more to do.
func (m *Machine) Status() Status {
	for e := range m.queue.All() {
		if !m.isStale(e) {
			return Scheduled
		}
	}
	for i := range m.entities {
		e := &m.entities[i]
		if slices.ContainsFunc(e.listeners, func(l listener) bool { return m.byNumber[l.thread] != nil }) ||
			slices.ContainsFunc(e.waiters, func(t wakeup) bool { return m.waitingThread(t) != nil }) {
			return Listening
		}
	}
	return Finished
}

// ThreadNames lists the names of those that have not ended, oldest first.
func (m *Machine) ThreadNames() (names []string) {
	for _, number := range slices.Sorted(maps.Keys(m.byNumber)) {
		names = append(names, m.byNumber[number].name)
	}
	return names
}
