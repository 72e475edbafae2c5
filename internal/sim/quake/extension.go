package quake

import "mappipe/internal/format/record"

// Extension adds another game's wiring to Quake's, on the same clock and entities. Its state is plain data.
//
// A level that needs no extension stays [sim.World.Vanilla], and then its extensions get no signals and do not run.
type Extension interface {
	// Clone returns a copy that shares nothing that changes.
	Clone() Extension
	// Spawn readies an entity and returns true if the entity's class is the extension's business.
	Spawn(w *World, e *Entity) bool
	// Start is called once the player has entered. An extension that finds work calls [World.Extend].
	Start(w *World)
	// Activate is called when the level stops being vanilla.
	Activate(w *World)
	// Notify tells of something that happens to an entity.
	Notify(w *World, e *Entity, signal Signal)
	// RunQueued is as in [sim.Callbacks].
	RunQueued(w *World, tickEnded bool)
	// State adds the extension's fields to an entity's state event.
	State(w *World, e *Entity, event *record.Event)
	// NumKeys returns how many keys the extension holds that are on no entity yet. See [HasRoomForKey].
	NumKeys() int
}

// Signal is something that happens to an entity, of which the extensions are told.
type Signal uint8

// The signals say what happens to the entity.
const (
	SignalTouched Signal = iota // the player is about to touch it
	SignalUsed                  // it is about to be used
	SignalBlocked
	SignalDamaged
	SignalRemoved // it is about to be removed

	SignalPressed   // a button has been pressed by its Activator
	SignalTriggered // a trigger is set off, and its delay begins
	SignalFired     // it fires its targets, after any delay

	SignalLeaving     // a mover has set out from Home
	SignalReturning   // a mover has set out from Away
	SignalStopped     // a move has ended, and OnArrive is about to be called
	SignalArrivedHome // a mover is at Home again
	SignalArrivedAway // a mover has come to Away
)

// Notify tells the extensions of something that happens to an entity.
func (w *World) Notify(e *Entity, signal Signal) {
	if w.Vanilla {
		return
	}
	for _, extension := range w.extensions {
		extension.Notify(w, e, signal)
	}
}

// Extend notes that the level needs its extensions.
func (w *World) Extend() {
	if !w.Vanilla {
		return
	}
	w.Vanilla = false
	w.updateHoldEvents()
	for _, extension := range w.extensions {
		extension.Activate(w)
	}
}

// ExtensionOf returns a world's extension of some type. The game must have been made with one.
func ExtensionOf[T Extension](w *World) (found T) {
	for _, extension := range w.extensions {
		if found, ok := extension.(T); ok {
			return found
		}
	}
	return found
}

// updateHoldEvents keeps events from being flushed while some may yet be taken back: the events of an extension's
// endless loop, and the events that follow an overflow of the call stack.
func (w *World) updateHoldEvents() {
	w.HoldEvents = !w.Vanilla || w.stack.culprit != nil && !w.KeepGoing
}

func cloneExtensions(extensions []Extension) []Extension {
	clones := make([]Extension, len(extensions))
	for i, extension := range extensions {
		clones[i] = extension.Clone()
	}
	return clones
}
