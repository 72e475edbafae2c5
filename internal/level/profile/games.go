package profile

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// all holds the profiles.
var all = []*Profile{quake, hexen2, halfLife, quake2, daikatana, quake3, doom3, source, generic}

// All yields every profile.
func All() iter.Seq[*Profile] { return slices.Values(all) }

// Of returns the profile of a game's name in records. A name that no profile has gets the neutral profile.
func Of(name string) *Profile {
	for _, p := range all {
		if p.Name == name {
			return p
		}
	}
	return generic
}

// ByHeader returns the profile of the game that an editor's header names, or nil if the game is not known. Further
// words may follow the name, as in "Quake 2 (Valve)".
func ByHeader(title string) (named *Profile) {
	const maxWords = 8
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	for count := range min(len(words), maxWords) {
		name := strings.Join(words[:count+1], "")
		if i := slices.IndexFunc(all, func(p *Profile) bool { return slices.Contains(p.Headers, name) }); i >= 0 {
			named = all[i]
		}
	}
	return named
}

// These are how many of a game's telltale classes show that a map is for that game. It takes more to overrule a header,
// since a game of one's own may have borrowed some of the names.
const (
	FewTelltales  = 3
	ManyTelltales = 7
)

// ByClasses returns the profile that has the most telltales among some distinct classes, or nil if none has enough.
func ByClasses(classes iter.Seq[string], enough int) (best *Profile) {
	for _, p := range all {
		count := 0
		for class := range classes {
			if p.Telltales.Has(class) {
				count++
			}
		}
		if count >= enough {
			best = p
			enough = count + 1
		}
	}
	return best
}
