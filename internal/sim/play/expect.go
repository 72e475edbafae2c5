package play

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// expectationKind is what an expectation says.
type expectationKind uint8

const (
	expectEvent expectationKind = iota
	expectNoEvent
	expectState
	expectGone
)

// expect evaluates an expectation on the events since the last expect, and starts a new window of events.
func (s *Session) expect(c *Command) error {
	earlier := s.evaluated
	s.evaluated = s.recent
	s.recent = eventWindow{since: c.at.Line, open: s.recent.open}
	return s.evaluate(c, &earlier)
}

// also evaluates an expectation on the same events as the last expect.
func (s *Session) also(c *Command) error { return s.evaluate(c, &eventWindow{}) }

// evaluate reports an expectation that fails. The earlier events only help to say why.
func (s *Session) evaluate(c *Command, earlier *eventWindow) error {
	failure := s.typoIn(c)
	switch {
	case failure != "":
	case c.expectation == expectState:
		failure = s.evaluateState(c)
	case c.expectation == expectGone:
		failure = s.evaluateGone(c)
	case s.evaluated.isFull():
		return c.errorf("over %d events have happened %s, which is the limit of what can be looked back on",
			maxWindowEvents, &s.evaluated)
	case c.expectation == expectNoEvent:
		if event := s.firstMatch(c, &s.evaluated); event != nil {
			failure = fmt.Sprintf("expected none of %s, but this happened: %s", c.test.text, s.describe(event))
		}
	case s.firstMatch(c, &s.evaluated) == nil:
		failure = fmt.Sprintf("expected %s, but %s", c.test.text, s.explainMiss(c, earlier))
	}
	s.out.Timeline.verdict(c, s.World, failure == "")
	if failure != "" {
		s.out.Fail(c.errorf("%s", failure))
	}
	return nil
}

// firstMatch returns the first event in a window that matches a command's predicate, or nil.
func (s *Session) firstMatch(c *Command, events *eventWindow) *record.Event {
	matcher := c.test.MatcherFor(s.World.Map)
	for event := range events.all() {
		if matcher.Match(event.Record()) {
			return event
		}
	}
	return nil
}

// explainMiss says what happened in place of the event that was expected.
func (s *Session) explainMiss(c *Command, earlier *eventWindow) string {
	text := "nothing has happened " + s.evaluated.String()
	if event := s.nearestEvent(c, &s.evaluated); event != nil {
		text = fmt.Sprintf("the nearest event %s is: %s", &s.evaluated, s.describe(event))
	}
	if event := s.firstMatch(c, earlier); event != nil {
		text += fmt.Sprintf(`; a match at t=%v came before that expect, and "also" would see it`, event.T)
	}
	return text
}

// nearestEvent returns the event that passes most of the predicate's tests, and among equals the event that reads most
// like the predicate, so that a typo in a value is found.
func (s *Session) nearestEvent(c *Command, events *eventWindow) (best *record.Event) {
	matcher := c.test.MatcherFor(s.World.Map)
	bestPassed := -1
	bestSimilarity := 0
	for event := range events.all() {
		passed := matcher.Closeness(event.Record())
		if passed < bestPassed {
			continue
		}
		if similarity := sharedTrigrams(c.test.text, s.describe(event)); passed > bestPassed || similarity > bestSimilarity {
			best = event
			bestPassed = passed
			bestSimilarity = similarity
		}
	}
	return best
}

// sharedTrigrams counts the runs of three characters in one text that the other has too.
func sharedTrigrams(wanted, text string) (shared int) {
	for i := range min(len(wanted), 256) - 2 {
		if strings.Contains(text, wanted[i:i+3]) {
			shared++
		}
	}
	return shared
}

// describe gives an event with its fields as a predicate would name them.
func (s *Session) describe(event *record.Event) string {
	brief := *event
	brief.Depth = 0
	described := withFieldsOnTop(brief.Record())
	described.Fields.Items = slices.DeleteFunc(described.Fields.Items, func(field record.Value) bool {
		return field.Name == fieldsName
	})
	summary := record.Summarize(s.World.Map, described)
	return summary.Subject + strings.TrimPrefix(summary.Keys, " type=event")
}

// splitByPresence splits the selected entities into those that are there, and the names of those that were there when
// the level loaded but are no longer.
func (s *Session) splitByPresence(who *selector) (present []*sim.Entity, gone []string) {
	if player := s.World.Player(); who.id == record.Player && player.Gone {
		return nil, []string{player.String()}
	} else if who.id == record.Player {
		return []*sim.Entity{player}, nil
	}
	for _, source := range s.sources(who) {
		if e, existed := s.World.EntityOf(source); e != nil {
			present = append(present, e)
		} else if existed {
			gone = append(gone, source.String())
		}
	}
	return present, gone
}

// evaluateState returns why an "expect state" fails, or "". The predicate must hold for every selected entity that this
// mode has, and there must be at least one such entity.
func (s *Session) evaluateState(c *Command) string {
	present, gone := s.splitByPresence(c.who)
	switch {
	case len(gone) > 0:
		return fmt.Sprintf("expected %s, but %s is gone", c.test.text, gone[0])
	case len(present) == 0 && len(s.sources(c.who)) == 0:
		return fmt.Sprintf("expected %s, but there is no such entity now", c.test.text)
	case len(present) == 0:
		return fmt.Sprintf("expected %s, but the level has loaded without %s", c.test.text, s.sources(c.who)[0])
	}
	matcher := c.test.MatcherFor(s.World.Map)
	for _, e := range present {
		if state, tested := s.stateFor(e, c.test); !matcher.Match(tested) {
			return fmt.Sprintf("expected %s, but the state is: %s", c.test.text, s.describe(&state))
		}
	}
	return ""
}

// evaluateGone returns why an "expect gone" fails, or "".
func (s *Session) evaluateGone(c *Command) string {
	present, _ := s.splitByPresence(c.who)
	present = slices.DeleteFunc(present, func(e *sim.Entity) bool { return s.World.Inspect().Changes(e).IsAbsent })
	if len(present) > 0 {
		state := s.World.StateEvent(present[0])
		return fmt.Sprintf("expected %s to be gone, but the state is: %s", present[0], s.describe(&state))
	}
	return ""
}
