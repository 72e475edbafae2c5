package source

import (
	"math"
	"strconv"

	"mappipe/internal/base/geom"
	"mappipe/internal/sim/quake"
)

// variant is what an output carries: nothing, text, or a number.
type variant struct {
	text     string
	number   float32
	isNumber bool
}

var noValue variant

func stringValue(text string) variant { return variant{text: text} }
func floatValue(x float32) variant    { return variant{number: x, isNumber: true} }

// String writes a number as C's %g does.
func (v variant) String() string {
	if v.isNumber {
		return strconv.FormatFloat(float64(v.number), 'g', 6, 64)
	}
	return v.text
}

// eventValue returns the value as an event shows it.
func (v variant) eventValue() any {
	switch {
	case v == noValue:
		return nil
	case v.isNumber && geom.IsFinite(float64(v.number)):
		return v.number + 0
	}
	return v.String()
}

// setNumber sets a key to a number, which is clamped to be finite.
func setNumber(w *World, e *Entity, key string, x float32) {
	quake.SetKey(w, e, key, strconv.FormatFloat(float64(min(max(x, -math.MaxFloat32), math.MaxFloat32)), 'g', -1, 32))
}

// keyBool reports whether a key's value is an integer other than 0.
func keyBool(w *World, e *Entity, key string) bool { return quake.Atoi(quake.KeyValue(w, e, key)) != 0 }
