package play

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
)

// This file finds the names in an expectation that no event could ever have.

// typoIn returns what is wrong with the first name in a command's predicate that no event could have, or "".
func (s *Session) typoIn(c *Command) string {
	if c.test.Predicate == nil {
		return ""
	}
	for _, term := range c.test.Terms() {
		if c.expectation == expectState && s.isModField(term) && !isName(term.Name) {
			continue
		}
		typo, isKnown := s.typos[term]
		if !isKnown {
			typo = s.typoOf(term)
			s.typos[term] = typo
		}
		if typo != "" {
			return typo
		}
	}
	return ""
}

// typoOf returns why no event could match a term, or "".
func (s *Session) typoOf(term query.Term) string {
	field, component, hasComponent := strings.Cut(term.Name, ".")
	fields := record.EventFields()
	kinds := eventKinds()
	switch {
	case strings.HasPrefix(field, "@"):
	case s.World.Mod() != nil && (field == fieldsName && hasComponent || !slices.Contains(fields, field)):
		return s.describeModTypo(term)
	case !slices.Contains(fields, field):
		return fmt.Sprintf("no event has a field %s%s", diag.Quote(field), diag.Suggest(field, fields))
	case hasComponent && !isAxis(component):
		return fmt.Sprintf("%s has no part %s; a vector has x, y and z", field, diag.Quote(component))
	case field == "event" && !term.MatchesAny(kinds...):
		return fmt.Sprintf("there is no event %s%s", diag.Quote(term.Value), diag.Suggest(term.Value, kinds))
	case field == "classname" && term.MatchesAny("player"), s.World.Dynamic:
	case isName(field) && !term.MatchesAny(s.valuesOf(field)...):
		return s.describeMissing(field, term.Value)
	}
	return ""
}

func isAxis(part string) bool { return part == "x" || part == "y" || part == "z" }

func isName(field string) bool { return field == "classname" || field == "targetname" }

// describeModTypo returns why no event could match a term that only a mod's field could be meant by, or "".
func (s *Session) describeModTypo(term query.Term) string {
	name, _ := modFieldOf(term)
	switch {
	case !s.isModField(term):
		names := slices.Concat(record.EventFields(), s.World.Mod().FieldNames())
		return fmt.Sprintf("neither an event nor the mod has a field %s%s", diag.Quote(term.Name), diag.Suggest(name, names))
	case !strings.HasPrefix(term.Name, fieldsName+"."):
		return fmt.Sprintf("no event has a field %s; \"expect state\" tests the mod's fields", diag.Quote(name))
	}
	return ""
}

// valuesOf returns the values that the map's entities have for a key, whether or not the entities are in this game,
// and those that a mod may give it.
func (s *Session) valuesOf(key string) []string {
	if s.values[key] == nil {
		s.values[key] = s.modTexts(key)
		for _, e := range s.fullMap.Entities {
			s.values[key] = append(s.values[key], e.Value(key))
		}
		slices.Sort(s.values[key])
		s.values[key] = slices.Compact(s.values[key])
	}
	return s.values[key]
}

// describeMissing says that no entity of the map has a classname or a targetname.
func (s *Session) describeMissing(key, value string) string {
	// Each guess compares every value.
	const maxSuggestions = 100
	hint := ""
	s.suggestions++
	if s.suggestions <= maxSuggestions {
		hint = diag.Suggest(value, s.valuesOf(key))
	}
	relation := map[string]string{"targetname": "named", "classname": "of the class"}[key]
	return fmt.Sprintf("nothing in %s is %s %s%s", s.fullMap.File, relation, diag.Quote(value), hint)
}
