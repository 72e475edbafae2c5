package query

import (
	"slices"
	"strings"

	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// keyLookup finds a name among an entity's keys, or another record's fields.
func keyLookup(name string, ignoreCase bool) lookup {
	path := strings.Split(name, ".")
	return func(m *Matcher, passes valueCheck) bool {
		e := m.record.Entity
		if e == nil {
			fields := m.record.Fields
			if props := fields.Get("props"); props.Kind == record.Object {
				fields = props
			}
			return anyField(fields, path, ignoreCase, passes)
		}
		fold := ignoreCase || m.m.Profile().FoldsKeys
		if value, ok := keyValue(e, name, fold); ok {
			return passes(record.String, value)
		}
		last := path[len(path)-1]
		if k := axis(last); k >= 0 && len(path) > 1 {
			value, _ := keyValue(e, strings.TrimSuffix(name, "."+last), fold)
			words := strings.Fields(value)
			return k < len(words) && passes(record.Number, words[k])
		}
		return false
	}
}

// axis returns which component "x", "y" or "z" is, and otherwise -1.
func axis(name string) int { return slices.Index([]string{"x", "y", "z"}, name) }

func sameName(a, b string, fold bool) bool { return a == b || fold && strings.EqualFold(a, b) }

func keyValue(e *level.Entity, key string, fold bool) (value string, ok bool) {
	for i := len(e.Pairs) - 1; i >= 0; i-- {
		if sameName(e.Pairs[i].Key, key, fold) {
			return e.Pairs[i].Value, true
		}
	}
	return "", false
}

// anyField follows a path of names from v, into every item of an array on the
// way. An array at the end counts both item by item and as a whole.
func anyField(v record.Value, path []string, fold bool, passes valueCheck) bool {
	inItem := func(item record.Value) bool { return anyField(item, path, fold, passes) }
	switch {
	case v.Kind == record.Absent:
		return false
	case len(path) == 0 && v.Kind == record.Array:
		whole, _ := v.Flat()
		return passes(record.Array, whole) || slices.ContainsFunc(v.Items, inItem)
	case len(path) == 0:
		return passes(v.Kind, v.Text)
	case v.Kind == record.Object:
		return slices.ContainsFunc(v.Items, func(member record.Value) bool {
			return sameName(member.Name, path[0], fold) && anyField(member, path[1:], fold, passes)
		})
	}
	if k := axis(path[0]); k >= 0 && k < len(v.Items) && v.Items[k].Kind == record.Number {
		return anyField(v.Items[k], path[1:], fold, passes)
	}
	return slices.ContainsFunc(v.Items, inItem)
}
