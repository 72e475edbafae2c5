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

// connection is a connection, as it stands.
type connection struct {
	output, target, input, parameter string
	delay                            pqueue.Priority
	timesLeft                        int // times, or -1 for no limit
}

func newConnection(c level.Connection) connection {
	delay, times := c.Timing()
	return connection{c.Output, c.Target, cmp.Or(c.Input, "Use"), c.Parameter, seconds(delay), times}
}

func seconds[Number float32 | float64](s Number) pqueue.Priority {
	return pqueue.FromFloat(float64(s) * sim.TicksPerSecond)
}

// now is the time that events show.
func now(w *sim.World) pqueue.Priority { return pqueue.Priority(w.Ticks()) * pqueue.Unit }

// ioEvent is an input on its way, or else an alarm that its caller has set for itself.
type ioEvent struct {
	output, target, input string
	value                 variant
	activator, caller     sim.Handle
	by                    *record.EntityRef // the sender, which may be gone by now

	// hops counts the inputs before it in a chain with no delay.
	hops int

	think   sim.Action // nil for an input
	context thinkContext
	// generation is that of the alarm when it was set. If it has changed since, this is called off.
	generation uint32
}

// thinkContext is one of the things that an entity can have pending, each by itself.
type thinkContext uint8

const (
	mainContext thinkContext = iota
	touchContext
	contextCount
)

// setContextThink has an entity act at a time, in place of what that alarm was set for.
func setContextThink(w *sim.World, e *sim.Entity, which thinkContext, due pqueue.Priority, ring sim.Action) {
	cancelThink(w, e, which)
	enqueue(w, e, due, ioEvent{think: ring, context: which, generation: partOf(w, e).generations[which], caller: e.Handle()})
}

func cancelThink(w *sim.World, e *sim.Entity, which thinkContext) { partOf(w, e).generations[which]++ }

func enqueue(w *sim.World, sender *sim.Entity, due pqueue.Priority, m ioEvent) {
	l := logicOf(w)
	l.queue.Prune(func(m ioEvent) bool { return m.isCancelled(w) })
	l.queue.Push(due, m)
	if l.queue.Len() > maxQueued {
		w.Fail(sender, "%s is in a loop that multiplies: over %d inputs are on their way", sender, maxQueued)
	}
}

// isCancelled reports whether an alarm has been called off, or its entity is gone. An input outlives its sender.
func (m *ioEvent) isCancelled(w *sim.World) bool {
	caller := w.Resolve(m.caller)
	return m.think != nil && (caller == nil || partOf(w, caller).generations[m.context] != m.generation)
}

func (l *logic) hasPendingEvents(w *sim.World) bool {
	for m := range l.queue.All() {
		if !m.isCancelled(w) {
			return true
		}
	}
	return false
}

// fireOutput fires one. The activator may be the world, for none.
func fireOutput(w *sim.World, e *sim.Entity, name string, activator *sim.Entity, value variant) {
	if w.Logic != nil {
		fireOutputFor(w, e, name, ioEvent{activator: activator.Handle(), caller: e.Handle(), value: value})
	}
}

// fireOutputFor queues a message for each of an output's wires, the last listed first.
func fireOutputFor(w *sim.World, e *sim.Entity, name string, from ioEvent) {
	isSource := classDefOf(e) != nil
	if !isSource && !hasConnection(w, e, name) {
		return
	}
	event := w.Emit(e, record.EventOutput)
	event.Output, event.Value = name, from.value.eventValue()
	if isSource && (name == "OnTrigger" || name == "OnPressed") {
		callScript(w, e)
	}
	p := partOf(w, e)
	for i := len(p.connections) - 1; i >= 0; i-- {
		k := &p.connections[i]
		if !strings.EqualFold(k.output, name) {
			continue
		}
		m := from
		m.output, m.target, m.input, m.by = k.output, k.target, k.input, e.Who()
		if k.parameter != "" {
			m.value = stringValue(k.parameter)
		}
		if k.delay <= 0 {
			m.hops = logicOf(w).hops + 1
		}
		enqueue(w, e, now(w)+k.delay, m)
		if k.timesLeft == 1 {
			p.connections = slices.Delete(p.connections, i, i+1)
		} else if k.timesLeft > 1 {
			k.timesLeft--
		}
	}
}

func hasConnection(w *sim.World, e *sim.Entity, output string) bool {
	p := peek(w, e)
	return p != nil && slices.ContainsFunc(p.connections, func(k connection) bool { return strings.EqualFold(k.output, output) })
}

// serviceQueue serves the queue until nothing more is due.
func (l *logic) serviceQueue(w *sim.World) {
	var senders []sim.Handle // the latest
	l.searched = 0
	for count := 0; w.Err() == nil; {
		m, _, due := l.queue.Pop(now(w))
		l.hops = m.hops
		switch {
		case !due:
			return
		case m.isCancelled(w):
		case m.think != nil:
			m.think(w, w.Resolve(m.caller))
		case max(count+l.searched/searchCost, w.Emitted()) > maxDeliveries:
			failLoop(w, senders, m.hops > minLoopHops)
		default:
			count++
			for _, e := range l.findTargets(w, &m) {
				acceptInput(w, e, &m)
			}
			if last := len(senders) - 1; last < 0 || senders[last] != m.caller {
				senders = append(senders[max(len(senders)-maxNamedInLoop, 0):], m.caller)
			}
		}
	}
}

const (
	// minLoopHops is how many hops show that what has no end is a loop.
	minLoopHops = 100
	// maxNamedInLoop is how many of a loop's entities a message names, and maxLoopEventsShown how many of its events are told.
	maxNamedInLoop     = 12
	maxLoopEventsShown = 40
)

func failLoop(w *sim.World, senders []sim.Handle, isLoop bool) {
	slices.SortFunc(senders, sim.CompareAge)
	var names []string
	first := w.At(sim.Worldspawn)
	for _, id := range slices.Backward(slices.Compact(senders)) {
		if e := w.Resolve(id); e != nil {
			first, names = e, slices.Insert(names, 0, strings.TrimSuffix(e.String()+" ("+diag.Shorten(e.TargetName.Text, 40)+")", " ()"))
		}
	}
	w.Retract(maxLoopEventsShown)
	if isLoop {
		w.Fail(first, "this loop of connections never lets time pass, and would hang the game: %s; a delay would break it", diag.List(names))
	}
	w.Fail(first, "the connections multiply, to more than the limit of %d events in one tick; the last to send were %s", maxDeliveries, diag.List(names))
}
