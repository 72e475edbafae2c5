package doomscript

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/script/doomscript/code"
)

// The limits.
const (
	maxSteps = 5_000_000 // of a thread, from waking to waiting
	// maxTickSteps ends threads that start each other, and never let time pass.
	maxTickSteps = 50 * maxSteps
	maxCalls     = 64 // deep, with the thread's own function
	maxNesting   = 1000
	maxThreads   = 100_000
	maxListeners = 1024     // on one entity
	maxWords     = 64 << 20 // in all stacks and fields
)

// thread is a slot for one. When a thread ends, the next one takes over its memory.
type thread struct {
	number float32 // 0 if it has ended
	name   string
	slot   int32
	// turn changes whenever it wakes or ends, which makes its tickets void.
	turn uint32

	pc, base int
	stack    []float32
	frames   []frame // of the callers, outermost first

	asleep bool
	// missedWait tells that it has called a wait on null since it woke, which does nothing.
	missedWait bool
	waiters    []ticket // for its end
	spawnArgs  []Key
}

type frame struct{ pc, base int32 }

// ticket wakes a thread from one wait.
type ticket struct {
	slot int32
	turn uint32
}

// Key is an entity's key, with its value.
type Key struct{ Name, Value string }

// holder returns the thread that still waits on a ticket, or nil.
func (m *Machine) holder(k ticket) *thread {
	if t := m.threads[k.slot]; t.turn == k.turn {
		return t
	}
	return nil
}

func (m *Machine) isOff(e entry) bool { return e.doomed == 0 && m.holder(e.ticket) == nil }

// sleep ends the thread's run after the present instruction.
func (t *thread) sleep() ticket {
	t.asleep = true
	return ticket{t.slot, t.turn}
}

func (m *Machine) enqueue(due pqueue.Priority, e entry) {
	m.queue.Prune(m.isOff)
	m.queue.Push(due, e)
}

// await adds a ticket to a list, and before that has to grow drops the void ones.
func (m *Machine) await(waiters []ticket, k ticket) []ticket {
	if len(waiters) == cap(waiters) {
		waiters = slices.DeleteFunc(waiters, func(k ticket) bool { return m.holder(k) == nil })
		waiters = slices.Grow(waiters, len(waiters))
	}
	return append(waiters, k)
}

// release queues the holders of some tickets, and returns the list empty.
func (m *Machine) release(waiters []ticket) []ticket {
	for _, k := range waiters {
		m.enqueue(m.now, entry{ticket: k})
	}
	return waiters[:0]
}

// newThread makes one that has yet to run. It may be over a limit, of which it is told when it does.
func (m *Machine) newThread(f *code.Function, name string) *thread {
	if len(m.idle) == 0 {
		m.idle = append(m.idle, int32(len(m.threads)))
		m.threads = append(m.threads, &thread{slot: int32(len(m.threads))})
	}
	t := m.threads[m.idle[len(m.idle)-1]]
	m.idle = m.idle[:len(m.idle)-1]
	// Past 2^24 not every whole number is a float.
	m.lastNumber = max(m.lastNumber+1, math.Nextafter32(m.lastNumber, math.MaxFloat32))
	t.number, t.name, m.numbered[m.lastNumber] = m.lastNumber, cmp.Or(name, f.Name), t
	m.begin(t, f)
	if len(m.numbered) > maxThreads {
		m.fail(t, "there are more than the limit of %d threads", maxThreads)
	}
	return t
}

// begin drops a thread's calls, and puts it at the start of a function.
func (m *Machine) begin(t *thread, f *code.Function) {
	t.pc = f.Entry
	t.base = 0
	t.frames = t.frames[:0]
	m.grow(t, f.Frame)
}

// grow sees to it that a stack has some words.
func (m *Machine) grow(t *thread, words int) {
	if words <= len(t.stack) {
		return
	}
	stack := make([]float32, max(words, min(2*len(t.stack), code.MaxStack)))
	m.words += len(stack) - copy(stack, t.stack)
	t.stack = stack
	if words > code.MaxStack {
		m.fail(t, "the thread's variables take more than the limit of 256 KiB")
	} else if m.words > maxWords {
		m.fail(t, "the threads and objects take more than the limit of 256 MiB")
	}
}

func (m *Machine) end(t *thread) {
	delete(m.numbered, t.number)
	t.spawnArgs = nil
	t.number, t.turn, t.waiters, m.idle = 0, t.turn+1, m.release(t.waiters), append(m.idle, t.slot)
}

// CountSpawnArgs returns how many keys all threads have set for their next spawns.
func (m *Machine) CountSpawnArgs() (count int) {
	for _, t := range m.threads {
		count += len(t.spawnArgs)
	}
	return count
}

// Start queues a thread of a function that has no parameters.
func (m *Machine) Start(host Host, f *code.Function) error {
	m.enter(host)
	if m.err == nil {
		m.enqueue(m.now, entry{ticket: m.newThread(f, f.Name).sleep()})
	}
	return m.err
}

var threadEvents = map[string]func(*Call){
	"wait":      func(c *Call) { c.wait(pqueue.FromFloat(float64(c.Float()) * c.frameRate)) },
	"waitFrame": func(c *Call) { c.wait(0) },
	"pause":     func(c *Call) { c.thread.sleep() },
	"waitForThread": func(c *Call) {
		if other := c.numbered[c.Float()]; other != nil {
			other.waiters = c.await(other.waiters, c.thread.sleep())
		}
	},
	"threadname": func(c *Call) { c.thread.name = c.String() },
	"terminate": func(c *Call) {
		if t := c.numbered[c.Float()]; t != nil {
			c.end(t)
		}
	},
	"killthread": killThreads,
	"warning":    func(c *Call) { c.Warn("%s", strings.TrimRight(c.String(), "\n")) },
	"error":      func(c *Call) { c.Fail("%s", strings.TrimRight(c.String(), "\n")) },
	"assert": func(c *Call) {
		if c.Float() == 0 {
			c.Fail("the assertion fails")
		}
	},
}

// wait takes a time of 0 or less for one tick.
func (c *Call) wait(time pqueue.Priority) {
	if time <= 0 {
		time = pqueue.Unit
	}
	c.enqueue(c.now+time, entry{ticket: c.thread.sleep()})
}

func killThreads(c *Call) {
	prefix, _, _ := strings.Cut(c.String(), "*")
	var numbers []float32
	for _, t := range c.threads {
		if t.number != 0 && strings.HasPrefix(t.name, prefix) {
			numbers = append(numbers, t.number)
		}
	}
	slices.Sort(numbers)
	for _, number := range numbers {
		c.end(c.numbered[number])
	}
	c.Spend(4 * len(c.threads))
}
