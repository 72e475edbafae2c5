package server

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// watchList is some files as they were when they were read. One that was not there is nil.
//
// They are polled. That is the same on every system and network drive, and does
// not mind whether an editor writes over a file or puts a new one in its place.
type watchList map[string]os.FileInfo

const pollInterval = 30 * time.Millisecond

func (w watchList) add(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		// An included file comes both by its whole path and as it was written.
		path = whole
	}
	if _, known := w[path]; !known {
		w[path], _ = os.Stat(path)
	}
}

func (w watchList) hasChanged() bool {
	for path, then := range w {
		now, _ := os.Stat(path)
		if (now == nil) != (then == nil) || now != nil && (now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime()) || !os.SameFile(now, then)) {
			return true
		}
	}
	return false
}

// waitForChange returns once a file has changed and then been left alone for a moment, or the context has ended. It tells of each change at once.
func (w watchList) waitForChange(ctx context.Context, onChange func()) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for sawChange := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if w.hasChanged() {
			sawChange = true
			onChange()
			for path := range w {
				w[path], _ = os.Stat(path)
			}
		} else if sawChange {
			return
		}
	}
}
