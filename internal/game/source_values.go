package game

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

var nothing variant

func textOf(text string) variant { return variant{text: text} }
func numeric(x float32) variant  { return variant{number: x, isNumber: true} }

// String writes a number as C's %g does.
func (v variant) String() string {
	if v.isNumber {
		return strconv.FormatFloat(float64(v.number), 'g', 6, 64)
	}
	return v.text
}

// shown returns it for an event.
func (v variant) shown() any {
	switch x := float64(v.number); {
	case v == nothing:
		return nil
	case v.isNumber && !math.IsNaN(x) && !math.IsInf(x, 0):
		return v.number + 0
	}
	return v.String()
}

// toWhole reads text as C's atoi does.
func toWhole(text string) int32 {
	text = strings.TrimLeft(text, " \t")
	digits := text
	if digits != "" && (digits[0] == '-' || digits[0] == '+') {
		digits = digits[1:]
	}
	// What is out of range gives the nearest that is not, and no number gives 0.
	whole, _ := strconv.ParseInt(text[:len(text)-len(strings.TrimLeft(digits, "0123456789"))], 10, 32)
	return int32(whole)
}

// input is what an entity does on one.
type input func(w *sim.World, e *sim.Entity, m *message)

// plain makes an input that has no use for the message.
func plain(do sim.Action) input { return func(w *sim.World, e *sim.Entity, _ *message) { do(w, e) } }

// withNumber makes an input that needs one.
func withNumber(do func(w *sim.World, e *sim.Entity, m *message, x float32)) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		switch {
		case m.value == nothing:
			w.Warn(e, "%s drops its input %s, which needs a number and gets none", e, m.input)
		case m.value.isNumber:
			do(w, e, m, m.value.number)
		default:
			do(w, e, m, toNumber(m.value.text))
		}
	}
}

// withTruth makes an input that needs a boolean. Text is true if it is an integer other than 0, so "true" is not.
func withTruth(do func(w *sim.World, e *sim.Entity, m *message, truth bool)) input {
	return withNumber(func(w *sim.World, e *sim.Entity, m *message, x float32) {
		do(w, e, m, m.value.isNumber && x != 0 || toWhole(m.value.text) != 0)
	})
}

// withText makes an input that needs it. A number does not convert.
func withText(do func(w *sim.World, e *sim.Entity, text string)) input {
	return func(w *sim.World, e *sim.Entity, m *message) {
		if m.value.isNumber {
			w.Warn(e, "%s drops its input %s, which needs text and gets a number", e, m.input)
		} else {
			do(w, e, m.value.text)
		}
	}
}

// setting makes an input that stores a number in a key.
func setting(key string) input {
	return withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) { setNumber(w, e, key, x) })
}

func setNumber(w *sim.World, e *sim.Entity, key string, x float32) {
	setKey(w, e, key, strconv.FormatFloat(float64(min(max(x, -math.MaxFloat32), math.MaxFloat32)), 'g', -1, 32))
}

func isSet(w *sim.World, e *sim.Entity, key string) bool { return toWhole(keyOf(w, e, key)) != 0 }

// from returns who began the chain that a message is in, or the world if that is nobody.
func (m *message) from(w *sim.World) *sim.Entity {
	if e := w.Find(m.activator); e != nil {
		return e
	}
	return w.At(sim.Worldspawn)
}

// pass fires an output for the message's activator.
func (m *message) pass(w *sim.World, e *sim.Entity, name string, value variant) {
	output(w, e, name, m.from(w), value)
}
