// Package source adds Source's entity I/O to the built-in game: connections from outputs to inputs, the queue that
// delivers them, and the classes that are made for them, such as logic_relay and math_counter. Quake's own classes
// get the inputs and outputs that Source's classes of the same names have.
//
// It is a [quake.Extension], and all its state is plain data.
package source

import (
	"iter"
	"slices"
	"strings"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

// World is Quake's world, which this package extends.
type World = quake.World

// Entity is Quake's entity.
type Entity = quake.Entity

// ioSystem is the state of a level's connections.
type ioSystem struct {
	entities quake.SideTable[entityState]
	queue    pqueue.Queue[ioEvent]
	byName   sim.NameIndex // the targetnames, in lower case

	// These fields are valid while the queue is serviced.
	hops     int // the hops of the input that is being delivered
	searched int // how many entities and events have been looked through
}

// entityState is what the I/O system knows of an entity.
type entityState struct {
	connections []connection
	// generations counts for each context how often its think has been set or cancelled. Only the latest counts.
	generations    [contextCount]uint32
	due            queueTime // when a timer fires
	unpickedCases  []uint8   // the cases that a shuffle has yet to pick
	lastCase       uint8
	locked         bool
	waiting        bool // a relay or a trigger that cannot fire again yet
	hitMin, hitMax bool // a counter is at that limit
	playing        bool // a looped sound
	isHigh         bool // an alternating timer fires OnTimerHigh next
	// touching tells that a trigger has the player in it, or that a door is blocked. TouchedAt is the last such tick.
	touching  bool
	touchedAt int
}

// New returns the extension.
func New() quake.Extension { return &ioSystem{} }

// ioOf returns a level's I/O system. A level that uses the system is no longer vanilla.
func ioOf(w *World) *ioSystem {
	w.Extend()
	return quake.ExtensionOf[*ioSystem](w)
}

// stateOf returns an entity's state, and gives it one if it has none.
func stateOf(w *World, e *Entity) *entityState { return ioOf(w).entities.Get(e) }

// connectionsOf returns an entity's connections as they stand.
func connectionsOf(w *World, e *Entity) []connection {
	if state := quake.ExtensionOf[*ioSystem](w).entities.Peek(e); state != nil {
		return state.connections
	}
	return nil
}

// findByName yields the entities of a targetname in any case, oldest first.
func findByName(w *World, name string) iter.Seq[*Entity] {
	return w.WrapAll(ioOf(w).byName.Find(w.World, strings.ToLower(name)))
}

func (s *ioSystem) Clone() quake.Extension {
	c := *s
	c.entities = s.entities.Clone(func(state *entityState) {
		state.connections = slices.Clone(state.connections)
		state.unpickedCases = slices.Clone(state.unpickedCases)
	})
	c.queue = s.queue.Clone()
	c.byName = s.byName.Clone()
	return &c
}

func (*ioSystem) Spawn(w *World, e *Entity) bool {
	def := findClassDef(w.Map.Game, e.ClassName)
	if def == nil {
		return false
	}
	e.Extra = def
	def.spawn(w, e)
	return true
}

func (*ioSystem) Start(w *World) { startConnections(w) }

func (s *ioSystem) Activate(w *World) { s.byName = w.IndexNames(foldedName) }

func (s *ioSystem) RunQueued(w *World, _ bool) { s.serviceQueue(w) }

func (*ioSystem) NumKeys() int { return 0 }

// Notify fires the outputs of doors and buttons, and of Quake's triggers.
func (*ioSystem) Notify(w *World, e *Entity, signal quake.Signal) {
	switch signal {
	case quake.SignalPressed:
		fireOutput(w, e, "OnPressed", w.At(e.Activator), noValue)
	case quake.SignalTriggered:
		fireOutput(w, e, "OnTrigger", w.At(w.Activator), noValue)
	case quake.SignalLeaving:
		fireOutputIfClass(w, e, "func_door", "OnOpen", e)
	case quake.SignalReturning:
		fireOutputIfClass(w, e, "func_door", "OnClose", e)
	case quake.SignalArrivedHome:
		fireDoorArrival(w, e, false)
		fireOutputIfClass(w, e, "func_button", "OnOut", w.At(e.Activator))
	case quake.SignalArrivedAway:
		fireDoorArrival(w, e, true)
		fireOutputIfClass(w, e, "func_button", "OnIn", w.At(e.Activator))
	}
}

// fireDoorArrival fires the output of a door that has come to an end. Source swaps the two if the door starts open.
func fireDoorArrival(w *World, e *Entity, isAway bool) {
	isSwapped := w.Map.Profile().HasConnections && e.HasSpawnFlag(quake.DoorStartsOpen)
	if isAway != isSwapped {
		fireOutputIfClass(w, e, "func_door", "OnFullyOpen", e)
	} else {
		fireOutputIfClass(w, e, "func_door", "OnFullyClosed", w.At(e.Activator))
	}
}

func fireOutputIfClass(w *World, e *Entity, class, name string, activator *Entity) {
	if e.ClassName == class {
		fireOutput(w, e, name, activator, noValue)
	}
}
