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
		{"", 512 << 20, "384 MiB of memory, which ulimit -v or GOMEMLIMIT has lowered"},
		{"8GiB", 8 << 30, "6144 MiB of memory, which GOMEMLIMIT can raise"},
		{"512MiB", 512 << 20, "384 MiB of memory, which ulimit -v or GOMEMLIMIT has lowered"},
	} {
		t.Setenv("GOMEMLIMIT", c.setting)
		debug.SetMemoryLimit(c.limit)
		budget := level.NewBudget()
		if got := budget.Refusal(); got != "needs more than the limit of "+c.want {
			t.Errorf("with GOMEMLIMIT=%s and a limit of %d, a map %s", c.setting, c.limit, got)
		}
	}
}
