package quake

import "fmt"

// callStack counts the QuakeC calls that the real game would have under way, since too many crash it.
type callStack struct {
	depth int
	// culprit is the sender whose firing overflowed the stack, and events is how many events were pending then.
	culprit *Entity
	events  int
}

// pushCalls counts the calls that a sender's firing takes in the real game, until popCalls.
func (w *World) pushCalls(sender *Entity, calls int) {
	s := &w.stack
	s.depth += calls
	if s.depth > w.Engine.Limits().Calls && s.culprit == nil {
		s.culprit = sender
		s.events = w.PendingEvents()
		w.updateHoldEvents()
	}
}

// popCalls ends a pushCalls. An overflow is reported only once the whole firing is
// over, since it may turn out to be a loop, which is the more useful thing to say.
func (w *World) popCalls(calls int) {
	s := &w.stack
	s.depth -= calls
	if s.depth > 0 || s.culprit == nil {
		return
	}
	if w.Err() == nil {
		if !w.KeepGoing {
			w.TruncateEvents(s.events)
		}
		w.Crash(s.culprit, fmt.Sprintf("is too far down a chain of firings with no delay: "+
			"at 1 call for a relay and 3 for a trigger it takes over %d", w.Engine.Limits().Calls))
	}
	*s = callStack{}
	w.updateHoldEvents()
}
