package play

import (
	"maps"
	"slices"
	"strings"

	"mappipe/internal/diag"
	"mappipe/internal/query"
	"mappipe/internal/stream"
)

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
