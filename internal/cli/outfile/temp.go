package outfile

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

	"mappipe/internal/cli/infile"
)

// tempFile is a new file in the folder of the target that it will replace.
type tempFile struct {
	file   *os.File
	target string
	set    *tempFiles
}

// tempFiles is the set of temporary files that exist, which an interrupt removes.
type tempFiles struct {
	mutex        sync.Mutex
	files        map[*tempFile]bool
	watchSignals sync.Once
	// interruptText holds a string to write to standard error on an interrupt.
	interruptText atomic.Value
}

// create opens a temporary file to replace the file at path, with that file's owner and permissions.
// A device or a pipe cannot be replaced, so it is opened itself, and the tempFile is nil.
func (s *tempFiles) create(path string) (*os.File, *tempFile, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, nil, err
	default:
		// Opening the old file also shows that it may be written, which renaming would not check.
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		isDescriptor := strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
		if err != nil || !old.Mode().IsRegular() || isDescriptor {
			return file, nil, err
		}
		_ = file.Close() // nothing was written
	}
	t := &tempFile{target: followLinks(path), set: s}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.files == nil {
		s.files = map[*tempFile]bool{}
	}
	s.watchSignals.Do(s.removeOnInterrupt)
	folder, _ := filepath.Split(t.target)
	name := fmt.Sprintf("%s.mappipe-%x", folder, rand.Uint64())
	t.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, nil, err
	}
	s.files[t] = true
	if old != nil {
		keepOwner(t.file, old)
		// Some file systems have no permissions to keep.
		_ = t.file.Chmod(old.Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky))
	}
	return t.file, t, nil
}

// followLinks returns the file that a chain of symbolic links leads to, which need not exist yet.
func followLinks(path string) string {
	const maxLinks = 64
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

// removeOnInterrupt starts a goroutine that waits for a signal, removes the temporary files, and exits.
func (s *tempFiles) removeOnInterrupt() {
	signals := make(chan os.Signal, 1)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
	go func() {
		caught := <-signals
		// The lock is never released, so that no further file is created or committed.
		s.mutex.Lock()
		for t := range s.files {
			t.remove()
		}
		if text, ok := s.interruptText.Load().(string); ok {
			fmt.Fprint(os.Stderr, text)
		}
		number, _ := caught.(syscall.Signal)
		os.Exit(128 + int(number))
	}()
}

// rename moves synced files to their targets, in order. An interrupt waits until all of them are in place.
func (s *tempFiles) rename(files []*File) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, f := range files {
		t := f.temp
		delete(s.files, t)
		if err := os.Rename(t.file.Name(), t.target); err != nil {
			t.remove()
			return infile.Error(f.name, "cannot be written", err)
		}
	}
	return nil
}

// remove deletes the temporary file. That is a last resort, so there is nobody left to tell if it fails.
func (t *tempFile) remove() {
	_ = t.file.Close()
	_ = os.Remove(t.file.Name())
}

func (t *tempFile) abandon() {
	t.set.mutex.Lock()
	defer t.set.mutex.Unlock()
	delete(t.set.files, t)
	t.remove()
}

// isUnchanged reports whether the temporary file has the same bytes as its target.
func (t *tempFile) isUnchanged() bool {
	oldInfo, errOld := os.Stat(t.target)
	newInfo, errNew := os.Stat(t.file.Name())
	if errOld != nil || errNew != nil || oldInfo.Size() != newInfo.Size() {
		return false
	}
	oldContent, errOld := os.ReadFile(t.target)
	newContent, errNew := os.ReadFile(t.file.Name())
	return errOld == nil && errNew == nil && bytes.Equal(oldContent, newContent)
}
