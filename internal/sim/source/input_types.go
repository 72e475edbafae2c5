package source

import (
	"maps"

	"mappipe/internal/sim/quake"
)

// input is what an entity does when an input arrives.
type input func(w *World, e *Entity, m *ioEvent)

// simpleInput makes an input that has no use for the event's value or activator.
func simpleInput(do quake.Action) input {
	return func(w *World, e *Entity, _ *ioEvent) { do(w, e) }
}

// floatInput makes an input that needs a number.
func floatInput(do func(w *World, e *Entity, event *ioEvent, x float32)) input {
	return func(w *World, e *Entity, event *ioEvent) {
		switch {
		case event.value == noValue:
			w.Warn(e, "%s drops its input %s, which needs a number and gets none", e, event.input)
		case event.value.isNumber:
			do(w, e, event, event.value.number)
		default:
			do(w, e, event, quake.Atof(event.value.text))
		}
	}
}

// boolInput makes an input that needs a boolean. Text is true if it is an integer other than 0, so "true" is not.
func boolInput(do func(w *World, e *Entity, event *ioEvent, on bool)) input {
	return floatInput(func(w *World, e *Entity, event *ioEvent, x float32) {
		do(w, e, event, event.value.isNumber && x != 0 || quake.Atoi(event.value.text) != 0)
	})
}

// stringInput makes an input that needs text. A number does not convert.
func stringInput(do func(w *World, e *Entity, text string)) input {
	return func(w *World, e *Entity, event *ioEvent) {
		if event.value.isNumber {
			w.Warn(e, "%s drops its input %s, which needs text and gets a number", e, event.input)
		} else {
			do(w, e, event.value.text)
		}
	}
}

// keyInput makes an input that stores a number in a key.
func keyInput(key string) input {
	return floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) { setNumber(w, e, key, x) })
}

// forwardingInput makes an input that only fires an output.
func forwardingInput(name string) input {
	return func(w *World, e *Entity, event *ioEvent) { event.fireOutput(w, e, name, noValue) }
}

// inputs maps the names of a class's inputs, in lower case, to what they do.
type inputs map[string]input

// with returns the base inputs together with more, which win where names are the same.
func (base inputs) with(more inputs) inputs {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}
