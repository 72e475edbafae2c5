package cli

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

// memoryAtHand returns how many bytes the machine, a container and ulimit -v let the process have.
func memoryAtHand() int64 {
	room := min(roomUnderCap(), roomInGroup(os.DirFS("/")))
	var machine syscall.Sysinfo_t
	if syscall.Sysinfo(&machine) == nil {
		room = min(room, int64(machine.Totalram)*int64(machine.Unit))
	}
	return room
}

// roomInGroup returns the least limit of the process's control group and those above it.
func roomInGroup(root fs.FS) int64 {
	// Version 1 is only read as a container sees it.
	files := []string{"memory/memory.limit_in_bytes", "memory.max"}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // or else the process is in none
	_, group, _ := strings.Cut(string(groups), "0::/")
	for group = path.Clean("/" + strings.TrimSpace(group)); group != "/"; group = path.Dir(group) {
		files = append(files, path.Join(group, "memory.max"))
	}
	room := int64(math.MaxInt64)
	for _, name := range files {
		text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", name)) // likewise
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			room = min(room, limit)
		}
	}
	return room
}

// roomUnderCap returns how many more bytes ulimit -v lets the process have.
func roomUnderCap() int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	restartWithOneArena()
	// Go's runtime has reserved over a gigabyte by now, which counts although it is not used.
	var pages int64
	if sizes, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(sizes), &pages) // at worst the room is overrated
	}
	const firstArena = 64 << 20 // of the heap, which is among those pages
	return max(int64(limit.Cur)-pages*int64(os.Getpagesize()), 0) + firstArena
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
