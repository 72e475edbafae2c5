package source

import "mappipe/internal/sim/quake"

var sourceCounters = classDefs{"math_counter": {spawn: spawnMathCounter, hasValue: true, inputs: inputs{
	"enable":   switchInputs["enable"],
	"disable":  switchInputs["disable"],
	"add":      counterInput(func(value, x float32) float32 { return value + x }),
	"subtract": counterInput(func(value, x float32) float32 { return value - x }),
	"multiply": counterInput(func(value, x float32) float32 { return value * x }),
	"setvalue": counterInput(func(_, x float32) float32 { return x }),
	"divide": counterInput(func(value, x float32) float32 {
		if x == 0 {
			return value
		}
		return value / x
	}),
	"setvaluenofire": floatInput(func(w *World, e *Entity, _ *ioEvent, x float32) {
		if !e.Disabled {
			storeCount(w, e, x)
		}
	}),
	"sethitmax": limitInput(func(low, _, x float32) (float32, float32) { return min(low, x), x }),
	"sethitmin": limitInput(func(_, high, x float32) (float32, float32) { return x, max(high, x) }),
	"getvalue": func(w *World, e *Entity, m *ioEvent) {
		value := floatValue(float32(e.Count))
		fireOutputFor(w, e, "OnGetValue", ioEvent{activator: m.activator, caller: m.caller, value: value})
	},
}}}

func spawnMathCounter(w *World, e *Entity) {
	initDisabled(w, e)
	storeCount(w, e, float32(quake.Atoi(quake.KeyValue(w, e, "startvalue"))))
}

// counterLimits returns a counter's limits. If both are 0 it has none.
func counterLimits(w *World, e *Entity) (low, high float32, has bool) {
	a := quake.KeyNumber(w, e, "min")
	b := quake.KeyNumber(w, e, "max")
	return min(a, b), max(a, b), a != 0 || b != 0
}

// storeCount sets a counter's value, clamped to its limits, and fires nothing.
func storeCount(w *World, e *Entity, x float32) {
	if low, high, has := counterLimits(w, e); has {
		x = min(max(x, low), high)
	}
	e.Count = float64(x)
}

// counterInput makes an input that computes an enabled counter's new value from its old value and the input's number.
func counterInput(compute func(value, x float32) float32) input {
	return floatInput(func(w *World, e *Entity, event *ioEvent, x float32) {
		if !e.Disabled {
			updateCounter(w, e, event, compute(float32(e.Count), x))
		}
	})
}

// limitInput makes an input that moves a counter's limits.
func limitInput(move func(low, high, x float32) (float32, float32)) input {
	return floatInput(func(w *World, e *Entity, event *ioEvent, x float32) {
		low, high, _ := counterLimits(w, e)
		low, high = move(low, high, x)
		setNumber(w, e, "min", low)
		setNumber(w, e, "max", high)
		updateCounter(w, e, event, float32(e.Count))
	})
}

// updateCounter takes in a computed value. A limit's output fires again only after a value has left the limit.
func updateCounter(w *World, e *Entity, event *ioEvent, x float32) {
	if low, high, has := counterLimits(w, e); has {
		state := stateOf(w, e)
		if x >= high && !state.hitMax {
			event.fireOutput(w, e, "OnHitMax", noValue)
		}
		if x <= low && !state.hitMin {
			event.fireOutput(w, e, "OnHitMin", noValue)
		}
		state.hitMax = x >= high
		state.hitMin = x <= low
	}
	storeCount(w, e, x)
	event.fireOutput(w, e, "OutValue", floatValue(float32(e.Count)))
}
