package doomscript

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/script/doomscript/code"
)

// Call is an event that is under way. Its arguments are read in order, and
// before anything is done that could run another thread. Its result starts as zero.
type Call struct {
	*Machine
	Event *code.Event
	// Self is the entity that it is called on, or 0 for sys.
	Self Handle

	thread    *thread
	arguments []float32 // that are yet to be read
	result    [code.TextWords]float32
	spent     int
	// then is a method of Self that the thread is to call.
	then *code.Function
}

func (m *Machine) callEvent(t *thread, in *code.Instruction) (spent int) {
	for len(m.calls) < m.nesting {
		m.calls = append(m.calls, &Call{Machine: m})
	}
	c := m.calls[m.nesting-1]
	e := m.program.Events[in.J]
	r := t.stack[t.base+int(in.A):]
	turn := t.turn
	c.Event = e
	c.Self = 0
	c.thread = t
	c.arguments = r
	c.spent = 0
	c.then = nil
	if !in.When {
		c.Self = handleIn(r[0])
		c.arguments = r[1:]
	}
	result := c.result[:e.Result.Words()]
	clear(result)
	switch {
	case e.IsAbsent():
		c.Fail("the event %s is declared, but mapsim does not have it", e.Name)
	case !in.When && (!e.OnEntity || m.thing(c.Self) == nil):
		t.missedWait = t.missedWait || e.OnEntity && e.OnSys
	case c.hasNull() && !e.TakesNull():
		m.warnOnce(t, "%s is given a null entity, which ends the thread", e.Name)
		m.end(t)
	case m.builtIns[in.J] != nil:
		m.builtIns[in.J](c)
	default:
		if err := m.host.Do(c); err != nil {
			m.failFor(t, err)
		}
	}
	switch {
	case t.turn != turn || m.err != nil:
		// It has ended, or a signal has given it other work.
	case c.then != nil:
		m.call(t, c.then, in.A)
	default:
		copy(r, result)
		t.pc++
	}
	m.Steps += int64(c.spent)
	return c.spent
}

func (c *Call) hasNull() bool {
	at := 0
	for _, parameter := range c.Event.Parameters {
		if parameter.Kind == code.Entity && c.thing(handleIn(c.arguments[at])) == nil {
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

// Float reads the next argument.
func (c *Call) Float() float32 { return c.take(1)[0] }

// Handle reads the next argument.
func (c *Call) Handle() Handle { return handleIn(c.Float()) }

// Vector reads the next argument.
func (c *Call) Vector() geom.Vec {
	v := c.take(3)
	return geom.Vec{float64(v[0]), float64(v[1]), float64(v[2])}
}

func (c *Call) bytes() []byte { return code.TextIn(c.take(code.TextWords)).Bytes() }

// String reads the next argument.
func (c *Call) String() string { return string(c.bytes()) }

// ID returns the host's own id for a handle, unless that is null.
func (m *Machine) ID(h Handle) (id int, ok bool) {
	if e := m.thing(h); e != nil {
		return e.id, true
	}
	return 0, false
}

// ReturnFloat sets the result.
func (c *Call) ReturnFloat(x float64) { c.result[0] = float32(x) }

// ReturnTruth sets the result to 1 or 0.
func (c *Call) ReturnTruth(holds bool) { c.result[0] = code.Truth(holds) }

// ReturnHandle sets the result.
func (c *Call) ReturnHandle(h Handle) { c.result[0] = h.word() }

// ReturnVector sets the result.
func (c *Call) ReturnVector(v geom.Vec) {
	// Adding 0 turns -0 into 0.
	c.result[0], c.result[1], c.result[2] = float32(v[0]+0), float32(v[1]+0), float32(v[2]+0)
}

// ReturnString sets the result.
func (c *Call) ReturnString(text string) { code.TextIn(c.result[:]).SetString(text) }

// Spend counts an event as so many more instructions, if it has had to search.
func (c *Call) Spend(searched int) {
	const perInstruction = 4
	c.spent += searched / perInstruction
}

// WaitFor puts the thread to sleep until [Machine.Stopped] is called for an entity, or it goes.
func (c *Call) WaitFor(h Handle) {
	e := c.thing(h)
	e.waiters = c.await(e.waiters, c.thread.sleep())
}

// SpawnArgs returns the keys that the thread has set for its next spawn.
func (c *Call) SpawnArgs() *[]Key { return &c.thread.spawnArgs }

// Function returns the one that calls the event.
func (c *Call) Function() *code.Function { return c.program.FunctionAt(c.thread.pc) }

// Line returns where the call is.
func (c *Call) Line() diag.Pos { return c.program.Files.Line(c.program.Places[c.thread.pc]) }

// Fail ends the run with an error at the call.
func (c *Call) Fail(format string, args ...any) { c.fail(c.thread, format, args...) }

// Warn reports something about the call that changes nothing.
func (c *Call) Warn(format string, args ...any) {
	const cost = 20
	c.spent += cost
	c.host.Warn(c.fault(c.thread, format, args...))
}
