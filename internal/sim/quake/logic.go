package quake

import (
	"slices"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/level"
	"mappipe/internal/script/doomscript"
	"mappipe/internal/sim"
)

// logic is the state of a level's script and connections.
type logic struct {
	parts []*part // by slot, for the entities that need one

	machine *doomscript.Machine // or nil
	names   sim.NameIndex       // that the script knows
	// ranLastTick tells that a thread has run in the last tick, whose effects may not show yet.
	ranLastTick bool
	newKeys     int // that have ever been set

	queue  pqueue.Queue[ioEvent]
	byName sim.NameIndex // the targetnames, in lower case
	killed []sim.Handle
	// These hold while the queue is served: the hops of the present input, and how much has been looked through.
	hops, searched int
}

// part is what the logic knows of an entity.
type part struct {
	of sim.Handle
	// keys holds those that have been set, as they first were.
	keys   []level.Pair
	turned bool

	handle   doomscript.Handle
	name     string
	settings moveSettings
	move     scriptMove

	connections []connection
	// generations counts for each alarm how often it has been set or called off, which makes the earlier ones void.
	generations    [contextCount]uint32
	due            pqueue.Priority // of a timer
	bag            []uint8         // the cases that a shuffle has yet to pick
	lastCase       uint8
	locked         bool
	waiting        bool // a relay, or a trigger that is spent
	hitMin, hitMax bool
	playing        bool
	// touching tells that a trigger has the player in it, or that a door is blocked. The last time was at touchedAt.
	touching  bool
	touchedAt int
}

// logicOf returns the world's logic, and gives it one if it has none.
func logicOf(w *sim.World) *logic {
	if w.Logic == nil {
		w.Logic = &logic{byName: w.IndexNames(foldedName)}
	}
	return w.Logic.(*logic)
}

// peek returns an entity's part, or nil if it has none.
func peek(w *sim.World, e *sim.Entity) *part {
	if l, has := w.Logic.(*logic); has && int(e.Ref) < len(l.parts) {
		if p := l.parts[e.Ref]; p != nil && p.of == e.Handle() {
			return p
		}
	}
	return nil
}

// partOf returns an entity's part, and gives it one if it has none.
func partOf(w *sim.World, e *sim.Entity) *part {
	p := peek(w, e)
	if p == nil {
		l := logicOf(w)
		for len(l.parts) <= int(e.Ref) {
			l.parts = append(l.parts, nil)
		}
		p = &part{of: e.Handle(), name: initialName(e)}
		l.parts[e.Ref] = p
	}
	return p
}

func (l *logic) Clone() sim.Logic {
	c := *l
	c.parts, c.names, c.byName, c.queue, c.killed = slices.Clone(l.parts), l.names.Clone(), l.byName.Clone(), l.queue.Clone(), slices.Clone(l.killed)
	for i, p := range c.parts {
		if p != nil {
			p = new(*p)
			c.parts[i], p.keys, p.connections, p.bag = p, slices.Clone(p.keys), slices.Clone(p.connections), slices.Clone(p.bag)
		}
	}
	if l.machine != nil {
		c.machine = l.machine.Clone()
	}
	return &c
}

// Serve lets the threads run only in a tick. Each kind of logic may give the other more to do in it.
func (l *logic) Serve(w *sim.World, afterTick bool) {
	l.serviceQueue(w)
	if l.machine != nil && afterTick {
		steps := l.machine.Steps
		w.Stop(l.machine.RunDue(host{w}))
		l.ranLastTick = l.machine.Steps != steps
		l.serviceQueue(w)
	}
	for len(l.killed) > 0 {
		e := w.Resolve(l.killed[0])
		l.killed = l.killed[1:]
		if e != nil {
			remove(w, e)
		}
	}
}

func (l *logic) Notice(w *sim.World, e *sim.Entity, what sim.Signal) {
	switch what {
	case sim.Touched:
		signal(w, e, doomscript.SignalTouch)
	case sim.Used:
		signal(w, e, doomscript.SignalTrigger)
	case sim.Blocked:
		signal(w, e, doomscript.SignalBlocked)
	case sim.Removed:
		if p := peek(w, e); p != nil && p.handle != 0 {
			w.Stop(l.machine.RemoveEntity(host{w}, p.handle, p.name))
			p.keys = nil
		}
	}
}
