package play

import (
	"maps"
	"slices"
	"strings"

	"mappipe/internal/query"

	"mappipe/internal/diag"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// longestPlay is the most seconds that a level can run for. Much later its movers' clocks, which are in single precision, would stand still.
const longestPlay = 2 * longestWait

// Check finds what is wrong with commands for this map, and runs none of them.
func (s *Session) Check(commands []Command) error {
	var spare *sim.World
	judging, ticks := s.judging, s.World.Ticks()
	for i := range commands {
		c := &commands[i]
		s.World.Fluid = s.World.Fluid || strings.EqualFold(c.port, "AddOutput")
		if err := s.proofread(c); err != nil {
			return err
		}
		switch ticks += c.ticks; {
		case ticks > longestPlay*sim.TicksPerSecond:
			return c.fault("this takes the run past the limit of %d seconds, or two days, of the level's time", longestPlay)
		case c.verb.name == "also" && !judging:
			return c.fault("also must come straight after an expect, whose events it looks at")
		case c.who != nil && c.who.id != stream.Player && !s.World.Fluid && len(s.sources(c.who)) == 0:
			if c.who.pick.Predicate != nil {
				return c.fault("nothing in %s matches %s", s.World.Map.File, c.who.pick.text)
			}
			return c.fault("%s has no entity #%d", s.World.Map.File, c.who.id)
		case c.verb.name == "give", c.verb.name == "shoot" && c.name != "":
			if spare == nil {
				spare = s.World.Clone()
			}
			if err := c.verb.run(&Session{World: spare}, c); err != nil && spare.Err() == nil {
				return c.fault("%v", err)
			}
		}
		judging = c.judges()
	}
	return nil
}

// proofread warns of words in a command that stand for nothing. The game would
// be silent and "expect none" would hold, but they are nearly always slips.
func (s *Session) proofread(c *Command) error {
	if c.verb.name == "fire" && s.World.First(c.name) == nil {
		s.doubtValue(c, "targetname", c.name)
	}
	if c.port != "" && c.who == nil && c.name != "!picker" && len(s.World.Reach(c.name)) == 0 {
		s.doubtValue(c, "targetname", c.name)
	}
	if c.test.Predicate == nil {
		return nil
	}
	for _, term := range c.test.Terms() {
		if term.Operator == "" && strings.HasPrefix(term.Value, "#") {
			return c.fault("a comment needs a line of its own")
		}
		s.doubtTerm(c, term)
	}
	return nil
}

func (s *Session) doubtTerm(c *Command, term query.Term) {
	field, _, _ := strings.Cut(term.Name, ".")
	switch fields := stream.EventFields(); {
	case strings.HasPrefix(field, "@"):
	case !slices.Contains(fields, field):
		s.warn(c.fault("no event has a field %s%s", diag.Quote(field), diag.Suggest(field, fields)))
	case strings.ContainsAny(term.Value, `*?[\`), strings.ContainsAny(term.Operator, "~<>&"):
		// It is a pattern or a number.
	case field == "event" && phrases[term.Value] == "":
		s.warn(c.fault("there is no event %s%s", diag.Quote(term.Value), diag.Suggest(term.Value, slices.Sorted(maps.Keys(phrases)))))
	case field == "targetname", field == "classname" && term.Value != "player":
		s.doubtValue(c, field, term.Value)
	}
}

// doubtValue warns if no entity of the map has this classname or targetname.
func (s *Session) doubtValue(c *Command, key, value string) {
	m := s.World.Map
	if s.World.Fluid {
		return
	}
	if s.values[key] == nil {
		for _, e := range m.Entities {
			s.values[key] = append(s.values[key], e.Value(key))
		}
		slices.Sort(s.values[key])
	}
	if _, found := slices.BinarySearch(s.values[key], value); !found {
		is := map[string]string{"targetname": "named", "classname": "of the class"}[key]
		// Each guess compares every value.
		const mostGuesses = 100
		hint := ""
		if s.guesses++; s.guesses <= mostGuesses {
			hint = diag.Suggest(value, s.values[key])
		}
		s.warn(c.fault("nothing in %s is %s %s%s", m.File, is, diag.Quote(value), hint))
	}
}
