package parallel_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"mappipe/internal/base/parallel"
)

func TestEveryJobRunsOnce(t *testing.T) {
	for _, count := range []int{0, 1, 2, 1000} {
		runs := make([]atomic.Int32, count)
		var workers atomic.Int32
		parallel.Each(count, func() func(int) {
			workers.Add(1)
			return func(job int) { runs[job].Add(1) }
		})
		for job := range runs {
			if got := runs[job].Load(); got != 1 {
				t.Errorf("job %d of %d ran %d times", job, count, got)
			}
		}
		want := min(count, runtime.GOMAXPROCS(0))
		if got := int(workers.Load()); got != want {
			t.Errorf("%d jobs had %d workers, want %d", count, got, want)
		}
	}
}

// Each job waits for the other, so the test ends only if the two run at once, on different workers.
func TestWorkersRunAtOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	meeting := make(chan struct{})
	parallel.Each(2, func() func(int) {
		jobsDone := 0
		return func(job int) {
			if job == 0 {
				meeting <- struct{}{}
			} else {
				<-meeting
			}
			jobsDone++
			if jobsDone > 1 {
				t.Error("the two workers share their working space")
			}
		}
	})
}

func TestOnceMakesEachValueOnce(t *testing.T) {
	var once parallel.Once[int, int]
	var made atomic.Int32
	parallel.Each(100, func() func(int) {
		return func(job int) {
			key := job % 2
			value, err := once.Get(key, func() (int, error) {
				made.Add(1)
				return 10 + key, nil
			})
			if value != 10+key || err != nil {
				t.Errorf("key %d gives %d, %v", key, value, err)
			}
		}
	})
	if made.Load() != 2 {
		t.Errorf("%d values were made for 2 keys", made.Load())
	}
}
