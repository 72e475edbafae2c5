package quake

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/pqueue"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

const (
	// maxDeliveries ends a loop with no delay, on which the real game hangs. It bounds the events too.
	maxDeliveries = 100_000
	maxQueued     = 200_000
	// searchCost is how many entities or messages are looked through for the cost of one delivery.
	searchCost = 50
)

// wire is a connection, as it stands.
type wire struct {
	output, target, input, parameter string
	delay                            pqueue.Priority
	left                             int // times, or -1 for no limit
}

func newWire(c level.Connection) wire {
	delay, times := c.Timing()
	return wire{c.Output, c.Target, cmp.Or(c.Input, "Use"), c.Parameter, seconds(delay), times}
}

func seconds[Number float32 | float64](s Number) pqueue.Priority {
	return pqueue.FromFloat(float64(s) * sim.TicksPerSecond)
}

// now is the time that events show.
func now(w *sim.World) pqueue.Priority { return pqueue.Priority(w.Ticks()) * pqueue.Unit }

// message is an input on its way, or else an alarm that its caller has set for itself.
type message struct {
	output, target, input string
	value                 variant
	activator, caller     sim.Ident
	by                    *record.EntityRef // the sender, which may be gone by now

	// hops counts the inputs before it in a chain with no delay.
	hops int

	ring  sim.Action // nil for an input
	alarm alarm
	// count is that of the alarm when it was set. If it has changed since, this is called off.
	count uint32
}

// alarm is one of the things that an entity can have pending, each by itself.
type alarm uint8

const (
	mainAlarm alarm = iota
	touchAlarm
	alarmCount
)

// setAlarm has an entity act at a time, in place of what that alarm was set for.
func setAlarm(w *sim.World, e *sim.Entity, which alarm, due pqueue.Priority, ring sim.Action) {
	callOff(w, e, which)
	post(w, e, due, message{ring: ring, alarm: which, count: partOf(w, e).alarms[which], caller: e.Ident()})
}

func callOff(w *sim.World, e *sim.Entity, which alarm) { partOf(w, e).alarms[which]++ }

func post(w *sim.World, sender *sim.Entity, due pqueue.Priority, m message) {
	l := logicOf(w)
	l.queue.Prune(func(m message) bool { return m.isOff(w) })
	l.queue.Push(due, m)
	if l.queue.Len() > maxQueued {
		w.Fail(sender, "%s is in a loop that multiplies: over %d inputs are on their way", sender, maxQueued)
	}
}

// isOff reports whether an alarm has been called off, or its entity is gone. An input outlives its sender.
func (m *message) isOff(w *sim.World) bool {
	caller := w.Find(m.caller)
	return m.ring != nil && (caller == nil || partOf(w, caller).alarms[m.alarm] != m.count)
}

func (l *logic) hasMessages(w *sim.World) bool {
	for m := range l.queue.All() {
		if !m.isOff(w) {
			return true
		}
	}
	return false
}

// output fires one. The activator may be the world, for none.
func output(w *sim.World, e *sim.Entity, name string, activator *sim.Entity, value variant) {
	if w.Logic != nil {
		outputFor(w, e, name, message{activator: activator.Ident(), caller: e.Ident(), value: value})
	}
}

// outputFor queues a message for each of an output's wires, the last listed first.
func outputFor(w *sim.World, e *sim.Entity, name string, from message) {
	isSource := kindOf(e) != nil
	if !isSource && !isWired(w, e, name) {
		return
	}
	event := w.Emit(e, record.EventOutput)
	event.Output, event.Value = name, from.value.shown()
	if isSource && (name == "OnTrigger" || name == "OnPressed") {
		callScript(w, e)
	}
	p := partOf(w, e)
	for i := len(p.wires) - 1; i >= 0; i-- {
		k := &p.wires[i]
		if !strings.EqualFold(k.output, name) {
			continue
		}
		m := from
		m.output, m.target, m.input, m.by = k.output, k.target, k.input, e.Who()
		if k.parameter != "" {
			m.value = textOf(k.parameter)
		}
		if k.delay <= 0 {
			m.hops = logicOf(w).hops + 1
		}
		post(w, e, now(w)+k.delay, m)
		if k.left == 1 {
			p.wires = slices.Delete(p.wires, i, i+1)
		} else if k.left > 1 {
			k.left--
		}
	}
}

func isWired(w *sim.World, e *sim.Entity, output string) bool {
	p := peek(w, e)
	return p != nil && slices.ContainsFunc(p.wires, func(k wire) bool { return strings.EqualFold(k.output, output) })
}

// deliver serves the queue until nothing more is due.
func (l *logic) deliver(w *sim.World) {
	var senders []sim.Ident // the latest
	l.searched = 0
	for count := 0; w.Err() == nil; {
		m, _, due := l.queue.Pop(now(w))
		l.hops = m.hops
		switch {
		case !due:
			return
		case m.isOff(w):
		case m.ring != nil:
			m.ring(w, w.Find(m.caller))
		case max(count+l.searched/searchCost, w.Emitted()) > maxDeliveries:
			failLoop(w, senders, m.hops > longestChain)
		default:
			count++
			for _, e := range l.reach(w, &m) {
				accept(w, e, &m)
			}
			if last := len(senders) - 1; last < 0 || senders[last] != m.caller {
				senders = append(senders[max(len(senders)-mostInLoop, 0):], m.caller)
			}
		}
	}
}

const (
	// longestChain is how many hops show that what has no end is a loop.
	longestChain = 100
	// mostInLoop is how many of a loop's entities a message names, and shownOfLoop how many of its events are told.
	mostInLoop  = 12
	shownOfLoop = 40
)

func failLoop(w *sim.World, senders []sim.Ident, isLoop bool) {
	slices.SortFunc(senders, sim.Older)
	var names []string
	first := w.At(sim.Worldspawn)
	for _, id := range slices.Backward(slices.Compact(senders)) {
		if e := w.Find(id); e != nil {
			first, names = e, slices.Insert(names, 0, strings.TrimSuffix(e.String()+" ("+diag.Shorten(e.Name.Text, 40)+")", " ()"))
		}
	}
	w.Retract(shownOfLoop)
	if isLoop {
		w.Fail(first, "this loop of connections never lets time pass, and would hang the game: %s; a delay would break it", diag.List(names))
	}
	w.Fail(first, "the connections multiply, to more than the limit of %d events in one tick; the last to send were %s", maxDeliveries, diag.List(names))
}
