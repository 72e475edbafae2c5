package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Nearly all that a run allocates stays in use, so frequent collections are waste. But the garbage of a
// large heap must not be a multiple of it.
const (
	mostGrowth  = 400       // percent, from one collection to the next
	leastGrowth = 25        // likewise
	usualGrowth = 192 << 20 // bytes, where those two allow
)

// manageMemory sets the pace of the garbage collector, unless the user has.
func manageMemory() {
	if room := memoryAtHand(); os.Getenv("GOMEMLIMIT") == "" {
		// The limit is soft, and the heap reserves its addresses in large steps.
		debug.SetMemoryLimit(room / 3 * 2)
	}
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

// pace lets a heap of so many live bytes grow, and has itself called again after the next collection.
func pace(live uint64) {
	debug.SetGCPercent(growthOf(live))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}

func growthOf(live uint64) (percent int) {
	return int(min(max(100*usualGrowth/max(live, 1), leastGrowth), mostGrowth))
}
