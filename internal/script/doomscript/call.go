package doomscript

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/script/doomscript/code"
)

// Call is an event call in progress. Its arguments must be read in order, and before anything is done that could
// run another thread. Its result starts as zero.
type Call struct {
	*Machine
	Event *code.Event
	// Self is the entity that the event is called on, or 0 for sys.
	Self Handle

	thread     *thread
	arguments  []float32 // the arguments that have not been read yet
	result     [code.StringWords]float32
	extraSteps int
	// tailCall is a method of Self that the thread calls in place of the event, or nil.
	tailCall *code.Function
}

func (m *Machine) callEvent(t *thread, in *code.Instruction) (extraSteps int) {
	for len(m.calls) < m.nesting {
		m.calls = append(m.calls, &Call{Machine: m})
	}
	c := m.calls[m.nesting-1]
	e := m.program.Events[in.J]
	r := t.stack[t.base+int(in.A):]
	generation := t.generation
	c.Event = e
	c.Self = 0
	c.thread = t
	c.arguments = r
	c.extraSteps = 0
	c.tailCall = nil
	if !in.When {
		c.Self = wordToHandle(r[0])
		c.arguments = r[1:]
	}
	result := c.result[:e.Result.Words()]
	clear(result)
	switch {
	case e.IsUnimplemented():
		c.Fail("the event %s is declared, but mapsim does not have it", e.Name)
	case !in.When && (!e.OnEntity || m.entity(c.Self) == nil):
		t.waitedOnNull = t.waitedOnNull || e.OnEntity && e.OnSys
	case c.hasNullArgument() && !e.AcceptsNull():
		m.warnOnce(t, "%s is given a null entity, which ends the thread", e.Name)
		m.endThread(t)
	case m.builtIns[in.J] != nil:
		m.builtIns[in.J](c)
	default:
		if err := m.host.CallEvent(c); err != nil {
			m.failWith(t, err)
		}
	}
	switch {
	case t.generation != generation || m.err != nil:
		// The thread has ended, or a signal has restarted it in a handler.
	case c.tailCall != nil:
		m.call(t, c.tailCall, in.A)
	default:
		copy(r, result)
		t.pc++
	}
	m.Steps += int64(c.extraSteps)
	return c.extraSteps
}

func (c *Call) hasNullArgument() bool {
	at := 0
	for _, parameter := range c.Event.Parameters {
		if parameter.Kind == code.Entity && c.entity(wordToHandle(c.arguments[at])) == nil {
			return true
		}
		at += parameter.Words()
	}
	return false
}

func (c *Call) take(words int) (taken []float32) {
	taken = c.arguments[:words]
	c.arguments = c.arguments[words:]
	return taken
}

// Float reads the next argument, which is a float.
func (c *Call) Float() float32 { return c.take(1)[0] }

// Handle reads the next argument, which is an entity.
func (c *Call) Handle() Handle { return wordToHandle(c.Float()) }

// Vector reads the next argument, which is a vector.
func (c *Call) Vector() geom.Vec {
	v := c.take(3)
	return geom.Vec{float64(v[0]), float64(v[1]), float64(v[2])}
}

func (c *Call) bytes() []byte { return code.StringAt(c.take(code.StringWords)).Bytes() }

// String reads the next argument, which is a string.
func (c *Call) String() string { return string(c.bytes()) }

// HostID returns the id that the host gave to [Machine.AddEntity]. It reports false for a null handle.
func (m *Machine) HostID(h Handle) (id int, ok bool) {
	if e := m.entity(h); e != nil {
		return e.id, true
	}
	return 0, false
}

// ReturnFloat sets the event's result to a float.
func (c *Call) ReturnFloat(x float64) { c.result[0] = float32(x) }

// ReturnBool sets the event's result to 1 or 0.
func (c *Call) ReturnBool(holds bool) { c.result[0] = code.FromBool(holds) }

// ReturnHandle sets the event's result to an entity.
func (c *Call) ReturnHandle(h Handle) { c.result[0] = h.word() }

// ReturnVector sets the event's result to a vector.
func (c *Call) ReturnVector(v geom.Vec) {
	// Adding 0 turns -0 into 0.
	setVector(vectorAt(c.result[:], 0), float32(v[0]+0), float32(v[1]+0), float32(v[2]+0))
}

// ReturnString sets the event's result to a string.
func (c *Call) ReturnString(text string) { code.StringAt(c.result[:]).SetString(text) }

// ChargeSearch counts the items that an event has searched toward the limits on instructions.
func (c *Call) ChargeSearch(searched int) {
	const perInstruction = 4
	c.extraSteps += searched / perInstruction
}

// WaitFor puts the thread to sleep until [Machine.MoveDone] is called for an entity, or the entity is removed.
func (c *Call) WaitFor(h Handle) {
	e := c.entity(h)
	e.waiters = c.addWaiter(e.waiters, c.thread.sleep())
}

// SpawnArgs returns the keys that the thread has set for its next spawn.
func (c *Call) SpawnArgs() *[]SpawnArg { return &c.thread.spawnArgs }

// Function returns the script function that calls the event.
func (c *Call) Function() *code.Function { return c.program.FunctionAt(c.thread.pc) }

// Line returns the file and line of the call.
func (c *Call) Line() diag.Pos { return c.program.Files.Line(c.program.Positions[c.thread.pc]) }

// Fail ends the run with an error at the call.
func (c *Call) Fail(format string, args ...any) { c.fail(c.thread, format, args...) }

// Warn reports a warning at the call. The run goes on.
func (c *Call) Warn(format string, args ...any) {
	const cost = 20
	c.extraSteps += cost
	c.host.Warn(c.errorAt(c.thread, format, args...))
}
