package server

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// watchList holds the state of some files at the time when they were read. The entry of a missing file is nil.
//
// The files are polled. Polling works the same on every system and network drive, and whether an editor overwrites a
// file or replaces it.
type watchList map[string]os.FileInfo

const pollInterval = 30 * time.Millisecond

func (w watchList) add(path string) {
	if whole, err := filepath.Abs(path); err == nil {
		// An included file is added both by its absolute path and as the #include spells it.
		path = whole
	}
	if _, known := w[path]; !known {
		w[path], _ = os.Stat(path)
	}
}

func (w watchList) hasChanged() bool {
	for path, then := range w {
		now, _ := os.Stat(path)
		if !isUnchanged(then, now) {
			return true
		}
	}
	return false
}

// isUnchanged reports whether two states of a file are the same. The state of a missing file is nil.
func isUnchanged(then, now os.FileInfo) bool {
	if then == nil || now == nil {
		return then == nil && now == nil
	}
	return now.Size() == then.Size() && now.ModTime().Equal(then.ModTime()) && os.SameFile(now, then)
}

// waitForChange returns once a file has changed and then stayed the same for one poll, or once the context has ended.
// It calls onChange as soon as it sees each change.
func (w watchList) waitForChange(ctx context.Context, onChange func()) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	sawChange := false
	for {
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
