package doomscript

import (
	"math"

	"mappipe/internal/script/doomscript/code"
)

// Handle is a script's reference to an entity. Its low bits are an index into the machine's entities. The bits
// above are a generation, which counts the entities that have had that index, so a handle stays null once its
// entity is removed. Zero is null, and no handle has the bits of a NaN.
type Handle uint32

const (
	indexBits = 22
	indexMask = 1<<indexBits - 1
	// An index whose generation has reached lastGeneration is not reused.
	lastGeneration Handle = 0xff << indexBits
)

func wordToHandle(word float32) Handle { return Handle(math.Float32bits(word)) }
func (h Handle) word() float32         { return math.Float32frombits(uint32(h)) }

// entityState is what the machine knows of an entity.
type entityState struct {
	handle        Handle
	live          bool
	removalQueued bool
	id            int // the host's id for the entity
	object        *code.Object
	fields        []float32
	listeners     []listener
	waiters       []wakeup // the threads that wait for the entity's move to end
}

// entity returns a handle's entity, or nil for null. The pointer is valid until the next [Machine.AddEntity].
func (m *Machine) entity(h Handle) *entityState {
	if e := &m.entities[h&indexMask]; e.handle == h && e.live {
		return e
	}
	return nil
}

// AddEntity returns a new handle for one of the host's entities, or 0 if there are no indices left.
func (m *Machine) AddEntity(id int) Handle {
	h := Handle(len(m.entities))
	if last := len(m.freeEntities) - 1; last >= 0 {
		h = m.entities[m.freeEntities[last]].handle + 1<<indexBits
		m.freeEntities = m.freeEntities[:last]
	} else if h > indexMask {
		return 0
	} else {
		m.entities = append(m.entities, entityState{})
	}
	m.entities[h&indexMask] = entityState{handle: h, live: true, id: id}
	return h
}

// BindObject gives an entity a script object, and queues the object's init method in a thread with the given name.
// It reports false if the handle is null or the limit on memory is reached.
func (m *Machine) BindObject(host Host, h Handle, object *code.Object, name string) bool {
	e := m.entity(h)
	m.words += object.Words
	if e == nil || m.words > maxWords {
		return false
	}
	e.object = object
	e.fields = make([]float32, object.Words)
	if init := object.Method(code.Init); init != nil {
		m.attach(host)
		t := m.newThread(init, name)
		t.stack[0] = h.word()
		m.enqueue(m.now, queueEntry{wakeup: t.sleep()})
	}
	return true
}

// RemoveLater queues an entity's removal.
func (m *Machine) RemoveLater(h Handle) {
	if e := m.entity(h); e != nil && !e.removalQueued {
		e.removalQueued = true
		m.enqueue(m.now, queueEntry{remove: h})
	}
}

// RemoveEntity tells the machine that an entity is about to be removed. The object's destroy method runs, in a
// thread with the given name, and then the handlers of [SignalRemoved]. From then on the handle is null.
func (m *Machine) RemoveEntity(host Host, h Handle, name string) error {
	m.attach(host)
	if m.entity(h) == nil {
		return m.err
	}
	if destroy := m.entity(h).object.Method(code.Destroy); destroy != nil && m.err == nil {
		t := m.newThread(destroy, name)
		number := t.number
		t.stack[0] = h.word()
		m.run(t)
		if t.number == number {
			m.endThread(t)
		}
	}
	m.signal(h, SignalRemoved)
	e := m.entity(h)
	m.wakeAll(e.waiters)
	m.words -= len(e.fields)
	*e = entityState{handle: h}
	if h < lastGeneration {
		m.freeEntities = append(m.freeEntities, int32(h&indexMask))
	}
	return m.err
}

// MoveDone wakes the threads that wait for an entity's move to end.
func (m *Machine) MoveDone(host Host, h Handle) {
	if e := m.entity(h); e != nil {
		m.attach(host)
		e.waiters = m.wakeAll(e.waiters)
	}
}

// cast returns the handle if its entity has an object of the given type, and null otherwise. Any live entity
// matches a nil type.
func (m *Machine) cast(h Handle, to *code.Object) Handle {
	if e := m.entity(h); e == nil || to != nil && !e.object.DerivesFrom(to) {
		return 0
	}
	return h
}
