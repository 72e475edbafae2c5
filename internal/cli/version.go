package cli

import (
	"runtime/debug"
	"time"
)

// Version is the release of the tools.
const Version = "0.1.0"

// Tools lists the six programs.
func Tools() []string {
	return []string{"mapcat", "mapgrep", "brushmesh", "entgraph", "mapsim", "mapview"}
}

// CommitTime returns when the source of this program was committed. If the program was built outside a clone, it
// returns the earliest time that a zip archive can hold.
func CommitTime() time.Time {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if when, err := time.Parse(time.RFC3339, setting.Value); setting.Key == "vcs.time" && err == nil {
				return when
			}
		}
	}
	return time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)
}
