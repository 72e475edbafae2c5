// Package parallel shares numbered pieces of work out among all the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does the pieces from 0 to count-1, and returns once all are done. Start is called
// once in each goroutine, and returns what does a piece there, with its own working space.
func Each(count int, start func() func(piece int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			do := start()
			for piece := int(next.Add(1)) - 1; piece < count; piece = int(next.Add(1)) - 1 {
				do(piece)
			}
		})
	}
	workers.Wait()
}
