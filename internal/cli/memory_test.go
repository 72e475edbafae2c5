package cli

import "testing"

func TestALargeHeapGrowsByLess(t *testing.T) {
	for live, want := range map[uint64]int{0: 400, 20 << 20: 400, 96 << 20: 200, 384 << 20: 50, 4 << 30: 25} {
		if got := growthOf(live); got != want {
			t.Errorf("%d MiB grow by %d%%, want %d%%", live>>20, got, want)
		}
	}
}
