package cli

import "testing"

func TestTheMemoryLimitLeavesRoomForGarbage(t *testing.T) {
	if got := memoryLimitFor(100 << 20); got != softMemoryLimit {
		t.Errorf("a small heap has the limit %d", got)
	}
	for _, live := range []int64{softMemoryLimit - 1, softMemoryLimit, 8 << 30} {
		if got := memoryLimitFor(live); got < live+live/10 {
			t.Errorf("a heap of %d bytes has the limit %d", live, got)
		}
	}
}
