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
	// Moment returns the number of the present tick, or between two that of the last.
	Moment() int
	// Find returns the first entity of a name, or 0.
	Find(name string) Handle
	// Do carries out an event that the machine cannot. If it is called on an entity, that is not null.
	Do(*Call) error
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

	globals []float32
	things  []thing // by the index in a handle
	vacant  []int32 // among them
	threads []*thread
	idle    []int32 // among them, those that have ended
	// numbered finds a thread by its number.
	numbered   map[float32]*thread
	lastNumber float32
	queue      pqueue.Queue[entry]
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
		program: program, frameRate: frameRate, globals: slices.Clone(program.Globals), things: make([]thing, 1),
		numbered: map[float32]*thread{}, warned: map[int]bool{},
	}
	own := ownEvents()
	for _, e := range program.Events {
		m.builtIns = append(m.builtIns, own[e.Name])
	}
	return m
}

func ownEvents() map[string]func(*Call) {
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
	c.globals, c.things, c.vacant, c.idle = slices.Clone(m.globals), slices.Clone(m.things), slices.Clone(m.vacant), slices.Clone(m.idle)
	c.queue, c.warned, c.host, c.calls = m.queue.Clone(), maps.Clone(m.warned), nil, nil
	for i := range c.things {
		t := &c.things[i]
		t.fields, t.listeners, t.waiters = slices.Clone(t.fields), slices.Clone(t.listeners), slices.Clone(t.waiters)
	}
	c.threads = make([]*thread, len(m.threads))
	c.numbered = make(map[float32]*thread, len(m.numbered))
	for i, t := range m.threads {
		t = new(*t)
		t.stack, t.frames, t.waiters, t.spawnArgs = slices.Clone(t.stack), slices.Clone(t.frames), slices.Clone(t.waiters), slices.Clone(t.spawnArgs)
		c.threads[i] = t
		if t.number != 0 {
			c.numbered[t.number] = t
		}
	}
	return &c
}

// enter readies the machine for a call from the host.
func (m *Machine) enter(host Host) { m.host, m.now = host, pqueue.Priority(host.Moment())*pqueue.Unit }

// entry is a thread's turn, or else an entity's removal.
type entry struct {
	ticket
	doomed Handle
}

// Serve runs all that is due, and all that falls due meanwhile.
func (m *Machine) Serve(host Host) error {
	m.enter(host)
	for m.tickStart = m.Steps; m.err == nil; {
		next, _, due := m.queue.Pop(m.now)
		if !due {
			break
		}
		if next.doomed != 0 {
			if e := m.thing(next.doomed); e != nil {
				host.Remove(e.id)
			}
		} else if t := m.holder(next.ticket); t != nil {
			m.run(t)
		}
	}
	m.tickStart = m.Steps
	return m.err
}

// Outlook is what may become of a machine's threads if it is left alone.
type Outlook uint8

// The outlooks.
const (
	// Over tells that there is no thread, or none that could ever wake.
	Over Outlook = iota
	// Listening tells that only the level could wake one, by a signal or the end of a move.
	Listening
	// Due tells that one will wake.
	Due
)

// Outlook tells whether the script has more to do.
func (m *Machine) Outlook() Outlook {
	for e := range m.queue.All() {
		if !m.isOff(e) {
			return Due
		}
	}
	for i := range m.things {
		e := &m.things[i]
		if slices.ContainsFunc(e.listeners, func(l listener) bool { return m.numbered[l.thread] != nil }) ||
			slices.ContainsFunc(e.waiters, func(t ticket) bool { return m.holder(t) != nil }) {
			return Listening
		}
	}
	return Over
}

// Threads lists the names of those that have not ended, oldest first.
func (m *Machine) Threads() (names []string) {
	for _, number := range slices.Sorted(maps.Keys(m.numbered)) {
		names = append(names, m.numbered[number].name)
	}
	return names
}
