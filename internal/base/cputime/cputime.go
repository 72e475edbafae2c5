// Package cputime limits work by the processor time that it takes, so that a busy machine gets as far as an idle one.
//
// A limit goes in, and a context comes out. It counts the time of the goroutine that has made it, which it ties to its
// thread: other jobs of the process do not count.
package cputime

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// Limit is a context that ends once its goroutine has used some processor time. Only that goroutine may call its
// methods, and the context ends only in a call of Err.
type Limit struct {
	context.Context
	end          context.CancelFunc
	began, limit time.Duration
	// mayBeOver is set by a timer once so much real time has passed that the limit may have been reached. Until then the
	// thread's clock, which is slow to read, is left alone.
	mayBeOver atomic.Bool
	timer     *time.Timer
}

// WithLimit starts to count. The caller has to call [Limit.Stop].
func WithLimit(limit time.Duration) *Limit {
	runtime.LockOSThread()
	l := &Limit{began: threadTime(), limit: limit}
	l.Context, l.end = context.WithCancel(context.Background())
	l.timer = time.AfterFunc(limit, func() { l.mayBeOver.Store(true) })
	return l
}

// Err returns an error once the time is used up.
func (l *Limit) Err() error {
	if l.mayBeOver.Load() {
		l.mayBeOver.Store(false)
		if left := l.limit - (threadTime() - l.began); left > 0 {
			l.timer.Reset(left)
		} else {
			l.end()
		}
	}
	return l.Context.Err()
}

// Used returns the share of the time that has been used.
func (l *Limit) Used() float64 { return float64(threadTime()-l.began) / float64(l.limit) }

// Stop ends the context, and unties the goroutine from its thread.
func (l *Limit) Stop() {
	l.timer.Stop()
	l.end()
	runtime.UnlockOSThread()
}
