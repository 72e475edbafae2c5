// Package parallel shares numbered pieces of work out among all the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each does the pieces from 0 to count-1, and returns once all are done. Start is called
// once in each goroutine, and returns what does a piece there, with its own working space.
func Each(count int, newWorker func() func(job int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			do := newWorker()
			for job := int(next.Add(1)) - 1; job < count; job = int(next.Add(1)) - 1 {
				do(job)
			}
		})
	}
	workers.Wait()
}
