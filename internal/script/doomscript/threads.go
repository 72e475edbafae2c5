package doomscript

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/script/doomscript/code"
)

// The limits on a running script.
const (
	maxSteps = 5_000_000 // the instructions that a thread may run between two waits
	// maxTickSteps stops threads that start each other and never let time pass.
	maxTickSteps = 50 * maxSteps
	maxCallDepth = 64 // counts the thread's own function
	maxNesting   = 1000
	maxThreads   = 100_000
	maxListeners = 1024     // for each entity
	maxWords     = 64 << 20 // the total size of all stacks and object fields
)

// thread is a script thread. When a thread ends, its struct and its stack are reused for a later thread.
type thread struct {
	number float32 // the id that scripts use; 0 once the thread has ended
	name   string
	slot   int32
	// generation changes whenever the thread wakes or ends, which makes its pending wakeups stale.
	generation uint32

	pc, base int
	stack    []float32
	frames   []frame // the callers' frames, outermost first

	asleep bool
	// waitedOnNull is set if, since it woke, the thread has called a wait on a null entity, which does nothing.
	waitedOnNull bool
	waiters      []wakeup // the threads that wait for this thread to end
	spawnArgs    []SpawnArg
}

type frame struct{ pc, base int32 }

// wakeup identifies one wait of one thread. It is stale once the thread's generation has changed.
type wakeup struct {
	slot       int32
	generation uint32
}

// SpawnArg is a key and its value, for an entity that is about to be spawned.
type SpawnArg struct{ Name, Value string }

// waitingThread returns the thread that a wakeup is for, or nil if the wakeup is stale.
func (m *Machine) waitingThread(k wakeup) *thread {
	if t := m.threads[k.slot]; t.generation == k.generation {
		return t
	}
	return nil
}

func (m *Machine) isStale(e queueEntry) bool {
	return e.remove == 0 && m.waitingThread(e.wakeup) == nil
}

// sleep suspends the thread after the current instruction, and returns the wakeup that resumes it.
func (t *thread) sleep() wakeup {
	t.asleep = true
	return wakeup{t.slot, t.generation}
}

func (m *Machine) enqueue(due queueTime, e queueEntry) {
	m.queue.Prune(m.isStale)
	m.queue.Push(due, e)
}

// addWaiter appends a wakeup to a list. It removes the stale wakeups before the list has to grow.
func (m *Machine) addWaiter(waiters []wakeup, k wakeup) []wakeup {
	if len(waiters) == cap(waiters) {
		waiters = slices.DeleteFunc(waiters, func(k wakeup) bool { return m.waitingThread(k) == nil })
		waiters = slices.Grow(waiters, len(waiters))
	}
	return append(waiters, k)
}

// wakeAll queues all the wakeups in a list, and returns the emptied list.
func (m *Machine) wakeAll(waiters []wakeup) []wakeup {
	for _, k := range waiters {
		m.enqueue(m.now, queueEntry{wakeup: k})
	}
	return waiters[:0]
}

// newThread creates a thread that has not run yet. If that exceeds a limit, the machine fails.
func (m *Machine) newThread(f *code.Function, name string) *thread {
	if len(m.freeThreads) == 0 {
		m.freeThreads = append(m.freeThreads, int32(len(m.threads)))
		m.threads = append(m.threads, &thread{slot: int32(len(m.threads))})
	}
	t := m.threads[m.freeThreads[len(m.freeThreads)-1]]
	m.freeThreads = m.freeThreads[:len(m.freeThreads)-1]
	// Above 2^24 a float32 cannot hold every integer.
	m.lastNumber = max(m.lastNumber+1, math.Nextafter32(m.lastNumber, math.MaxFloat32))
	t.number = m.lastNumber
	t.name = cmp.Or(name, f.Name)
	m.byNumber[t.number] = t
	m.resetStack(t, f)
	if len(m.byNumber) > maxThreads {
		m.fail(t, "there are more than the limit of %d threads", maxThreads)
	}
	return t
}

// resetStack discards a thread's calls, and puts the thread at the start of a function.
func (m *Machine) resetStack(t *thread, f *code.Function) {
	t.pc = f.Entry
	t.base = 0
	t.frames = t.frames[:0]
	m.growStack(t, f.FrameSize)
}

// growStack makes a thread's stack at least the given number of words long.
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
	t.number = 0
	t.generation++
	t.waiters = m.wakeAll(t.waiters)
	m.freeThreads = append(m.freeThreads, t.slot)
}

// CountSpawnArgs returns how many keys all threads have set for their next spawns.
func (m *Machine) CountSpawnArgs() (count int) {
	for _, t := range m.threads {
		count += len(t.spawnArgs)
	}
	return count
}

// Start queues a new thread for a function that has no parameters.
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

// wait puts the thread to sleep for a time. A time of 0 or less means one tick.
func (c *Call) wait(time queueTime) {
	if time <= 0 {
		time = oneTick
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

// queueTime is a time in the queue of threads, in fractions of a tick.
type queueTime = pqueue.Priority

const oneTick queueTime = pqueue.Unit
