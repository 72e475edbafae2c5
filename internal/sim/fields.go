package sim

import (
	"iter"
	"strings"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/level"
)

// MaxNumber bounds the numbers that the engine takes from keys and from a mod. It keeps all arithmetic finite.
const MaxNumber = 1e9

// Keys yields an entity's keys and values in file order, with each key as the real engine would look it up.
func (w *World) Keys(e *Entity) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for _, pair := range e.Source.Pairs {
			if !yield(w.Map.Profile().FoldKey(strings.TrimRight(pair.Key, " ")), pair.Value) {
				return
			}
		}
	}
}

// readFields fills in the engine's fields from an entity's keys. The later of "angle" and "angles" wins.
func (w *World) readFields(e *Entity) {
	for key, value := range w.Keys(e) {
		switch key {
		case "classname":
			e.ClassName = value
		case "origin":
			e.Origin = ParseVector(value)
		case "angles":
			e.Angles = ParseVector(value)
		case "angle":
			e.Angles = geom.Vec{1: ParseFloat(value)}
		case "spawnflags":
			e.SpawnFlags = level.Bits(ParseFloat(value))
		case "targetname":
			e.TargetName = Name{ParseString(value), true}
		case "health":
			e.Health = ParseFloat(value)
		case "yaw_speed":
			e.YawSpeed = ParseFloat(value)
		}
	}
}

// ParseFloat reads a key's value as the real engine does: as much of it as is a number, in single precision.
func ParseFloat(text string) float64 {
	x, _ := decimal.ParsePrefix(text)
	return float64(float32(clampNumber(x)))
}

// ClampVec holds a position or another vector to where all arithmetic stays finite.
func ClampVec(v geom.Vec) geom.Vec {
	return geom.Vec{clampNumber(v[0]), clampNumber(v[1]), clampNumber(v[2])}
}

func clampNumber(x float64) float64 { return min(max(x, -MaxNumber), MaxNumber) }

// ParseVector reads a key's value as a vector. It splits at single spaces, so a doubled space makes a component 0.
func ParseVector(text string) (v geom.Vec) {
	for k := range v {
		var word string
		word, text, _ = strings.Cut(text, " ")
		v[k] = ParseFloat(word)
	}
	return v
}

// ParseString reads a key's value as a string. It turns \n into a newline, and after any other backslash a
// character is lost.
func ParseString(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out []rune
	escaped := false
	for _, c := range text {
		switch {
		case !escaped:
			out = append(out, c)
		case c == 'n':
			out[len(out)-1] = '\n'
		}
		escaped = !escaped && c == '\\'
	}
	return string(out)
}
