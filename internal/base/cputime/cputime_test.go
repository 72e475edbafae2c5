package cputime_test

import (
	"testing"
	"time"

	"mappipe/internal/base/cputime"
)

func TestWorkUsesTheTimeUp(t *testing.T) {
	limit := cputime.WithLimit(time.Millisecond)
	defer limit.Stop()
	polls := 0
	for limit.Err() == nil {
		polls++
	}
	if limit.Used() < 1 {
		t.Errorf("the limit has ended after %d polls, with %v of its time used", polls, limit.Used())
	}
}

func TestWaitingDoesNot(t *testing.T) {
	limit := cputime.WithLimit(100 * time.Millisecond)
	time.Sleep(150 * time.Millisecond)
	if err := limit.Err(); err != nil {
		t.Errorf("got %v with %v of the time used", err, limit.Used())
	}
	limit.Stop()
	if limit.Err() == nil {
		t.Error("the context goes on after Stop")
	}
}
