package doomscript

import (
	"math"

	"mappipe/internal/script/doomscript/code"
)

// Handle is an entity as a script holds it: a place among the machine's things,
// and above that a count of those that have had the place. So a handle stays null
// once its entity is gone. Zero is null, and none has the bits of a NaN.
type Handle uint32

const (
	indexBits = 22
	indexMask = 1<<indexBits - 1
	// A place that has had lastUse is not used again.
	lastUse Handle = 0xff << indexBits
)

func handleIn(word float32) Handle { return Handle(math.Float32bits(word)) }
func (h Handle) word() float32     { return math.Float32frombits(uint32(h)) }

// thing is what the machine knows of an entity.
type thing struct {
	handle    Handle
	live      bool
	doomed    bool // its removal is queued
	id        int  // the host's
	object    *code.Object
	fields    []float32
	listeners []listener
	waiters   []ticket // for the end of its move
}

// thing returns nil for null. The pointer is good until the next [Machine.Add].
func (m *Machine) thing(h Handle) *thing {
	if e := &m.things[h&indexMask]; e.handle == h && e.live {
		return e
	}
	return nil
}

// Add returns a handle for an entity that has none yet.
func (m *Machine) Add(id int) Handle {
	h := Handle(len(m.things))
	if last := len(m.vacant) - 1; last >= 0 {
		h = m.things[m.vacant[last]].handle + 1<<indexBits
		m.vacant = m.vacant[:last]
	} else if h > indexMask {
		return 0
	} else {
		m.things = append(m.things, thing{})
	}
	m.things[h&indexMask] = thing{handle: h, live: true, id: id}
	return h
}

// Bind gives an entity an object, and queues its init in a thread of that name.
// It reports whether there is the memory for it.
func (m *Machine) Bind(host Host, h Handle, object *code.Object, name string) bool {
	e := m.thing(h)
	m.words += object.Words
	if e == nil || m.words > maxWords {
		return false
	}
	e.object, e.fields = object, make([]float32, object.Words)
	if init := object.Method(code.Init); init != nil {
		m.enter(host)
		t := m.newThread(init, name)
		t.stack[0] = h.word()
		m.enqueue(m.now, entry{ticket: t.sleep()})
	}
	return true
}

// RemoveLater queues an entity's removal.
func (m *Machine) RemoveLater(h Handle) {
	if e := m.thing(h); e != nil && !e.doomed {
		e.doomed = true
		m.enqueue(m.now, entry{doomed: h})
	}
}

// Drop tells the machine that an entity is about to go. It runs its destroy, in
// a thread of that name, and its handlers. From then on the handle is null.
func (m *Machine) Drop(host Host, h Handle, name string) error {
	m.enter(host)
	if m.thing(h) == nil {
		return m.err
	}
	if destroy := m.thing(h).object.Method(code.Destroy); destroy != nil && m.err == nil {
		t := m.newThread(destroy, name)
		number := t.number
		t.stack[0] = h.word()
		m.run(t)
		if t.number == number {
			m.end(t)
		}
	}
	m.signal(h, Removed)
	e := m.thing(h)
	m.release(e.waiters)
	m.words, *e = m.words-len(e.fields), (thing{handle: h})
	if h < lastUse {
		m.vacant = append(m.vacant, int32(h&indexMask))
	}
	return m.err
}

// Stopped wakes the threads that wait for an entity's move to end.
func (m *Machine) Stopped(host Host, h Handle) {
	if e := m.thing(h); e != nil {
		m.enter(host)
		e.waiters = m.release(e.waiters)
	}
}

// cast returns a handle if its entity has an object of a type, and else null.
func (m *Machine) cast(h Handle, to *code.Object) Handle {
	if e := m.thing(h); e == nil || to != nil && !e.object.Is(to) {
		return 0
	}
	return h
}
