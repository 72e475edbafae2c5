package edit

import (
	"slices"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/diag"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Rename changes a name in the picked entities, and reports whether they had it. If no entity keeps the old name, all
// links to it are changed too, whether their entities are picked or not.
func Rename(
	m *level.Map, rules *classes.MapClasses, picked []*level.Entity, old, name string, warn func(error),
) (found bool) {
	fold := rules.Profile.FoldName
	namedIn := func(entities []*level.Entity, name string) []*level.Entity {
		return slices.DeleteFunc(slices.Clone(entities), func(e *level.Entity) bool {
			for ref := range rules.NameRefs(e) {
				if ref.Role == classes.Defines && fold(ref.Name) == fold(name) {
					return false
				}
			}
			return true
		})
	}
	renamed := len(namedIn(picked, old))
	if renamed > 0 && renamed == len(namedIn(m.Entities, old)) {
		picked = m.Entities
	}
	if others := namedIn(m.Entities, name); renamed > 0 && len(others) > 0 && fold(old) != fold(name) {
		warn(diag.Errorf(m.Pos(others[0].Line),
			"%s has the name %s already, so the two now share their links", others[0], diag.Quote(name)))
	}
	if renamed > 0 && rules.Code != nil && rules.Code.IsFixedName(old) {
		warn(diag.Errorf(m.Pos(namedIn(m.Entities, old)[0].Line), "the name %s is also in the code of %s, where it stays",
			diag.Quote(old), diag.Escape(rules.Code.File())))
	}
	for _, e := range m.Entities {
		for ref := range rules.NameRefs(e) {
			matches := func(name string) bool {
				return strings.HasPrefix(fold(name), fold(ref.Name))
			}
			if renamed > 0 && ref.Role == classes.Wildcard && matches(old) != matches(name) {
				warn(diag.Errorf(m.Pos(e.Line), "%s has the wildcard %s, which reaches only one of %s and %s",
					e, diag.Quote(ref.Name+"*"), diag.Quote(old), diag.Quote(name)))
			}
		}
	}
	return RewriteNames(m.With(picked), rules, func(ref classes.NameRef) string {
		if ref.Role != classes.Wildcard && fold(ref.Name) == fold(old) {
			return name
		}
		return ""
	}, warn)
}

// maxWarnings is the maximum number of warnings about keys, or places in a script, that keep an old name.
const maxWarnings = 100

// RewriteNames replaces each occurrence of a name with what newName returns for it, unless that is "". It reports
// whether it replaced any. A key that may or may not be a link is left alone, and warn is told.
func RewriteNames(
	m *level.Map, rules *classes.MapClasses, newName func(classes.NameRef) string, warn func(error),
) (found bool) {
	suspected := map[string]bool{}
	for _, e := range m.Entities {
		for ref := range rules.NameRefs(e) {
			_, isNumber := decimal.Parse(ref.Name)
			switch name := newName(ref); {
			case name == "":
			case ref.Role != classes.MayRefer:
				ref.Rename(name)
				found = true
			case !isNumber && !suspected[ref.Key] && len(suspected) < maxWarnings:
				suspected[ref.Key] = true
				advice := "--link-key " + diag.Shorten(ref.Key, 48) + "=fire"
				if !rules.HasDefinitions() {
					advice += " or --defs"
				}
				warn(diag.Errorf(m.Pos(e.Line), "%s keeps %s in its key %s; if that is a link, give %s",
					e, diag.Quote(ref.Name), diag.Quote(ref.Key), advice))
			}
		}
	}
	return found
}
