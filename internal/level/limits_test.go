package level_test

import (
	"math"
	"runtime/debug"
	"testing"

	"mappipe/internal/level"
)

func TestOnlyTheUserRaisesTheBudget(t *testing.T) {
	old := debug.SetMemoryLimit(-1)
	t.Cleanup(func() { debug.SetMemoryLimit(old) })
	for _, c := range []struct {
		setting string
		limit   int64
		want    string
	}{
		{"", math.MaxInt64, "1024 MiB of memory, which GOMEMLIMIT can raise"},
		{"", 8 << 30, "1024 MiB of memory, which GOMEMLIMIT can raise"},
		{"", 512 << 20, "384 MiB of memory, lowered to fit the memory at hand or GOMEMLIMIT"},
		{"8GiB", 8 << 30, "6144 MiB of memory, which GOMEMLIMIT can raise"},
		{"512MiB", 512 << 20, "384 MiB of memory, lowered to fit the memory at hand or GOMEMLIMIT"},
		{"64MiB", 64 << 20, "256 MiB of memory, lowered to fit the memory at hand or GOMEMLIMIT"},
	} {
		t.Setenv("GOMEMLIMIT", c.setting)
		debug.SetMemoryLimit(c.limit)
		budget := level.NewBudget()
		if got := budget.Refusal(); got != "needs more than the limit of "+c.want {
			t.Errorf("with GOMEMLIMIT=%s and a limit of %d, a map %s", c.setting, c.limit, got)
		}
	}
}

func TestAStreamMayTakeMoreThanEachRecord(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	budget := level.NewStreamBudget()
	records := 0
	for budget.Spend(1 << 30) {
		records++
		budget.BeginRecord()
	}
	want := "needs more than the limit of 16384 MiB of memory, which GOMEMLIMIT can raise"
	if records != 16 || budget.Refusal() != want {
		t.Errorf("after %d records the stream %s", records, budget.Refusal())
	}
	budget = level.NewStreamBudget()
	if budget.Spend(1<<30 + 1) {
		t.Error("a record has taken more than a map may")
	}
}
