package profile

import (
	"slices"
	"strings"
)

// Patterns is a list of names, in which a "*" at the start or the end of a name stands for any text.
type Patterns []string

// list returns the patterns that a text has between blanks.
func list(text string) Patterns { return strings.Fields(text) }

// Has reports whether any of the patterns matches a name.
func (p Patterns) Has(name string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool { return matches(pattern, name) })
}

func matches(pattern, name string) bool {
	stem, isOpenAtEnd := strings.CutSuffix(pattern, "*")
	stem, isOpenAtStart := strings.CutPrefix(stem, "*")
	switch {
	case isOpenAtStart && isOpenAtEnd:
		return strings.Contains(name, stem)
	case isOpenAtStart:
		return strings.HasSuffix(name, stem)
	case isOpenAtEnd:
		return strings.HasPrefix(name, stem)
	}
	return name == stem
}

// Entity is what a profile needs to know of an entity.
type Entity interface {
	Class() string
	Value(key string) string
	Number(key string) float64
	SpawnFlags() uint32
	HasGeometry() bool
}

// Who picks the entities that a row is about.
type Who struct {
	// Classes picks the classes, less those in Except.
	Classes, Except Patterns
	// IsBrushes and IsPoint pick only entities with brushes, and only entities without.
	IsBrushes, IsPoint bool
	// Having, if set, picks only entities that have one of these keys. "key=value" asks for that value.
	Having []string
	// Flags, if set, picks only entities that have one of these spawnflags.
	Flags uint32
}

func anyOf(classes string) Who { return Who{Classes: list(classes)} }

func brushes(classes string) Who { return Who{Classes: list(classes), IsBrushes: true} }

func points(classes string) Who { return Who{Classes: list(classes), IsPoint: true} }

func (w Who) having(keys string) Who {
	w.Having = list(keys)
	return w
}

func (w Who) except(classes string) Who {
	w.Except = slices.Concat(w.Except, list(classes))
	return w
}

func (w Who) flagged(flags uint32) Who {
	w.Flags = flags
	return w
}

// picks reports whether an entity is among those that the row is about. The caller has looked up the entity's class.
func (w *Who) picks(e Entity, class string) bool {
	has := func(condition string) bool {
		key, value, isValued := strings.Cut(condition, "=")
		return isValued && e.Value(key) == value || !isValued && e.Value(key) != ""
	}
	switch {
	case w.IsBrushes && !e.HasGeometry(), w.IsPoint && e.HasGeometry(), !w.Classes.Has(class), w.Except.Has(class):
		return false
	case w.Flags != 0 && e.SpawnFlags()&w.Flags == 0:
		return false
	}
	return w.Having == nil || slices.ContainsFunc(w.Having, has)
}
