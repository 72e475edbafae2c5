package sim

import "fmt"

// stack counts the calls that the real game would have under way.
type stack struct {
	calls int
	// The sender whose firing overflowed it, and how many events came before that.
	culprit *Entity
	events  int
}

// Call counts the calls that a sender's firing takes in the real game, until Return.
func (w *World) Call(sender *Entity, calls int) {
	s := &w.stack
	s.calls += calls
	if s.calls > w.Engine.Limits().Calls && s.culprit == nil {
		s.culprit = sender
		s.events = len(w.events)
	}
}

// Return ends a Call. An overflow is reported only once the whole firing is
// over, since it may turn out to be a loop, which is the more useful thing to say.
func (w *World) Return(calls int) {
	s := &w.stack
	s.calls -= calls
	if s.calls > 0 || s.culprit == nil {
		return
	}
	if w.err == nil {
		if !w.KeepGoing {
			w.events = w.events[:s.events]
		}
		w.Crash(s.culprit, fmt.Sprintf("is too far down a chain of firings with no delay: at 1 call for a relay and 3 for a trigger it takes over %d",
			w.Engine.Limits().Calls))
	}
	*s = stack{}
}
