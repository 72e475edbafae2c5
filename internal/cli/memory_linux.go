package cli

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// roomUnderCap returns how many more bytes ulimit -v lets the process have.
func roomUnderCap() (room int64, isCapped bool) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	restartWithOneArena()
	// Go's runtime has reserved over a gigabyte by now, which counts although it is not used.
	var pages int64
	if sizes, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(sizes), &pages) // at worst the room is overrated
	}
	const firstArena = 64 << 20 // of the heap, which is among those pages
	return max(int64(limit.Cur)-pages*int64(os.Getpagesize()), 0) + firstArena, true
}

// restartWithOneArena keeps glibc from reserving 64 MiB for each thread, which soon fills the cap. Go links
// it into every program that imports net, as pflag does, if a C compiler is at hand. Only the environment
// of a new process can tell it.
func restartWithOneArena() {
	const setting = "MALLOC_ARENA_MAX"
	if _, isSet := os.LookupEnv(setting); isSet {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), setting+"=1")) // or else the run goes on as it is
	}
}
