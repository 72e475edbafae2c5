package cli

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestTheLeastLimitOfAControlGroupCounts(t *testing.T) {
	const groups = "sys/fs/cgroup/"
	for want, files := range map[int64]map[string]string{
		math.MaxInt64: {groups + "memory.max": "max\n"},
		100:           {groups + "memory.max": "100\n", "proc/self/cgroup": "0::/\n"},
		200:           {groups + "memory/memory.limit_in_bytes": "200\n"},
		300:           {groups + "a/memory.max": "300\n", groups + "a/b/memory.max": "400\n", groups + "c/memory.max": "1\n", "proc/self/cgroup": "0::/a/b\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := roomInGroup(root); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
