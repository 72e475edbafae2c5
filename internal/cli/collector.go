package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// gcPercent is how far the heap may grow between garbage collections. Nearly all that a run allocates stays in use,
// so Go's default of 100 wastes time. A higher value would let garbage take too much memory on large inputs.
const gcPercent = 400

// softMemoryLimit is the memory, in bytes, that garbage may fill under [Plan.LimitsMemory]. Go's runtime reserves
// 1.2 GiB of addresses for itself, so a process that may have 2 GiB of them has room for little more than this.
const softMemoryLimit = 600 << 20

// setCollectorPace sets how often garbage is collected, unless the environment does.
func setCollectorPace() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}

// limitMemory has garbage collected sooner as the memory nears softMemoryLimit, unless the environment sets a limit.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") == "" {
		renewMemoryLimit()
	}
}

// renewMemoryLimit sets the limit for the heap that is in use, now and after each collection.
func renewMemoryLimit() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(memoryLimitFor(int64(live[0].Value.Uint64())))
	// The next collection frees this object. It holds a pointer so that it shares its memory with no other object.
	runtime.AddCleanup(new(*byte), func(struct{}) { renewMemoryLimit() }, struct{}{})
}

// memoryLimitFor returns the limit for a heap with some bytes in use. It always leaves room for garbage, or else the
// collector would never rest in a batch of large maps.
func memoryLimitFor(live int64) int64 { return max(softMemoryLimit, live+live/6) }
