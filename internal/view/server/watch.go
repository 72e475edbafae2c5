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

const pollTime = 30 * time.Millisecond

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

// await returns once a file has changed and then been left alone for a moment, or the context has ended. It tells of each change at once.
func (w watchList) await(ctx context.Context, tell func()) {
	ticker := time.NewTicker(pollTime)
	defer ticker.Stop()
	for isStirred := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if w.hasChanged() {
			isStirred = true
			tell()
			for path := range w {
				w[path], _ = os.Stat(path)
			}
		} else if isStirred {
			return
		}
	}
}
