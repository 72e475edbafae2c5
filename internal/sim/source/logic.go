package source

import (
	"fmt"
	"slices"
	"strings"

	"mappipe/internal/sim"
	"mappipe/internal/sim/quake"
)

var sourceLogic = classDefs{
	"logic_relay": {spawn: initDisabled, start: startRelay, inputs: switchInputs.with(inputs{
		"trigger":       func(w *World, e *Entity, m *ioEvent) { triggerRelay(w, e, m.activatorEntity(w)) },
		"cancelpending": simpleInput(cancelPending),
		"enablerefire":  simpleInput(endWaiting),
		"use":           simpleInput(quake.DoNothing),
	})},
	"logic_auto": {spawn: quake.DoNothing, start: startAuto},
	"logic_case": {spawn: quake.DoNothing, inputs: inputs{
		"invalue":           inValue,
		"pickrandom":        pickRandom,
		"pickrandomshuffle": pickShuffled,
	}},
	"logic_compare": {spawn: spawnCompare, hasValue: true, inputs: inputs{
		"setvalue":        floatInput(func(_ *World, e *Entity, _ *ioEvent, x float32) { e.Count = float64(x) }),
		"setcomparevalue": keyInput("CompareValue"),
		"compare":         fireComparison,
		"setvaluecompare": floatInput(func(w *World, e *Entity, m *ioEvent, x float32) {
			e.Count = float64(x)
			fireComparison(w, e, m)
		}),
	}},
	"logic_branch": {spawn: spawnBranch, hasValue: true, inputs: inputs{
		"setvalue": boolInput(func(_ *World, e *Entity, _ *ioEvent, truth bool) { setBranch(e, truth) }),
		"toggle":   simpleInput(func(_ *World, e *Entity) { setBranch(e, e.Count == 0) }),
		"test":     testBranch,
		"setvaluetest": boolInput(func(w *World, e *Entity, m *ioEvent, truth bool) {
			setBranch(e, truth)
			testBranch(w, e, m)
		}),
		"toggletest": func(w *World, e *Entity, m *ioEvent) {
			setBranch(e, e.Count == 0)
			testBranch(w, e, m)
		},
	}},
}

// These are the spawnflags of a relay. A logic_auto has the first too.
const (
	removeAfterFiring = 1
	fastRetrigger     = 2
)

const (
	relayMargin     = 0.001 // how much longer a relay waits than its longest delay
	relaySpawnDelay = 0.01
	autoDelay       = 0.2
)

func initDisabled(w *World, e *Entity) { e.Disabled = keyBool(w, e, "StartDisabled") }

func startRelay(w *World, e *Entity) {
	e.Use = useSourceRelay
	if hasConnection(w, e, "OnSpawn") {
		setContextThink(w, e, touchContext, now(w)+toQueueTime(relaySpawnDelay), relaySpawned)
	}
}

// useSourceRelay lets a target or a script set a relay off, though the input Use does not.
func useSourceRelay(w *World, e, _ *Entity) { triggerRelay(w, e, w.At(w.Activator)) }

func relaySpawned(w *World, e *Entity) {
	fireOutput(w, e, "OnSpawn", e, noValue)
	if e.HasSpawnFlag(removeAfterFiring) {
		kill(w, e)
	}
}

// triggerRelay fires a logic_relay's OnTrigger. Without fastRetrigger the relay then waits until its longest delay has
// passed.
func triggerRelay(w *World, e, activator *Entity) {
	state := stateOf(w, e)
	if e.Disabled || state.waiting {
		return
	}
	state.waiting = !e.HasSpawnFlag(fastRetrigger)
	if state.waiting {
		var longest queueTime
		for _, c := range state.connections {
			if strings.EqualFold(c.output, "OnTrigger") {
				longest = max(longest, c.delay)
			}
		}
		setContextThink(w, e, mainContext, now(w)+longest+toQueueTime(relayMargin), endWaiting)
	}
	fireOutput(w, e, "OnTrigger", activator, noValue)
	if e.HasSpawnFlag(removeAfterFiring) {
		kill(w, e)
	}
}

// endWaiting lets a relay or a trigger fire again.
func endWaiting(w *World, e *Entity) {
	cancelThink(w, e, mainContext)
	stateOf(w, e).waiting = false
}

