package play

import (
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/sim"
)

// maxPlaySeconds is the longest that a level can run. Much later its movers' clocks, which are in single precision,
// would stand still.
const maxPlaySeconds = 2 * maxWaitSeconds

// Check finds what is wrong with commands for this map, and runs none of them.
func (s *Session) Check(commands []Command) error {
	var scratch *sim.World
	afterExpect, ticks := s.afterExpect, s.World.Ticks()
	for i := range commands {
		c := &commands[i]
		s.World.Dynamic = s.World.Dynamic || strings.EqualFold(c.port, "AddOutput")
		if err := s.checkNames(c); err != nil {
			return err
		}
		ticks += c.ticks
		switch {
		case ticks > maxPlaySeconds*sim.TicksPerSecond:
			return c.errorf("this takes the run past the limit of %d seconds, or two days, of the level's time", maxPlaySeconds)
		case c.isExpectation() && len(s.fullMap.Entities) == 0:
			return stream.RequireEntities(s.fullMap)
		case c.isExpectation() && s.RefusesExpectations != "":
			return c.errorf("%s", s.RefusesExpectations)
		case c.verb.name == "also" && !afterExpect:
			return c.errorf("also must come straight after an expect, whose events it looks at")
		case c.who != nil && c.who.id != record.Player && !s.maySpawn(c.who) && len(s.sources(c.who)) == 0:
			if c.who.predicate.Predicate != nil {
				return c.errorf("nothing in %s matches %s", s.World.Map.File, c.who.predicate.text)
			}
			return c.errorf("%s has no entity #%d", s.World.Map.File, c.who.id)
		case c.verb.name == "give", c.verb.name == "shoot" && c.name != "":
			if scratch == nil {
				scratch = s.World.Clone()
			}
			if err := c.verb.run(&Session{World: scratch}, c); err != nil && scratch.Err() == nil {
				return c.errorf("%v", err)
			}
		}
		afterExpect = c.isExpectation()
	}
	return nil
}

// checkNames warns of a name that a command fires and no entity has. The game would be silent, but it is nearly always
// a typo.
func (s *Session) checkNames(c *Command) error {
	isUnnamed := c.verb.name == "fire" && s.World.FirstByName(c.name) == nil ||
		c.port != "" && c.who == nil && c.name != "!picker" && len(s.World.FindTargets(c.name)) == 0
	if isUnnamed && !s.World.Dynamic {
		if _, isInMap := slices.BinarySearch(s.valuesOf("targetname"), c.name); !isInMap {
			s.warn(c.errorf("%s", s.describeMissing("targetname", c.name)))
		}
	}
	if c.test.Predicate == nil {
		return nil
	}
	for _, term := range c.test.Terms() {
		if term.Operator == "" && strings.HasPrefix(term.Value, "#") {
			return c.errorf("a comment needs a line of its own")
		}
	}
	return nil
}
