package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// replacement is a new file beside the one whose place it will take.
type replacement struct {
	file    *os.File
	target  string
	pending *pendingFiles
}

// pendingFiles are the replacements under way, which an interrupt removes.
type pendingFiles struct {
	mutex        sync.Mutex
	files        map[*replacement]bool
	watchSignals sync.Once
	// interruptText are written to standard error then.
	interruptText atomic.Value
}

// create opens a file to take the place of path, with its permissions. A device
// or a pipe cannot be replaced, and is opened itself.
func (p *pendingFiles) create(path string) (*os.File, *replacement, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, nil, err
	default:
		// Opening it also shows that it may be written, which renaming would not ask.
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil || !old.Mode().IsRegular() || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") {
			return file, nil, err
		}
		_ = file.Close() // nothing was written
	}
	r := &replacement{target: followLinks(path), pending: p}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.files == nil {
		p.files = map[*replacement]bool{}
	}
	p.watchSignals.Do(p.removeOnInterrupt)
	folder, _ := filepath.Split(r.target)
	r.file, err = os.OpenFile(fmt.Sprintf("%s.mappipe-%x", folder, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, nil, err
	}
	p.files[r] = true
	if old != nil {
		keepOwner(r.file, old)
		// Some file systems have no permissions to keep.
		_ = r.file.Chmod(old.Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky))
	}
	return r.file, r, nil
}

// followLinks returns the file that a chain of symbolic links leads to, which
// need not exist yet.
func followLinks(path string) string {
	for range 64 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

func (p *pendingFiles) removeOnInterrupt() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		caught := <-signals
		// The lock is kept, so that nothing is created or committed from now on.
		p.mutex.Lock()
		for r := range p.files {
			r.remove()
		}
		if words, ok := p.interruptText.Load().(string); ok {
			fmt.Fprint(os.Stderr, words)
		}
		number, _ := caught.(syscall.Signal)
		os.Exit(128 + int(number))
	}()
}

// remove is a last resort, with nobody left to tell if it fails.
func (r *replacement) remove() {
	_ = r.file.Close()
	_ = os.Remove(r.file.Name())
}

func (r *replacement) abandon() {
	r.pending.mutex.Lock()
	defer r.pending.mutex.Unlock()
	delete(r.pending.files, r)
	r.remove()
}

// isUnchanged reports whether the new file has the same bytes as the old one.
func (r *replacement) isUnchanged() bool {
	was, errOld := os.Stat(r.target)
	is, errNew := os.Stat(r.file.Name())
	if errOld != nil || errNew != nil || was.Size() != is.Size() {
		return false
	}
	old, errOld := os.ReadFile(r.target)
	content, errNew := os.ReadFile(r.file.Name())
	return errOld == nil && errNew == nil && bytes.Equal(old, content)
}

// commit puts closed outputs in their places, in order. An interrupt waits until all are there.
func (p *pendingFiles) commit(outputs []*output) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, out := range outputs {
		r := out.replacement
		delete(p.files, r)
		if err := os.Rename(r.file.Name(), r.target); err != nil {
			r.remove()
			return FileError(out.name, "cannot be written", err)
		}
	}
	return nil
}
