package game

import (
	"cmp"
	"slices"
	"strings"

	"mappipe/internal/agenda"
	"mappipe/internal/classes"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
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
	delay                            agenda.Time
	left                             int // times, or -1 for no limit
}

func newWire(c level.Connection) wire {
	delay, times := c.Timing()
	return wire{c.Output, c.Target, cmp.Or(c.Input, "Use"), c.Parameter, seconds(delay), times}
}

func seconds[Number float32 | float64](s Number) agenda.Time {
	return agenda.Ticks(float64(s) * sim.TicksPerSecond)
}

// now is the time that events show.
func now(w *sim.World) agenda.Time { return agenda.Time(w.Ticks()) * agenda.Tick }

// message is an input on its way, or else an alarm that its caller has set for itself.
type message struct {
	output, target, input string
	value                 variant
	activator, caller     sim.Ident
	by                    *stream.Who // the sender, which may be gone by now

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
func setAlarm(w *sim.World, e *sim.Entity, which alarm, due agenda.Time, ring sim.Action) {
	callOff(w, e, which)
	post(w, e, due, message{ring: ring, alarm: which, count: partOf(w, e).alarms[which], caller: e.Ident()})
}

func callOff(w *sim.World, e *sim.Entity, which alarm) { partOf(w, e).alarms[which]++ }

func post(w *sim.World, sender *sim.Entity, due agenda.Time, m message) {
	l := logicOf(w)
	l.queue.Sweep(func(m message) bool { return m.isOff(w) })
	if l.queue.Push(due, m); l.queue.Len() > maxQueued {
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
	event := w.Emit(e, "output")
	if event.Output, event.Value = name, from.value.shown(); isSource && (name == "OnTrigger" || name == "OnPressed") {
		callScript(w, e)
	}
	p := partOf(w, e)
	for i := len(p.wires) - 1; i >= 0; i-- {
		k := &p.wires[i]
		if !strings.EqualFold(k.output, name) {
			continue
		}
		m := from
		if m.output, m.target, m.input, m.by = k.output, k.target, k.input, e.Who(); k.parameter != "" {
			m.value = textOf(k.parameter)
		}
		if k.delay <= 0 {
			m.hops = logicOf(w).hops + 1
		}
		if post(w, e, now(w)+k.delay, m); k.left == 1 {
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
		switch l.hops = m.hops; {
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
	if w.Retract(shownOfLoop); isLoop {
		w.Fail(first, "this loop of connections never lets time pass, and would hang the game: %s; a delay would break it", diag.List(names))
	}
	w.Fail(first, "the connections multiply, to more than the limit of %d events in one tick; the last to send were %s", maxDeliveries, diag.List(names))
}

func foldedName(e *sim.Entity) string { return strings.ToLower(e.Name.Text) }

// reach returns those that a message's target stands for now, oldest first.
func (l *logic) reach(w *sim.World, m *message) (found []*sim.Entity) {
	target := strings.ToLower(m.target)
	if strings.HasPrefix(target, "!") {
		if e := m.special(w, target); e != nil {
			found = append(found, e)
		}
		return found
	}
	if found = slices.Collect(l.folded.Of(w, target)); len(found) > 0 && !strings.Contains(target, "*") || target == "" {
		return found
	}
	var named, classed []*sim.Entity
	for e := range w.After(sim.Worldspawn - 1) {
		switch l.searched++; {
		case e.Helper:
		case isTargeted(e.Name.Text, target):
			named = append(named, e)
		case isTargeted(e.Class, target):
			classed = append(classed, e)
		}
	}
	if found = named; len(named) == 0 {
		found = classed
	}
	slices.SortFunc(found, func(a, b *sim.Entity) int { return sim.Older(a.Ident(), b.Ident()) })
	return found
}

// isTargeted reports whether a name or class is what a target says. All that follows a "*" is ignored.
func isTargeted(text, target string) bool {
	if stem, _, isWild := strings.Cut(target, "*"); isWild {
		return text != "" && len(text) >= len(stem) && strings.EqualFold(text[:len(stem)], stem)
	}
	return text != "" && strings.EqualFold(text, target)
}

// special returns what a target with a "!" stands for, or nil.
func (m *message) special(w *sim.World, target string) (e *sim.Entity) {
	switch player := w.Player(); target {
	case "!self", "!caller":
		return w.Find(m.caller)
	case "!player", "!pvsplayer":
		return w.Find(player.Ident())
	case "!activator":
		e = m.from(w)
	case "!picker":
		forward, _, _ := geom.Axes(player.Angles[1], player.Angles[0])
		eyes := player.Origin.Add(geom.Vec{2: classes.EyeHeight})
		e = w.Line(player, eyes, eyes.Add(forward.Mul(ShotReach)), sim.Everything).Struck
	}
	if e == w.At(sim.Worldspawn) {
		return nil
	}
	return e
}

func fromPlayer(w *sim.World) *message {
	return &message{activator: w.Player().Ident(), caller: w.Player().Ident(), by: w.Player().Who()}
}

// Reach lists the entities that a target stands for, in a connection that the player fires.
func (Quake) Reach(w *sim.World, target string) (refs []sim.Ref) {
	m := fromPlayer(w)
	m.target = target
	for _, e := range logicOf(w).reach(w, m) {
		refs = append(refs, e.Ref)
	}
	return refs
}

// Input sends an entity one, from the player.
func (Quake) Input(w *sim.World, e *sim.Entity, name, value string) {
	logicOf(w)
	m := fromPlayer(w)
	m.input, m.value = name, textOf(value)
	accept(w, e, m)
}

// Output makes an entity fire one, with the player as the activator.
func (Quake) Output(w *sim.World, e *sim.Entity, name, value string) {
	if !isWired(w, e, name) {
		var wired []string
		for _, k := range partOf(w, e).wires {
			wired = append(wired, k.output)
		}
		w.Warn(e, "%s has no connection from %s%s", e, diag.Quote(name), diag.Suggest(name, wired))
	}
	output(w, e, name, w.Player(), textOf(value))
}
