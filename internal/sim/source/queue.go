package source

import (
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/pqueue"
	"mappipe/internal/format/record"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

const (
	// maxDeliveries ends a loop with no delay, on which the real game hangs. It bounds the events too.
	maxDeliveries = 100_000
	maxQueued     = 200_000
	// searchCost is how many entities or events are looked through for the cost of one delivery.
	searchCost = 50
)

// queueTime is a time in the queue, in fractions of a tick.
type queueTime = pqueue.Priority

const oneTick queueTime = pqueue.Unit

// toQueueTime converts seconds to the queue's unit of time.
func toQueueTime[Number float32 | float64](s Number) queueTime {
	return pqueue.FromFloat(float64(s) * sim.TicksPerSecond)
}

// now returns the time that events show.
func now(w *World) queueTime { return queueTime(w.Ticks()) * oneTick }

// ioEvent is an input on its way, or else a think that its caller has scheduled for itself.
type ioEvent struct {
	output, target, input string
	value                 variant
	activator, caller     sim.Handle
	by                    *record.EntityRef // the sender, which may be gone by now

	// hops counts the inputs before this input in a chain with no delay.
	hops int

	think   quake.Action // nil for an input
	context thinkContext
	// generation is the context's generation when the think was set. If that has changed since, the think is cancelled.
	generation uint32
}

// thinkContext is one of the thinks that an entity can have pending, each by itself.
type thinkContext uint8

const (
	mainContext thinkContext = iota
	touchContext
	contextCount
)

// setContextThink has an entity think at a time, in place of the think that was pending in that context.
func setContextThink(w *World, e *Entity, context thinkContext, due queueTime, think quake.Action) {
	cancelThink(w, e, context)
	generation := stateOf(w, e).generations[context]
	enqueue(w, e, due, ioEvent{think: think, context: context, generation: generation, caller: e.Handle()})
}

func cancelThink(w *World, e *Entity, context thinkContext) { stateOf(w, e).generations[context]++ }

// enqueue queues an event, and stops the level if the queue has passed maxQueued.
func enqueue(w *World, sender *Entity, due queueTime, event ioEvent) {
	s := ioOf(w)
	s.queue.Prune(func(event ioEvent) bool { return event.isCancelled(w) })
	s.queue.Push(due, event)
	if s.queue.Len() > maxQueued {
		w.Fail(sender, "%s is in a loop that multiplies: over %d inputs are on their way", sender, maxQueued)
	}
}

// isCancelled reports whether a think has been cancelled, or its entity is gone. An input outlives its sender.
func (event *ioEvent) isCancelled(w *World) bool {
	caller := w.Resolve(event.caller)
	return event.think != nil && (caller == nil || stateOf(w, caller).generations[event.context] != event.generation)
}

// fireOutput fires one of an entity's outputs. The activator may be the world, for none.
func fireOutput(w *World, e *Entity, name string, activator *Entity, value variant) {
	if !w.Vanilla {
		fireOutputFor(w, e, name, ioEvent{activator: activator.Handle(), caller: e.Handle(), value: value})
	}
}

// fireOutputFor queues an event for each of an output's connections, the last listed first.
func fireOutputFor(w *World, e *Entity, name string, from ioEvent) {
	isSource := classDefOf(e) != nil
	if !isSource && !hasConnection(w, e, name) {
		return
	}
	emitted := w.Emit(e, record.EventOutput)
	emitted.Output = name
	emitted.Value = from.value.eventValue()
	if isSource && (name == "OnTrigger" || name == "OnPressed") {
		w.Notify(e, quake.SignalFired)
	}
	state := stateOf(w, e)
	for i := len(state.connections) - 1; i >= 0; i-- {
		c := &state.connections[i]
		if !strings.EqualFold(c.output, name) {
			continue
		}
		event := from
		event.output = c.output
		event.target = c.target
		event.input = c.input
		event.by = e.Who()
		if c.parameter != "" {
			event.value = stringValue(c.parameter)
		}
		if c.delay <= 0 {
			event.hops = ioOf(w).hops + 1
		}
		enqueue(w, e, now(w)+c.delay, event)
		if c.timesLeft == 1 {
			state.connections = slices.Delete(state.connections, i, i+1)
		} else if c.timesLeft > 1 {
			c.timesLeft--
		}
	}
}

// serviceQueue delivers events until no more are due.
func (s *ioSystem) serviceQueue(w *World) {
	var senders []sim.Handle // the latest senders
	s.searched = 0
	for count := 0; w.Err() == nil; {
		event, _, isDue := s.queue.Pop(now(w))
		s.hops = event.hops
		switch {
		case !isDue:
			return
		case event.isCancelled(w):
		case event.think != nil:
			event.think(w, w.Resolve(event.caller))
		case max(count+s.searched/searchCost, w.Emitted()) > maxDeliveries:
			failLoop(w, senders, event.hops > minLoopHops)
		default:
			count++
			for _, e := range s.findTargets(w, &event) {
				acceptInput(w, e, &event)
			}
			if last := len(senders) - 1; last < 0 || senders[last] != event.caller {
				senders = append(senders[max(len(senders)-maxNamedInLoop, 0):], event.caller)
			}
		}
	}
}

const (
	// minLoopHops is how many hops show that an endless run of inputs is a loop, and not a firing that multiplies.
	minLoopHops = 100
	// maxNamedInLoop is how many of a loop's entities a message names, and maxLoopEventsShown how many of its events are
	// kept.
	maxNamedInLoop     = 12
	maxLoopEventsShown = 40
)

// failLoop stops the level at maxDeliveries. The error names the latest senders, and says whether they form a loop or
// multiply.
func failLoop(w *World, senders []sim.Handle, isLoop bool) {
	slices.SortFunc(senders, sim.CompareAge)
	var names []string
	first := w.At(sim.Worldspawn)
	for _, handle := range slices.Backward(slices.Compact(senders)) {
		if e := w.Resolve(handle); e != nil {
			first = e
			name := strings.TrimSuffix(e.String()+" ("+diag.Shorten(e.TargetName.Text, 40)+")", " ()")
			names = slices.Insert(names, 0, name)
		}
	}
	w.TruncateEvents(max(w.PendingEvents()-w.Emitted(), 0) + maxLoopEventsShown)
	if isLoop {
		w.Fail(first, "this loop of connections never lets time pass, and would hang the game: %s; a delay would break it",
			diag.List(names))
	}
	w.Fail(first, "the connections multiply, to more than the limit of %d events in one tick; "+
		"the last to send were %s", maxDeliveries, diag.List(names))
}

// activatorEntity returns the entity that began the chain that an event is in, or the world if that is nobody.
func (event *ioEvent) activatorEntity(w *World) *Entity {
	if e := w.Resolve(event.activator); e != nil {
		return e
	}
	return w.At(sim.Worldspawn)
}

// fireOutput fires an output with the event's activator.
func (event *ioEvent) fireOutput(w *World, e *Entity, name string, value variant) {
	fireOutput(w, e, name, event.activatorEntity(w), value)
}
