package play

import (
	"fmt"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/sim"
)

// claim is what an expectation says.
type claim uint8

const (
	happened claim = iota
	noneHappened
	hasState
	isGone
)

func (s *Session) expect(c *Command) error {
	earlier := s.judged
	s.judged = s.recent
	s.recent = window{since: c.at.Line, open: s.recent.open}
	return s.judge(c, &earlier)
}

func (s *Session) also(c *Command) error { return s.judge(c, &window{}) }

// judge reports an expectation that fails. The earlier events only help to say why.
func (s *Session) judge(c *Command, earlier *window) error {
	fault := s.slipIn(c)
	switch {
	case fault != "":
	case c.claim == hasState:
		fault = s.judgeState(c)
	case c.claim == isGone:
		fault = s.judgeGone(c)
	case s.judged.isFull():
		return c.fault("over %d events have happened %s, which is the limit of what can be looked back on", mostEvents, &s.judged)
	case c.claim == noneHappened:
		if event := s.firstMatch(c, &s.judged); event != nil {
			fault = fmt.Sprintf("expected none of %s, but this happened: %s", c.test.text, s.describe(event))
		}
	case s.firstMatch(c, &s.judged) == nil:
		fault = fmt.Sprintf("expected %s, but %s", c.test.text, s.excuse(c, earlier))
	}
	s.out.Timeline.verdict(c, s.World, fault == "")
	if fault != "" {
		s.out.Fail(c.fault("%s", fault))
	}
	return nil
}

func (s *Session) firstMatch(c *Command, events *window) *record.Event {
	matcher := c.test.MatcherFor(s.World.Map)
	for event := range events.all() {
		if matcher.Match(event.Record()) {
			return event
		}
	}
	return nil
}

// excuse says what happened in place of the event that was expected.
func (s *Session) excuse(c *Command, earlier *window) string {
	text := "nothing has happened " + s.judged.String()
	if event := s.nearest(c, &s.judged); event != nil {
		text = fmt.Sprintf("the nearest event %s is: %s", &s.judged, s.describe(event))
	}
	if event := s.firstMatch(c, earlier); event != nil {
		text += fmt.Sprintf(`; a match at t=%v came before that expect, and "also" would see it`, event.T)
	}
	return text
}

// nearest returns the event that passes most of the predicate's tests, and of
// those the one that reads most like it, so that a slip in a value is found.
func (s *Session) nearest(c *Command, events *window) (best *record.Event) {
	matcher := c.test.MatcherFor(s.World.Map)
	most := -1
	likest := 0
	for event := range events.all() {
		passed := matcher.Closeness(event.Record())
		if passed < most {
			continue
		}
		if like := likeness(c.test.text, s.describe(event)); passed > most || like > likest {
			best = event
			most = passed
			likest = like
		}
	}
	return best
}

// likeness counts the runs of three characters in one text that the other has too.
func likeness(wanted, text string) (shared int) {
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
	summary := record.Summarize(s.World.Map, brief.Record())
	return summary.Subject + strings.TrimPrefix(summary.Keys, " type=event")
}

// present splits a subject into the entities that are there, and the names of
// those that were there when the level loaded but are no longer.
func (s *Session) present(who *subject) (here []*sim.Entity, gone []string) {
	if player := s.World.Player(); who.id == record.Player && player.Gone {
		return nil, []string{player.String()}
	} else if who.id == record.Player {
		return []*sim.Entity{player}, nil
	}
	for _, source := range s.sources(who) {
		if e, lived := s.World.Of(source); e != nil {
			here = append(here, e)
		} else if lived {
			gone = append(gone, source.String())
		}
	}
	return here, gone
}

// judgeState wants the predicate of every one that this mode has, and at least one.
func (s *Session) judgeState(c *Command) string {
	here, gone := s.present(c.who)
	switch {
	case len(gone) > 0:
		return fmt.Sprintf("expected %s, but %s is gone", c.test.text, gone[0])
	case len(here) == 0 && len(s.sources(c.who)) == 0:
		return fmt.Sprintf("expected %s, but there is no such entity now", c.test.text)
	case len(here) == 0:
		return fmt.Sprintf("expected %s, but the level has loaded without %s", c.test.text, s.sources(c.who)[0])
	}
	matcher := c.test.MatcherFor(s.World.Map)
	for _, e := range here {
		if state := s.World.State(e); !matcher.Match(state.Record()) {
			return fmt.Sprintf("expected %s, but the state is: %s", c.test.text, s.describe(&state))
		}
	}
	return ""
}

func (s *Session) judgeGone(c *Command) string {
	if here, _ := s.present(c.who); len(here) > 0 {
		return fmt.Sprintf("expected %s to be gone, but the state is: %s", here[0], s.describe(new(s.World.State(here[0]))))
	}
	return ""
}
