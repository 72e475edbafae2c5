// Package doomscript runs a compiled Doom 3 script. It holds the interpreter, the cooperative threads, the script
// objects on entities, the signals, and the events that need no level. A [code.Program] goes in, and calls on a
// [Host] come out: the package knows the level only through that interface.
//
// One thread runs at a time, until it waits or ends, and no time passes while it runs. One queue, ordered by due
// time, holds the threads that will wake. A thread may run nested inside another thread's event, as when it is
// started or a signal reaches it, and the inner thread may end the outer thread.
//
// A [Machine] is plain data, so [Machine.Clone] gives an independent copy. After its first error a machine runs
// nothing more.
package doomscript

import (
	"maps"
	"slices"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/script/doomscript/code"
)

// Host is the level that a script drives.
type Host interface {
	// CurrentTick returns the number of the tick in progress. Between ticks it returns the last tick's number.
	CurrentTick() int
	// Find returns the first entity with a name, or 0.
	Find(name string) Handle
	// CallEvent carries out an event that is not built into the machine. [Call.Self] is a live entity, or 0 for sys.
	CallEvent(*Call) error
	// Remove takes an entity out of the level, as [Machine.RemoveLater] has asked.
	Remove(id int)
	// Warn reports a problem that does not stop the run.
	Warn(error)
}

// Machine is the state of a running program.
type Machine struct {
	// Steps counts the instructions that have run.
	Steps int64

	program   *code.Program
	builtIns  []func(*Call) // by event index; nil for the host's events
	frameRate float64

	globals      []float32
	entities     []entityState // by a handle's index bits
	freeEntities []int32       // indices into entities that can be reused
	threads      []*thread
	freeThreads  []int32 // indices into threads that can be reused
	// byNumber finds a thread by its number.
	byNumber   map[float32]*thread
	lastNumber float32
	queue      pqueue.Queue[queueEntry]
	words      int // the total size of all stacks and object fields
	warned     map[int]bool
	err        error

	// The fields below are valid only during a call from the host.
	host      Host
	now       queueTime
	tickStart int64 // the value of Steps when RunDue last started or finished
	nesting   int
	calls     []*Call // a reusable Call for each level of nesting
}

// New returns a machine with no threads. The frame rate is the host's number of ticks in a second.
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

// Program returns the program that the machine runs.
func (m *Machine) Program() *code.Program { return m.program }

// Clone returns a copy that shares no mutable state with the machine. No thread may be running.
func (m *Machine) Clone() *Machine {
	c := *m
	c.globals = slices.Clone(m.globals)
	c.entities = slices.Clone(m.entities)
	c.freeEntities = slices.Clone(m.freeEntities)
	c.freeThreads = slices.Clone(m.freeThreads)
	c.queue = m.queue.Clone()
	c.warned = maps.Clone(m.warned)
	c.host = nil
	c.calls = nil
	for i := range c.entities {
		e := &c.entities[i]
		e.fields = slices.Clone(e.fields)
		e.listeners = slices.Clone(e.listeners)
		e.waiters = slices.Clone(e.waiters)
	}
	c.threads = make([]*thread, len(m.threads))
	c.byNumber = make(map[float32]*thread, len(m.byNumber))
	for i, t := range m.threads {
		t = new(*t)
		t.stack = slices.Clone(t.stack)
		t.frames = slices.Clone(t.frames)
		t.waiters = slices.Clone(t.waiters)
		t.spawnArgs = slices.Clone(t.spawnArgs)
		c.threads[i] = t
		if t.number != 0 {
			c.byNumber[t.number] = t
		}
	}
	return &c
}

// attach records the host and its time, at the start of a call from the host.
func (m *Machine) attach(host Host) {
	m.host = host
	m.now = queueTime(host.CurrentTick()) * oneTick
}

// queueEntry is either a thread's wakeup or, if remove is not 0, an entity's removal.
type queueEntry struct {
	wakeup
	remove Handle
}

// RunDue runs the threads and removals that are due, including any that become due while it runs.
func (m *Machine) RunDue(host Host) error {
	m.attach(host)
	m.tickStart = m.Steps
	for m.err == nil {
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

// Status tells whether any of a machine's threads can still wake.
type Status uint8

// The values of Status.
const (
	// Finished means that there are no threads, or that no thread can ever wake.
	Finished Status = iota
	// Listening means that only the level can wake a thread, by a signal or by the end of a move.
	Listening
	// Scheduled means that the queue holds a wakeup or a removal.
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

// ThreadNames lists the names of the threads that have not ended, oldest first.
func (m *Machine) ThreadNames() (names []string) {
	for _, number := range slices.Sorted(maps.Keys(m.byNumber)) {
		names = append(names, m.byNumber[number].name)
	}
	return names
}
