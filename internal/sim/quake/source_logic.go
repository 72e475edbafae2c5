package quake

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/base/pqueue"
	"mappipe/internal/sim"
)

var sourceLogic = classDefs{
	"logic_relay": {spawn: initDisabled, start: startRelay, inputs: switchInputs.and(inputs{
		"trigger":       func(w *sim.World, e *sim.Entity, m *ioEvent) { triggerRelay(w, e, m.activatorEntity(w)) },
		"cancelpending": simpleInput(cancelPending),
		"enablerefire":  simpleInput(endWaiting),
		"use":           simpleInput(doNothing),
	})},
	"logic_auto": {spawn: doNothing, start: startAuto},
	"logic_case": {spawn: doNothing, inputs: inputs{"invalue": inValue, "pickrandom": pickRandom, "pickrandomshuffle": pickShuffled}},
	"logic_compare": {spawn: spawnCompare, hasValue: true, inputs: inputs{
		"setvalue":        floatInput(func(_ *sim.World, e *sim.Entity, _ *ioEvent, x float32) { e.Count = float64(x) }),
		"setcomparevalue": keyInput("CompareValue"),
		"compare":         compare,
		"setvaluecompare": floatInput(func(w *sim.World, e *sim.Entity, m *ioEvent, x float32) {
			e.Count = float64(x)
			compare(w, e, m)
		}),
	}},
	"logic_branch": {spawn: spawnBranch, hasValue: true, inputs: inputs{
		"setvalue": boolInput(func(_ *sim.World, e *sim.Entity, _ *ioEvent, truth bool) { setBranch(e, truth) }),
		"toggle":   simpleInput(func(_ *sim.World, e *sim.Entity) { setBranch(e, e.Count == 0) }),
		"test":     testBranch,
		"setvaluetest": boolInput(func(w *sim.World, e *sim.Entity, m *ioEvent, truth bool) {
			setBranch(e, truth)
			testBranch(w, e, m)
		}),
		"toggletest": func(w *sim.World, e *sim.Entity, m *ioEvent) {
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

func initDisabled(w *sim.World, e *sim.Entity) { e.Disabled = keyBool(w, e, "StartDisabled") }

func startRelay(w *sim.World, e *sim.Entity) {
	e.Use = useSourceRelay
	if hasConnection(w, e, "OnSpawn") {
		setContextThink(w, e, touchContext, now(w)+seconds(relaySpawn), relaySpawned)
	}
}

// A target or a script sets it off, though the input Use does not.
func useSourceRelay(w *sim.World, e, _ *sim.Entity) { triggerRelay(w, e, w.At(w.Activator)) }

func relaySpawned(w *sim.World, e *sim.Entity) {
	fireOutput(w, e, "OnSpawn", e, noValue)
	if e.HasSpawnFlag(removeAfterFiring) {
		kill(w, e)
	}
}

func triggerRelay(w *sim.World, e, activator *sim.Entity) {
	p := partOf(w, e)
	if e.Disabled || p.waiting {
		return
	}
	p.waiting = !e.HasSpawnFlag(fastRetrigger)
	if p.waiting {
		var longest pqueue.Priority
		for _, k := range p.connections {
			if strings.EqualFold(k.output, "OnTrigger") {
				longest = max(longest, k.delay)
			}
		}
		setContextThink(w, e, mainContext, now(w)+longest+seconds(relayMargin), endWaiting)
	}
	fireOutput(w, e, "OnTrigger", activator, noValue)
	if e.HasSpawnFlag(removeAfterFiring) {
		kill(w, e)
	}
}

func endWaiting(w *sim.World, e *sim.Entity) {
	cancelThink(w, e, mainContext)
	partOf(w, e).waiting = false
}

func cancelPending(w *sim.World, e *sim.Entity) {
	l := logicOf(w)
	l.searched += l.queue.Len()
	l.queue.DeleteFunc(func(m ioEvent) bool { return m.think == nil && m.caller == e.Handle() })
	endWaiting(w, e)
}

// No global state is on, as a level is always a new game.
func startAuto(w *sim.World, e *sim.Entity) {
	if keyValue(w, e, "globalstate") == "" {
		setContextThink(w, e, mainContext, now(w)+seconds(autoDelay), fireAuto)
	}
}

func fireAuto(w *sim.World, e *sim.Entity) {
	names := []string{"OnNewGame", "OnMapSpawn"}
	if w.Deathmatch {
		names = append(names, "OnMultiNewMap")
	}
	for _, name := range names {
		fireOutput(w, e, name, w.At(sim.Worldspawn), noValue)
	}
	if e.HasSpawnFlag(removeAfterFiring) {
		kill(w, e)
	}
}

const caseCount = 16

func caseName(prefix string, number uint8) string { return fmt.Sprintf("%s%02d", prefix, number) }

func inValue(w *sim.World, e *sim.Entity, m *ioEvent) {
	for n, text := uint8(1), m.value.String(); n <= caseCount && text != ""; n++ {
		if strings.EqualFold(keyValue(w, e, caseName("Case", n)), text) {
			m.fireOutput(w, e, caseName("OnCase", n), noValue)
			return
		}
	}
	m.fireOutput(w, e, "OnDefault", m.value)
}

func connectedCases(w *sim.World, e *sim.Entity) (cases []uint8) {
	for n := uint8(1); n <= caseCount; n++ {
		if hasConnection(w, e, caseName("OnCase", n)) {
			cases = append(cases, n)
		}
	}
	return cases
}

func pick(w *sim.World, cases []uint8) uint8 {
	return cases[int(w.RandomBetween(0, float64(len(cases))))]
}

func pickRandom(w *sim.World, e *sim.Entity, m *ioEvent) {
	if cases := connectedCases(w, e); len(cases) > 0 {
		m.fireOutput(w, e, caseName("OnCase", pick(w, cases)), noValue)
	}
}

func pickShuffled(w *sim.World, e *sim.Entity, m *ioEvent) {
	p := partOf(w, e)
	if len(p.bag) == 0 {
		p.bag = connectedCases(w, e)
	}
	// The last one is in the bag only if a new round begins.
	isLast := func(n uint8) bool { return n == p.lastCase }
	if choices := slices.DeleteFunc(slices.Clone(p.bag), isLast); len(choices) > 0 {
		p.lastCase = pick(w, choices)
	}
	if len(p.bag) > 0 {
		p.bag = slices.DeleteFunc(p.bag, isLast)
		m.fireOutput(w, e, caseName("OnCase", p.lastCase), noValue)
	}
}

func spawnCompare(w *sim.World, e *sim.Entity) { e.Count = float64(keyNumber(w, e, "InitialValue")) }

func compare(w *sim.World, e *sim.Entity, m *ioEvent) {
	x := float32(e.Count)
	names := []string{"OnNotEqualTo", "OnLessThan"}
	if other := keyNumber(w, e, "CompareValue"); x == other {
		names = []string{"OnEqualTo"}
	} else if x > other {
		names[1] = "OnGreaterThan"
	}
	for _, name := range names {
		m.fireOutput(w, e, name, floatValue(x))
	}
}

func spawnBranch(w *sim.World, e *sim.Entity) { setBranch(e, keyBool(w, e, "InitialValue")) }

func setBranch(e *sim.Entity, truth bool) {
	e.Count = 0
	if truth {
		e.Count = 1
	}
}

func testBranch(w *sim.World, e *sim.Entity, m *ioEvent) {
	if e.Count != 0 {
		m.fireOutput(w, e, "OnTrue", noValue)
	} else {
		m.fireOutput(w, e, "OnFalse", noValue)
	}
}
