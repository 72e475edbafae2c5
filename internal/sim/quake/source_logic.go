package quake

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/sim"
)

var sourceLogic = kinds{
	"logic_relay": {spawn: spawnSwitch, start: startRelay, inputs: switchInputs.and(inputs{
		"trigger":       func(w *sim.World, e *sim.Entity, m *message) { triggerRelay(w, e, m.from(w)) },
		"cancelpending": plain(cancelPending),
		"enablerefire":  plain(endWaiting),
		"use":           plain(stay),
	})},
	"logic_auto": {spawn: stay, start: startAuto},
	"logic_case": {spawn: stay, inputs: inputs{"invalue": inValue, "pickrandom": pickRandom, "pickrandomshuffle": pickShuffled}},
	"logic_compare": {spawn: spawnCompare, hasValue: true, inputs: inputs{
		"setvalue":        withNumber(func(_ *sim.World, e *sim.Entity, _ *message, x float32) { e.Count = float64(x) }),
		"setcomparevalue": setting("CompareValue"),
		"compare":         compare,
		"setvaluecompare": withNumber(func(w *sim.World, e *sim.Entity, m *message, x float32) {
			e.Count = float64(x)
			compare(w, e, m)
		}),
	}},
	"logic_branch": {spawn: spawnBranch, hasValue: true, inputs: inputs{
		"setvalue": withTruth(func(_ *sim.World, e *sim.Entity, _ *message, truth bool) { setBranch(e, truth) }),
		"toggle":   plain(func(_ *sim.World, e *sim.Entity) { setBranch(e, e.Count == 0) }),
		"test":     testBranch,
		"setvaluetest": withTruth(func(w *sim.World, e *sim.Entity, m *message, truth bool) {
			setBranch(e, truth)
			testBranch(w, e, m)
		}),
		"toggletest": func(w *sim.World, e *sim.Entity, m *message) {
			setBranch(e, e.Count == 0)
			testBranch(w, e, m)
		},
	}},
}

// The spawnflags of a relay. The first is also that of a logic_auto.
const (
	removeAfterFiring = 1
	fastRetrigger     = 2
)

const (
	relayMargin = 0.001 // by which it waits longer than its longest delay
	relaySpawn  = 0.01
	autoDelay   = 0.2
)

func spawnSwitch(w *sim.World, e *sim.Entity) { e.Disabled = isSet(w, e, "StartDisabled") }

func startRelay(w *sim.World, e *sim.Entity) {
	e.Use = useSourceRelay
	if isWired(w, e, "OnSpawn") {
		setAlarm(w, e, touchAlarm, now(w)+seconds(relaySpawn), relaySpawned)
	}
}

// A target or a script sets it off, though the input Use does not.
func useSourceRelay(w *sim.World, e, _ *sim.Entity) { triggerRelay(w, e, w.At(w.Activator)) }

func relaySpawned(w *sim.World, e *sim.Entity) {
	output(w, e, "OnSpawn", e, nothing)
	if e.Has(removeAfterFiring) {
		kill(w, e)
	}
}

func triggerRelay(w *sim.World, e, activator *sim.Entity) {
	p := partOf(w, e)
	if e.Disabled || p.waiting {
		return
	}
	p.waiting = !e.Has(fastRetrigger)
	if p.waiting {
		var longest pqueue.Priority
		for _, k := range p.wires {
			if strings.EqualFold(k.output, "OnTrigger") {
				longest = max(longest, k.delay)
			}
		}
		setAlarm(w, e, mainAlarm, now(w)+longest+seconds(relayMargin), endWaiting)
	}
	output(w, e, "OnTrigger", activator, nothing)
	if e.Has(removeAfterFiring) {
		kill(w, e)
	}
}

func endWaiting(w *sim.World, e *sim.Entity) {
	callOff(w, e, mainAlarm)
	partOf(w, e).waiting = false
}

func cancelPending(w *sim.World, e *sim.Entity) {
	l := logicOf(w)
	l.searched += l.queue.Len()
	l.queue.DeleteFunc(func(m message) bool { return m.ring == nil && m.caller == e.Ident() })
	endWaiting(w, e)
}

// No global state is on, as a level is always a new game.
func startAuto(w *sim.World, e *sim.Entity) {
	if keyOf(w, e, "globalstate") == "" {
		setAlarm(w, e, mainAlarm, now(w)+seconds(autoDelay), fireAuto)
	}
}

func fireAuto(w *sim.World, e *sim.Entity) {
	names := []string{"OnNewGame", "OnMapSpawn"}
	if w.Deathmatch {
		names = append(names, "OnMultiNewMap")
	}
	for _, name := range names {
		output(w, e, name, w.At(sim.Worldspawn), nothing)
	}
	if e.Has(removeAfterFiring) {
		kill(w, e)
	}
}

const caseCount = 16

func caseName(prefix string, number uint8) string { return fmt.Sprintf("%s%02d", prefix, number) }

func inValue(w *sim.World, e *sim.Entity, m *message) {
	for n, text := uint8(1), m.value.String(); n <= caseCount && text != ""; n++ {
		if strings.EqualFold(keyOf(w, e, caseName("Case", n)), text) {
			m.pass(w, e, caseName("OnCase", n), nothing)
			return
		}
	}
	m.pass(w, e, "OnDefault", m.value)
}

func wiredCases(w *sim.World, e *sim.Entity) (cases []uint8) {
	for n := uint8(1); n <= caseCount; n++ {
		if isWired(w, e, caseName("OnCase", n)) {
			cases = append(cases, n)
		}
	}
	return cases
}

func pick(w *sim.World, cases []uint8) uint8 { return cases[int(w.Between(0, float64(len(cases))))] }

func pickRandom(w *sim.World, e *sim.Entity, m *message) {
	if cases := wiredCases(w, e); len(cases) > 0 {
		m.pass(w, e, caseName("OnCase", pick(w, cases)), nothing)
	}
}

func pickShuffled(w *sim.World, e *sim.Entity, m *message) {
	p := partOf(w, e)
	if len(p.bag) == 0 {
		p.bag = wiredCases(w, e)
	}
	// The last one is in the bag only if a new round begins.
	isLast := func(n uint8) bool { return n == p.lastCase }
	if choices := slices.DeleteFunc(slices.Clone(p.bag), isLast); len(choices) > 0 {
		p.lastCase = pick(w, choices)
	}
	if len(p.bag) > 0 {
		p.bag = slices.DeleteFunc(p.bag, isLast)
		m.pass(w, e, caseName("OnCase", p.lastCase), nothing)
	}
}

func spawnCompare(w *sim.World, e *sim.Entity) { e.Count = float64(numberOf(w, e, "InitialValue")) }

func compare(w *sim.World, e *sim.Entity, m *message) {
	x := float32(e.Count)
	names := []string{"OnNotEqualTo", "OnLessThan"}
	if other := numberOf(w, e, "CompareValue"); x == other {
		names = []string{"OnEqualTo"}
	} else if x > other {
		names[1] = "OnGreaterThan"
	}
	for _, name := range names {
		m.pass(w, e, name, numeric(x))
	}
}

func spawnBranch(w *sim.World, e *sim.Entity) { setBranch(e, isSet(w, e, "InitialValue")) }

func setBranch(e *sim.Entity, truth bool) {
	e.Count = 0
	if truth {
		e.Count = 1
	}
}

func testBranch(w *sim.World, e *sim.Entity, m *message) {
	if e.Count != 0 {
		m.pass(w, e, "OnTrue", nothing)
	} else {
		m.pass(w, e, "OnFalse", nothing)
	}
}
