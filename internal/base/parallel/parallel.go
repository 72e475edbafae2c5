// Package parallel runs numbered jobs on all the processor's cores. Each job runs exactly once, in no set order.
// A [Once] is a cache that such jobs can share.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each runs the jobs from 0 to count-1, and returns once all are done. It calls newWorker once in each
// goroutine, for the function that runs jobs there, so that each worker can have its own working space.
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
