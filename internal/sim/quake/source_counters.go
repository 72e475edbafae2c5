package quake

import "mappipe/internal/sim"

var sourceCounters = kinds{"math_counter": {spawn: spawnMathCounter, hasValue: true, inputs: inputs{
	"enable":   switchInputs["enable"],
	"disable":  switchInputs["disable"],
	"add":      counting(func(value, x float32) float32 { return value + x }),
	"subtract": counting(func(value, x float32) float32 { return value - x }),
	"multiply": counting(func(value, x float32) float32 { return value * x }),
	"setvalue": counting(func(_, x float32) float32 { return x }),
	"divide": counting(func(value, x float32) float32 {
		if x == 0 {
			return value
		}
		return value / x
	}),
	"setvaluenofire": withNumber(func(w *sim.World, e *sim.Entity, _ *message, x float32) {
		if !e.Disabled {
			storeCount(w, e, x)
		}
	}),
	"sethitmax": movingLimit(func(least, _, x float32) (float32, float32) { return min(least, x), x }),
	"sethitmin": movingLimit(func(_, most, x float32) (float32, float32) { return x, max(most, x) }),
	"getvalue": func(w *sim.World, e *sim.Entity, m *message) {
		outputFor(w, e, "OnGetValue", message{activator: m.activator, caller: m.caller, value: numeric(float32(e.Count))})
	},
}}}

func spawnMathCounter(w *sim.World, e *sim.Entity) {
	spawnSwitch(w, e)
	storeCount(w, e, float32(toWhole(keyOf(w, e, "startvalue"))))
}

// limits returns a counter's. If both are 0 it has none.
func limits(w *sim.World, e *sim.Entity) (least, most float32, has bool) {
	a := numberOf(w, e, "min")
	b := numberOf(w, e, "max")
	return min(a, b), max(a, b), a != 0 || b != 0
}

func storeCount(w *sim.World, e *sim.Entity, x float32) {
	if least, most, has := limits(w, e); has {
		x = min(max(x, least), most)
	}
	e.Count = float64(x)
}

func counting(compute func(value, x float32) float32) input {
	return withNumber(func(w *sim.World, e *sim.Entity, m *message, x float32) {
		if !e.Disabled {
			count(w, e, m, compute(float32(e.Count), x))
		}
	})
}

func movingLimit(move func(least, most, x float32) (float32, float32)) input {
	return withNumber(func(w *sim.World, e *sim.Entity, m *message, x float32) {
		least, most, _ := limits(w, e)
		least, most = move(least, most, x)
		setNumber(w, e, "min", least)
		setNumber(w, e, "max", most)
		count(w, e, m, float32(e.Count))
	})
}

// count takes in a computed value. A limit's output fires again only after a value has left the limit.
func count(w *sim.World, e *sim.Entity, m *message, x float32) {
	if least, most, has := limits(w, e); has {
		p := partOf(w, e)
		if x >= most && !p.hitMax {
			m.pass(w, e, "OnHitMax", nothing)
		}
		if x <= least && !p.hitMin {
			m.pass(w, e, "OnHitMin", nothing)
		}
		p.hitMax = x >= most
		p.hitMin = x <= least
	}
	storeCount(w, e, x)
	m.pass(w, e, "OutValue", numeric(float32(e.Count)))
}
