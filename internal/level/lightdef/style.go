package lightdef

import (
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Style is a light style, shared by the lights that flicker or are switched together. The zero Style is steady.
type Style struct {
	Number int
	Name   string // the targetname of switched lights, to which the compiler would give a number
}

// StyleOf returns a light's style.
func StyleOf(e *level.Entity) Style {
	const styles = 256
	switch number := e.Number("style"); {
	case number >= 1 && number < styles:
		return Style{Number: int(number)}
	case classes.IsLight(e.Class()) && e.Value("targetname") != "":
		return Style{Name: e.Value("targetname")}
	}
	return Style{}
}

// DarkStyles tells which of a map's styles are off until they are switched on. Lights of one style share a switch, and
// the last light in the file sets its initial state.
func DarkStyles(m *level.Map) map[Style]bool {
	// The game keeps its last style dark, unless a lamp sets it.
	const testStyle = 63
	dark := map[Style]bool{{Number: testStyle}: true}
	// Quake's game code switches only two classes, but the later games' switches spotlights too.
	switchesAny := m.Profile().Lights.SwitchesStyles && !m.Profile().HasQuakeClasses
	for _, e := range m.Entities {
		isNumbered := switchesAny && classes.IsLight(e.Class()) && e.Number("style") >= classes.FirstSwitchedStyle
		if isNumbered || classes.IsSwitched(e) {
			dark[StyleOf(e)] = e.SpawnFlags()&classes.StartOff != 0
		}
	}
	return dark
}

// patterns holds Quake's light style strings. They play at ten letters a second, from a for dark to z for
// brightest.
var patterns = [...]string{
	0:  "m",
	1:  "mmnmmommommnonmmonqnmmo",
	2:  "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
	3:  "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
	4:  "mamamamamama",
	5:  "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
	6:  "nmonqnmomnmomomno",
	7:  "mmmaaaabcdefgmmmmaaaammmaamm",
	8:  "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
	9:  "aaaaaaaazzzzzzzz",
	10: "mmamammmmammamamaaamammma",
	11: "abcdefghijklmnopqrrqponmlkjihgfedcba",
}

func weightOf(letter byte) float64 { return float64(letter-'a') * 22 / 256 }

// Steady returns the style's brightness factor when the style is switched on and not animated.
func (s Style) Steady() float64 {
	if s.Number < len(patterns) && len(patterns[s.Number]) == 1 {
		return weightOf(patterns[s.Number][0])
	}
	return weightOf('m')
}

// Period returns the length of the style's pattern, in tenths of a second.
func (s Style) Period() int {
	if s.Number >= len(patterns) {
		return 1
	}
	return max(len(patterns[s.Number]), 1)
}

// At returns the style's brightness factor at a time on the level's clock, in seconds. The time must not be
// negative.
func (s Style) At(clock float64) float64 {
	if s.Number >= len(patterns) || patterns[s.Number] == "" {
		return s.Steady()
	}
	// A time such as 0.3 is a little less in binary.
	pattern := patterns[s.Number]
	return weightOf(pattern[int(10*clock+1e-6)%len(pattern)])
}
