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
	maxCallDepth = 64 // deep, with the thread's own function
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
	// generation changes whenever it wakes or ends, which makes its tickets void.
	generation uint32

	pc, base int
	stack    []float32
	frames   []frame // of the callers, outermost first

	asleep bool
	// waitedOnNull tells that it has called a wait on null since it woke, which does nothing.
	waitedOnNull bool
	waiters      []wakeup // for its end
	spawnArgs    []SpawnArg
}

type frame struct{ pc, base int32 }

// wakeup wakes a thread from one wait.
type wakeup struct {
	slot       int32
	generation uint32
}

// SpawnArg is an entity's key, with its value.
type SpawnArg struct{ Name, Value string }

// waitingThread returns the thread that still waits on a ticket, or nil.
func (m *Machine) waitingThread(k wakeup) *thread {
	if t := m.threads[k.slot]; t.generation == k.generation {
		return t
	}
	return nil
}

func (m *Machine) isStale(e queueEntry) bool {
	return e.remove == 0 && m.waitingThread(e.wakeup) == nil
}

// sleep ends the thread's run after the present instruction.
func (t *thread) sleep() wakeup {
	t.asleep = true
	return wakeup{t.slot, t.generation}
}

func (m *Machine) enqueue(due pqueue.Priority, e queueEntry) {
	m.queue.Prune(m.isStale)
	m.queue.Push(due, e)
}

// addWaiter adds a ticket to a list, and before that has to grow drops the void ones.
func (m *Machine) addWaiter(waiters []wakeup, k wakeup) []wakeup {
	if len(waiters) == cap(waiters) {
		waiters = slices.DeleteFunc(waiters, func(k wakeup) bool { return m.waitingThread(k) == nil })
		waiters = slices.Grow(waiters, len(waiters))
	}
	return append(waiters, k)
}

// wakeAll queues the holders of some tickets, and returns the list empty.
func (m *Machine) wakeAll(waiters []wakeup) []wakeup {
	for _, k := range waiters {
		m.enqueue(m.now, queueEntry{wakeup: k})
	}
	return waiters[:0]
}

// newThread makes one that has yet to run. It may be over a limit, of which it is told when it does.
func (m *Machine) newThread(f *code.Function, name string) *thread {
	if len(m.freeThreads) == 0 {
		m.freeThreads = append(m.freeThreads, int32(len(m.threads)))
		m.threads = append(m.threads, &thread{slot: int32(len(m.threads))})
	}
	t := m.threads[m.freeThreads[len(m.freeThreads)-1]]
	m.freeThreads = m.freeThreads[:len(m.freeThreads)-1]
	// Past 2^24 not every whole number is a float.
	m.lastNumber = max(m.lastNumber+1, math.Nextafter32(m.lastNumber, math.MaxFloat32))
	t.number, t.name, m.byNumber[m.lastNumber] = m.lastNumber, cmp.Or(name, f.Name), t
	m.resetStack(t, f)
	if len(m.byNumber) > maxThreads {
		m.fail(t, "there are more than the limit of %d threads", maxThreads)
	}
	return t
}

// resetStack drops a thread's calls, and puts it at the start of a function.
func (m *Machine) resetStack(t *thread, f *code.Function) {
	t.pc = f.Entry
	t.base = 0
	t.frames = t.frames[:0]
	m.growStack(t, f.FrameSize)
}

// growStack sees to it that a stack has some words.
func (m *Machine) growStack(t *thread, words int) {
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

func (m *Machine) endThread(t *thread) {
	delete(m.byNumber, t.number)
	t.spawnArgs = nil
	t.number, t.generation, t.waiters, m.freeThreads = 0, t.generation+1, m.wakeAll(t.waiters), append(m.freeThreads, t.slot)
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
	m.attach(host)
	if m.err == nil {
		m.enqueue(m.now, queueEntry{wakeup: m.newThread(f, f.Name).sleep()})
	}
	return m.err
}

var threadEvents = map[string]func(*Call){
	"wait":      func(c *Call) { c.wait(pqueue.FromFloat(float64(c.Float()) * c.frameRate)) },
	"waitFrame": func(c *Call) { c.wait(0) },
	"pause":     func(c *Call) { c.thread.sleep() },
	"waitForThread": func(c *Call) {
		if other := c.byNumber[c.Float()]; other != nil {
			other.waiters = c.addWaiter(other.waiters, c.thread.sleep())
		}
	},
	"threadname": func(c *Call) { c.thread.name = c.String() },
	"terminate": func(c *Call) {
		if t := c.byNumber[c.Float()]; t != nil {
			c.endThread(t)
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
	c.enqueue(c.now+time, queueEntry{wakeup: c.thread.sleep()})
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
		c.endThread(c.byNumber[number])
	}
	c.ChargeSearch(4 * len(c.threads))
}
