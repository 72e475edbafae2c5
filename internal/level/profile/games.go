package profile

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// all holds the profiles, in the order in which their headers are tried: "quakeiii" has to come before "quakeii".
var all = []*Profile{quake3, quake2, doom3, hexen2, halfLife, daikatana, source, quake, generic}

// All yields every profile.
func All() iter.Seq[*Profile] { return slices.Values(all) }

// Of returns the profile of a game's name in records. A name that no profile has gets the neutral profile.
func Of(name string) *Profile {
	if name == quake.Name {
		return quake
	}
	for _, p := range all {
		if p.Name == name {
			return p
		}
	}
	return generic
}

// ByHeader returns the profile of the game that an editor's header names, or nil if the game is not known.
func ByHeader(title string) *Profile {
	plain := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
	for _, p := range all {
		if p.Headers.Has(plain) {
			return p
		}
	}
	return nil
}

// minTelltales is how many of a game's telltale classes show that a map is for that game. A game of one's own may have
// borrowed one or two of the names.
const minTelltales = 3

// ByClasses returns the profile that has the most telltales among some distinct classes, or nil if none has enough.
func ByClasses(classes iter.Seq[string]) (best *Profile) {
	most := minTelltales - 1
	for _, p := range all {
		count := 0
		for class := range classes {
			if p.Telltales.Has(class) {
				count++
			}
		}
		if count > most {
			best = p
			most = count
		}
	}
	return best
}
