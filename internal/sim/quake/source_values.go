package quake

import (
	"math"
	"strconv"
	"strings"

	"mappipe/internal/sim"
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

// eventValue returns it for an event.
func (v variant) eventValue() any {
	switch x := float64(v.number); {
	case v == noValue:
		return nil
	case v.isNumber && !math.IsNaN(x) && !math.IsInf(x, 0):
		return v.number + 0
	}
	return v.String()
}

// atoi reads text as C's atoi does.
func atoi(text string) int32 {
	text = strings.TrimLeft(text, " \t")
	digits := text
	if digits != "" && (digits[0] == '-' || digits[0] == '+') {
		digits = digits[1:]
	}
	// What is out of range gives the nearest that is not, and no number gives 0.
	whole, _ := strconv.ParseInt(text[:len(text)-len(strings.TrimLeft(digits, "0123456789"))], 10, 32)
	return int32(whole)
}

func setNumber(w *sim.World, e *sim.Entity, key string, x float32) {
	setKey(w, e, key, strconv.FormatFloat(float64(min(max(x, -math.MaxFloat32), math.MaxFloat32)), 'g', -1, 32))
}

func keyBool(w *sim.World, e *sim.Entity, key string) bool { return atoi(keyValue(w, e, key)) != 0 }

// activatorEntity returns who began the chain that a message is in, or the world if that is nobody.
func (m *ioEvent) activatorEntity(w *sim.World) *sim.Entity {
	if e := w.Resolve(m.activator); e != nil {
		return e
	}
	return w.At(sim.Worldspawn)
}

// fireOutput fires an output for the message's activator.
func (m *ioEvent) fireOutput(w *sim.World, e *sim.Entity, name string, value variant) {
	fireOutput(w, e, name, m.activatorEntity(w), value)
}
