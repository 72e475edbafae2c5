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
	SignalTouch Signal = iota
	_                  // SIG_USE, which is never sent
	SignalTrigger
	SignalRemoved
	SignalDamage
	SignalBlocked
	SignalMoverPos1
	SignalMoverPos2
	SignalMover1To2
	SignalMover2To1
	signalCount
)

type listener struct {
	signal  Signal
	thread  float32
	handler *code.Function
}

// Signal restarts each thread that listens for a signal on an entity in that thread's handler.
func (m *Machine) Signal(host Host, h Handle, signal Signal) error {
	if e := m.entity(h); e != nil && len(e.listeners) > 0 {
		m.attach(host)
		m.signal(h, signal)
	}
	return m.err
}

func (m *Machine) signal(h Handle, signal Signal) {
	var matched []listener
	e := m.entity(h)
	e.listeners = slices.DeleteFunc(e.listeners, func(l listener) bool {
		if l.signal == signal {
			matched = append(matched, l)
		}
		return l.signal == signal
	})
	for _, l := range matched {
		if t := m.byNumber[l.thread]; t != nil && m.err == nil {
			m.resetStack(t, l.handler)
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
		e := c.entity(c.Handle())
		c.removeListeners(e, func(l listener) bool { return l.signal == signal && l.thread == c.thread.number })
	},
	"clearSignal": func(c *Call) {
		signal := c.signalNumber()
		c.removeListeners(c.entity(c.Self), func(l listener) bool { return l.signal == signal })
	},
	"hasFunction": func(c *Call) { c.ReturnBool(c.entity(c.Self).object.Method(c.String()) != nil) },
	"callFunction": func(c *Call) {
		name := c.String()
		object := c.entity(c.Self).object
		c.tailCall = object.Method(name)
		switch {
		case object == nil:
			c.Fail("the entity has no object, and so no method %s", diag.Quote(name))
		case c.tailCall == nil:
			c.Fail("%s has no method %s", object.Name, diag.Quote(name))
		case len(c.tailCall.Parameters) > 1:
			c.Fail("%s has parameters, and callFunction gives it none", c.tailCall.Name)
		}
	},
}

func (c *Call) signalNumber() Signal {
	x := c.Float()
	signal := Signal(code.ToInt32(x))
	if signal < 0 || signal >= signalCount {
		c.Fail("there is no signal %v; they run from 0 to %d", x, signalCount-1)
	}
	return signal
}

// removeListeners removes an entity's listeners that match, and also the listeners whose threads have ended.
func (c *Call) removeListeners(e *entityState, drop func(listener) bool) {
	c.ChargeSearch(8 * len(e.listeners))
	e.listeners = slices.DeleteFunc(e.listeners, func(l listener) bool { return drop(l) || c.byNumber[l.thread] == nil })
}

func onSignal(c *Call) {
	signal := c.signalNumber()
	e := c.entity(c.Handle())
	name := c.String()
	switch handler := c.program.FunctionNamed[name]; {
	case handler == nil:
		c.Fail("%s", c.program.WhyNotCallable(name, true))
	case len(handler.Parameters) > 1, len(handler.Parameters) == 1 && handler.Parameters[0].Kind != code.Entity:
		c.Fail("%s cannot handle a signal; a handler takes no parameter, or the entity", name)
	default:
		c.removeListeners(e, func(l listener) bool { return l.signal == signal && l.thread == c.thread.number })
		e.listeners = append(e.listeners, listener{signal, c.thread.number, handler})
		if len(e.listeners) > maxListeners {
			c.Fail("the entity has more than the limit of %d listeners", maxListeners)
		}
	}
}
