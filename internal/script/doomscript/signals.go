package doomscript

import (
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/script/doomscript/code"
)

// Signal is something that happens to an entity, and that a thread can listen for.
type Signal int32

// The signals, by the numbers that scripts know them by.
const (
	Touched Signal = iota
	_              // SIG_USE, which never comes
	Triggered
	Removed
	Damaged
	Blocked
	AtHome
	Away
	Leaving
	Returning
	signalCount
)

type listener struct {
	signal  Signal
	thread  float32
	handler *code.Function
}

// Signal makes each thread that listens for it drop what it does, and run its handler.
func (m *Machine) Signal(host Host, h Handle, signal Signal) error {
	if e := m.thing(h); e != nil && len(e.listeners) > 0 {
		m.enter(host)
		m.signal(h, signal)
	}
	return m.err
}

func (m *Machine) signal(h Handle, signal Signal) {
	var heard []listener
	e := m.thing(h)
	e.listeners = slices.DeleteFunc(e.listeners, func(l listener) bool {
		if l.signal == signal {
			heard = append(heard, l)
		}
		return l.signal == signal
	})
	for _, l := range heard {
		if t := m.numbered[l.thread]; t != nil && m.err == nil {
			m.begin(t, l.handler)
			if len(l.handler.Parameters) > 0 {
				t.stack[0] = m.cast(h, l.handler.Parameters[0].Object).word()
			}
			m.run(t)
		}
	}
}

var signalEvents = map[string]func(*Call){
	"onSignal": onSignal,
	"clearSignalThread": func(c *Call) {
		signal := c.signalNumber()
		e := c.thing(c.Handle())
		c.unlisten(e, func(l listener) bool { return l.signal == signal && l.thread == c.thread.number })
	},
	"clearSignal": func(c *Call) {
		signal := c.signalNumber()
		c.unlisten(c.thing(c.Self), func(l listener) bool { return l.signal == signal })
	},
	"hasFunction": func(c *Call) { c.ReturnTruth(c.thing(c.Self).object.Method(c.String()) != nil) },
	"callFunction": func(c *Call) {
		name := c.String()
		object := c.thing(c.Self).object
		c.then = object.Method(name)
		switch {
		case object == nil:
			c.Fail("the entity has no object, and so no method %s", diag.Quote(name))
		case c.then == nil:
			c.Fail("%s has no method %s", object.Name, diag.Quote(name))
		case len(c.then.Parameters) > 1:
			c.Fail("%s has parameters, and callFunction gives it none", c.then.Name)
		}
	},
}

func (c *Call) signalNumber() Signal {
	x := c.Float()
	signal := Signal(code.Whole(x))
	if signal < 0 || signal >= signalCount {
		c.Fail("there is no signal %v; they run from 0 to %d", x, signalCount-1)
	}
	return signal
}

// unlisten drops some of an entity's listeners, and with them those that have ended.
func (c *Call) unlisten(e *thing, drop func(listener) bool) {
	c.Spend(8 * len(e.listeners))
	e.listeners = slices.DeleteFunc(e.listeners, func(l listener) bool { return drop(l) || c.numbered[l.thread] == nil })
}

func onSignal(c *Call) {
	signal := c.signalNumber()
	e := c.thing(c.Handle())
	name := c.String()
	switch handler := c.program.FunctionNamed[name]; {
	case handler == nil:
		c.Fail("%s", c.program.WhyNotCallable(name, true))
	case len(handler.Parameters) > 1, len(handler.Parameters) == 1 && handler.Parameters[0].Kind != code.Entity:
		c.Fail("%s cannot handle a signal; a handler takes no parameter, or the entity", name)
	default:
		c.unlisten(e, func(l listener) bool { return l.signal == signal && l.thread == c.thread.number })
		e.listeners = append(e.listeners, listener{signal, c.thread.number, handler})
		if len(e.listeners) > maxListeners {
			c.Fail("the entity has more than the limit of %d listeners", maxListeners)
		}
	}
}
