package play

import (
	"cmp"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
	"mappipe/internal/sim/brushmodel"
)

// Output is where a run reports, as it goes.
type Output struct {
	Event func(record.Event) error
	// Warn is told each different warning once.
	Warn func(error)
	// Fail is told of each expectation that does not hold. The run goes on.
	Fail func(error)
	// Timeline, if set, is told of the commands too.
	Timeline *Timeline
	// Track adds the events from which a later stage can replay all movement.
	Track bool
}

// Session is a running level that takes commands.
type Session struct {
	World *sim.World
	// RefusesExpectations, if set, is why no expectation may be checked in this world.
	RefusesExpectations string

	// fullMap is the map with its layers that are omitted from export. A command may name what is in those layers, as it
	// may name what is on another skill.
	fullMap     *level.Map
	out         Output
	typos       map[query.Term]string // what is wrong with each term that has been evaluated
	byID        map[record.EntityRef]*level.Entity
	values      map[string][]string // the values of some keys, sorted, once they are needed
	warned      map[string]bool
	suggestions int // how many words have been looked up for a suggestion
	tracker     *tracker
	// recent holds the events since the last expect, and evaluated the events that the last expect looked at.
	recent, evaluated eventWindow
	afterExpect       bool // the last command was an expect or an also
}

// Run starts a map, runs the commands on it, and returns the world as they leave it.
func Run(m *level.Map, game sim.Game, settings sim.Settings, commands []Command, out Output) (*sim.World, error) {
	s, err := Start(m, game, settings, out)
	if err == nil {
		err = s.Check(commands)
	}
	if err == nil {
		err = s.Do(commands, false)
	}
	if err == nil {
		err = s.Close()
	}
	return s.World, err
}

// Start loads a map and puts the player in. The session is returned even with an error.
func Start(m *level.Map, game sim.Game, settings sim.Settings, out Output) (*Session, error) {
	s := &Session{
		fullMap: m,
		out:     out,
		recent:  eventWindow{open: true},
		byID:    map[record.EntityRef]*level.Entity{},
		warned:  map[string]bool{},
		values:  map[string][]string{},
		typos:   map[query.Term]string{},
	}
	for _, e := range slices.Backward(m.Entities) {
		s.byID[record.EntityRef(e.ID)] = e
	}
	var err error
	s.World, err = sim.Start(m, brushmodel.New(m), game, settings)
	if err == nil {
		if obstacle := s.World.PlayerTrappedIn(); obstacle != nil {
			s.World.Warn(obstacle, "the player starts stuck in %s", obstacle)
		}
		s.World.Flush = s.flush
		if out.Track {
			s.tracker = &tracker{}
		}
	}
	return s, s.report(err)
}

// Do runs commands that have been checked. After an error the level does nothing more. If more is set, later commands
// may ask about the events of these commands, so the events are kept.
func (s *Session) Do(commands []Command, more bool) error {
	lastPredicate := 0
	for i := range commands {
		if commands[i].test.Predicate != nil {
			lastPredicate = i
		}
	}
	for i := range commands {
		c := &commands[i]
		s.recent.open = more || i < lastPredicate
		s.afterExpect = c.isExpectation()
		if !s.afterExpect {
			s.evaluated.trim()
		}
		s.out.Timeline.begin(c, s.World)
		if err := s.report(c.verb.run(s, c)); err != nil {
			return err
		}
	}
	return nil
}

// These limits bound how long a script is left to run by itself.
const (
	maxUnattendedSeconds = 60 * 60
	maxScriptSteps       = 2_000_000_000
)

// RunUntilScriptEnds lets time pass for as long as a thread of the level's script may yet run, up to a limit.
func (s *Session) RunUntilScriptEnds() error {
	w := s.World
	s.recent.open = false
	for w.Script().ScriptHasWork() {
		if w.Ticks() >= maxUnattendedSeconds*sim.TicksPerSecond || w.Script().ScriptSteps() >= maxScriptSteps {
			s.warn(fmt.Errorf("stopped at t=%v, the limit for a run with no commands, with %s still going; "+
				"-e 'wait SECONDS' sets the length",
				sim.Seconds(w.Ticks()), diag.ListAtMost(w.Script().ScriptThreads(), 4)))
			break
		}
		if err := s.report(w.Tick()); err != nil {
			return err
		}
	}
	return nil
}

// Close ends the run.
func (s *Session) Close() error {
	if s.tracker == nil {
		return nil
	}
	return s.out.Event(s.World.NewEvent(s.World.Player(), record.EventEnd))
}

// sources returns the entities that a selector stands for: the map's, and those that a script has spawned.
func (s *Session) sources(who *selector) (found []*level.Entity) {
	if e := s.byID[who.id]; e != nil && who.predicate.Predicate == nil {
		return []*level.Entity{e}
	}
	var spawned []*level.Entity
	for e := range s.World.SpawnedEntities() {
		spawned = append(spawned, e.Source)
	}
	if who.predicate.Predicate == nil {
		return slices.DeleteFunc(spawned, func(e *level.Entity) bool { return record.EntityRef(e.ID) != who.id })
	}
	matcher := who.predicate.MatcherFor(s.fullMap)
	for _, e := range slices.Concat(s.fullMap.Entities, spawned) {
		if matcher.Match(record.EntityRecord(e)) {
			found = append(found, e)
		}
	}
	return found
}

// report hands on what has happened, and then the error that ended it, if any.
func (s *Session) report(cause error) error {
	if err := cmp.Or(s.flush(), cause); err != nil || s.tracker == nil {
		return err
	}
	return s.tracker.update(s.World, s.out.Event)
}

// flush takes the world's pending events and warnings, and passes them to the output.
func (s *Session) flush() error {
	events, warnings := s.World.TakeEvents()
	for _, warning := range warnings {
		s.warn(warning)
	}
	s.recent.add(events)
	for i := range events {
		if err := s.out.Event(events[i]); err != nil {
			return err
		}
	}
	return nil
}

// maxWarnings bounds the different warnings that are reported, and so remembered.
const maxWarnings = 100_000

// warn reports a warning, unless the same message has been reported before.
func (s *Session) warn(warning error) {
	text := diag.WithoutPos(warning)
	if s.warned[text] || len(s.warned) > maxWarnings {
		return
	}
	s.warned[text] = true
	if len(s.warned) > maxWarnings {
		warning = fmt.Errorf("there are more than the limit of %d different warnings, and the rest are not shown",
			maxWarnings)
	}
	s.out.Warn(warning)
}
