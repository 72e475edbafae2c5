package lightdef

import (
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// Style is shared by the lights that flicker, or are switched, as one. The zero Style is steady.
type Style struct {
	Number int
	Name   string // of switched lights, to which the compiler would give a number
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

// patterns are played at ten letters a second, from a for dark to z.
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
	63: "a",
}

func weightOf(letter byte) float64 { return float64(letter-'a') * 22 / 256 }

// Steady returns what multiplies the light of a style that is on, and held still.
func (s Style) Steady() float64 {
	if s.Number < len(patterns) && len(patterns[s.Number]) == 1 {
		return weightOf(patterns[s.Number][0])
	}
	return weightOf('m')
}

// Period returns after how many tenths of a second its weights repeat.
func (s Style) Period() int {
	if s.Number >= len(patterns) {
		return 1
	}
	return max(len(patterns[s.Number]), 1)
}

// At returns that weight at some seconds, which are not negative, on the level's clock.
func (s Style) At(clock float64) float64 {
	if s.Number >= len(patterns) || patterns[s.Number] == "" {
		return s.Steady()
	}
	// A time such as 0.3 is a little less in binary.
	pattern := patterns[s.Number]
	return weightOf(pattern[int(10*clock+1e-6)%len(pattern)])
}
