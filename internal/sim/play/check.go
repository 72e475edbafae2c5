package play

import (
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/sim"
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
		ticks += c.ticks
		switch {
		case ticks > longestPlay*sim.TicksPerSecond:
			return c.fault("this takes the run past the limit of %d seconds, or two days, of the level's time", longestPlay)
		case c.judges() && len(s.whole.Entities) == 0:
			return stream.RequireEntities(s.whole)
		case c.verb.name == "also" && !judging:
			return c.fault("also must come straight after an expect, whose events it looks at")
		case c.who != nil && c.who.id != record.Player && !s.World.Fluid && len(s.sources(c.who)) == 0:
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

// proofread warns of a name that a command fires and nothing has. The game would be silent, but it is nearly always a slip.
func (s *Session) proofread(c *Command) error {
	isUnnamed := c.verb.name == "fire" && s.World.First(c.name) == nil ||
		c.port != "" && c.who == nil && c.name != "!picker" && len(s.World.Reach(c.name)) == 0
	if isUnnamed && !s.World.Fluid {
		if _, isInMap := slices.BinarySearch(s.valuesOf("targetname"), c.name); !isInMap {
			s.warn(c.fault("%s", s.lack("targetname", c.name)))
		}
	}
	if c.test.Predicate == nil {
		return nil
	}
	for _, term := range c.test.Terms() {
		if term.Operator == "" && strings.HasPrefix(term.Value, "#") {
			return c.fault("a comment needs a line of its own")
		}
	}
	return nil
}
