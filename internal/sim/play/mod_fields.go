package play

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/sim"
)

// This file has what commands and expectations do differently when a mod's code runs.

// fieldsName is the field of a state event that holds a mod's fields.
const fieldsName = "fields"

// setFields returns those of an entity's fields that a blank entity lacks.
func setFields(mod sim.Mod, e *sim.Entity) map[string]any {
	fields := map[string]any{}
	for _, name := range mod.FieldNames() {
		if value, isSet := mod.Field(e, name); isSet {
			fields[name] = value
		}
	}
	return fields
}

// modFieldOf returns the name of the mod's field that a term may be about, and what follows that name.
func modFieldOf(term query.Term) (name, part string) {
	name, part, _ = strings.Cut(strings.TrimPrefix(term.Name, fieldsName+"."), ".")
	return name, part
}

// isModField reports whether a term is about a field of a mod's, or about a part of one that is a vector.
func (s *Session) isModField(term query.Term) bool {
	mod := s.World.Mod()
	if mod == nil {
		return false
	}
	name, part := modFieldOf(term)
	value, _ := mod.Field(s.World.Player(), name)
	_, isVector := value.(geom.Vec)
	return value != nil && (part == "" || isVector && isAxis(part))
}

// stateFor returns an entity's state with those of a mod's fields that a predicate names, as an event and as the record
// to test. In the record such a field can be named by itself, unless the state has a field of its own by that name.
func (s *Session) stateFor(e *sim.Entity, test predicate) (record.Event, record.Record) {
	state := s.World.StateEvent(e)
	mod := s.World.Mod()
	if mod == nil {
		return state, state.Record()
	}
	state.Fields = map[string]any{}
	for _, term := range test.Terms() {
		if name, _ := modFieldOf(term); s.isModField(term) {
			state.Fields[name], _ = mod.Field(e, name)
		}
	}
	return state, withFieldsOnTop(state.Record())
}

func withFieldsOnTop(r record.Record) record.Record {
	for _, field := range r.Fields.Get(fieldsName).Items {
		// The state's items are classnames and the mod's are bits, so a test cannot mistake one for the other.
		if r.Fields.Get(field.Name).Kind == record.Absent || field.Name == "items" {
			r.Fields.Items = append(r.Fields.Items, field)
		}
	}
	return r
}

// fieldsText describes the mod's fields in a state, but for those that follow from the rest of the sentence.
func fieldsText(fields map[string]any) (text string) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if slices.Contains([]string{"origin", "health", "absmin", "absmax", "size"}, name) {
			continue
		}
		switch value := fields[name].(type) {
		case geom.Vec:
			text += ", " + name + " " + level.FormatVector(value)
		case record.EntityRef:
			text += ", " + name + " " + entityName(&value)
		case string:
			text += ", " + name + ` "` + value + `"`
		case float64:
			text += ", " + name + " " + decimal.String(value)
		default:
			text += fmt.Sprint(", ", name, " ", value)
		}
	}
	return text
}

// maySpawn reports whether a selector that matches nothing in the map may match something later. A mod can spawn an
// entity with any id, but only with a classname or a targetname that its code or the map has.
func (s *Session) maySpawn(who *selector) bool {
	switch {
	case s.World.Mod() == nil:
		return s.World.Dynamic
	case who.predicate.Predicate == nil:
		return true
	}
	return !slices.ContainsFunc(who.predicate.Terms(), func(term query.Term) bool {
		return !isName(term.Name) || !term.MatchesAny(s.valuesOf(term.Name)...)
	})
}

// modTexts lists all that a mod may set a classname or a targetname to: the strings of its code, and the map's values.
func (s *Session) modTexts(key string) (texts []string) {
	mod := s.World.Mod()
	if mod == nil {
		return nil
	}
	texts = mod.Texts()
	for _, e := range s.fullMap.Entities {
		for _, pair := range e.Pairs {
			// A name that is only fired, or is only a second name, is the slip that is looked for.
			if key == "classname" || !strings.Contains(pair.Key, "target") {
				texts = append(texts, pair.Value)
			}
		}
	}
	return texts
}