// cancelPending takes the inputs that a relay has sent, and that have not arrived, out of the queue.
func cancelPending(w *World, e *Entity) {
	s := ioOf(w)
	s.searched += s.queue.Len()
	s.queue.DeleteFunc(func(event ioEvent) bool { return event.think == nil && event.caller == e.Handle() })
	endWaiting(w, e)
}

// startAuto schedules a logic_auto, unless it needs a global state. No global state is on, as a level is always a new
// game.
func startAuto(w *World, e *Entity) {
	if quake.KeyValue(w, e, "globalstate") == "" {
		setContextThink(w, e, mainContext, now(w)+toQueueTime(autoDelay), fireAuto)
	}
}

func fireAuto(w *World, e *Entity) {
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

// caseName returns the name of one of a logic_case's keys or outputs, such as Case01 or OnCase16.
func caseName(prefix string, number uint8) string { return fmt.Sprintf("%s%02d", prefix, number) }

// inValue is a logic_case's input InValue. It fires the output of the first case that equals the value, or else
// OnDefault.
func inValue(w *World, e *Entity, event *ioEvent) {
	for n, text := uint8(1), event.value.String(); n <= caseCount && text != ""; n++ {
		if strings.EqualFold(quake.KeyValue(w, e, caseName("Case", n)), text) {
			event.fireOutput(w, e, caseName("OnCase", n), noValue)
			return
		}
	}
	event.fireOutput(w, e, "OnDefault", event.value)
}

// connectedCases lists the numbers of the cases whose outputs have a connection.
func connectedCases(w *World, e *Entity) (cases []uint8) {
	for n := uint8(1); n <= caseCount; n++ {
		if hasConnection(w, e, caseName("OnCase", n)) {
			cases = append(cases, n)
		}
	}
	return cases
}

func pickCase(w *World, cases []uint8) uint8 {
	return cases[int(w.RandomBetween(0, float64(len(cases))))]
}

func pickRandom(w *World, e *Entity, event *ioEvent) {
	if cases := connectedCases(w, e); len(cases) > 0 {
		event.fireOutput(w, e, caseName("OnCase", pickCase(w, cases)), noValue)
	}
}

// pickShuffled is a logic_case's input PickRandomShuffle. It picks each connected case once before it picks any again.
func pickShuffled(w *World, e *Entity, event *ioEvent) {
	state := stateOf(w, e)
	if len(state.unpickedCases) == 0 {
		state.unpickedCases = connectedCases(w, e)
	}
	// The last case is among the unpicked cases only if a new round begins.
	isLast := func(n uint8) bool { return n == state.lastCase }
	if choices := slices.DeleteFunc(slices.Clone(state.unpickedCases), isLast); len(choices) > 0 {
		state.lastCase = pickCase(w, choices)
	}
	if len(state.unpickedCases) > 0 {
		state.unpickedCases = slices.DeleteFunc(state.unpickedCases, isLast)
		event.fireOutput(w, e, caseName("OnCase", state.lastCase), noValue)
	}
}

func spawnCompare(w *World, e *Entity) { e.Count = float64(quake.KeyNumber(w, e, "InitialValue")) }

// fireComparison fires a logic_compare's outputs for how its value compares with its key CompareValue.
func fireComparison(w *World, e *Entity, event *ioEvent) {
	x := float32(e.Count)
	names := []string{"OnNotEqualTo", "OnLessThan"}
	if other := quake.KeyNumber(w, e, "CompareValue"); x == other {
		names = []string{"OnEqualTo"}
	} else if x > other {
		names[1] = "OnGreaterThan"
	}
	for _, name := range names {
		event.fireOutput(w, e, name, floatValue(x))
	}
}

func spawnBranch(w *World, e *Entity) { setBranch(e, keyBool(w, e, "InitialValue")) }

func setBranch(e *Entity, on bool) {
	e.Count = 0
	if on {
		e.Count = 1
	}
}

func testBranch(w *World, e *Entity, event *ioEvent) {
	if e.Count != 0 {
		event.fireOutput(w, e, "OnTrue", noValue)
	} else {
		event.fireOutput(w, e, "OnFalse", noValue)
	}
}
