package outfile

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"mappipe/internal/cli/infile"
)

// Transaction is all that one job will do to the disk if it succeeds.
type Transaction struct {
	manager *Manager
	main    *File
	input   inputFacts

	staged   []*File  // written and closed, but still under their temporary names
	obsolete []string // the files of an earlier export, to be removed
	folders  []string // the folders that were made for the staged files
}

// Begin starts the transaction of a job whose main output is open. That output is staged like any other.
func (m *Manager) Begin(main *File) *Transaction { return &Transaction{manager: m, main: main} }

// Stage adds a closed file to the transaction, if in its format it may replace what is at its path. Otherwise the
// file is abandoned. An output that is not a regular file has been written already, and needs no staging.
func (t *Transaction) Stage(f *File, format string) error {
	if !f.IsRegular() {
		return nil
	}
	if t.manager.inPlace && f.temp.isUnchanged() {
		f.Abandon()
		return nil
	}
	if err := t.checkMayReplace(f, format); err != nil {
		f.Abandon()
		return err
	}
	if err := f.sync(); err != nil {
		f.Abandon()
		return err
	}
	// The buffers are freed, since an animation stages thousands of files.
	f.buffer = nil
	f.zip = nil
	t.staged = append(t.staged, f)
	return nil
}

// Remove has a file of an earlier export removed on commit, unless the file is protected.
func (t *Transaction) Remove(path string) { t.obsolete = append(t.obsolete, filepath.Clean(path)) }

// MakeFolder makes a folder for staged files, unless it exists. A rollback removes the new folder.
func (t *Transaction) MakeFolder(path string) error {
	switch err := os.Mkdir(path, 0o777); {
	case err == nil:
		t.folders = append(t.folders, path)
	case !errors.Is(err, fs.ErrExist):
		return infile.Error(path, "cannot be made", err)
	}
	return nil
}

// Changed returns the clean paths of the files that are to be written or removed.
func (t *Transaction) Changed() map[string]bool {
	paths := map[string]bool{}
	for _, f := range t.staged {
		paths[filepath.Clean(f.name)] = true
	}
	for _, path := range t.obsolete {
		paths[path] = true
	}
	return paths
}

// Rollback abandons the staged files.
func (t *Transaction) Rollback() {
	for _, f := range t.staged {
		f.Abandon()
	}
	for _, folder := range t.folders {
		_ = os.Remove(folder) // it stays if something else has been put there
	}
}

// Commit puts the staged files in place, and removes the obsolete files. The job's main files are in folder.
//
// Unless sidecarsOf is nil, it returns the paths of the sidecars that an existing file refers to. The sidecars of the
// replaced and removed files are then removed too, if no file in the folder needs them any longer.
func (t *Transaction) Commit(folder string, sidecarsOf func(path string) []string) error {
	stale := slices.Concat(t.obsolete, t.orphanedSidecars(folder, sidecarsOf))
	stale = slices.DeleteFunc(stale, func(path string) bool { return t.manager.protectionOf(path) != unprotected })
	if err := t.manager.temps.rename(t.staged); err != nil {
		t.Rollback()
		return err
	}
	for _, path := range stale {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return infile.Error(path, "is left from an earlier export, and cannot be removed", err)
		}
		if parent := filepath.Dir(path); parent != folder {
			_ = os.Remove(parent) // it stays unless it is empty
		}
	}
	return nil
}

// orphanedSidecars returns the sidecars of the changed files that nothing will need after the commit.
func (t *Transaction) orphanedSidecars(folder string, sidecarsOf func(path string) []string) []string {
	if sidecarsOf == nil {
		return nil
	}
	changed := t.Changed()
	isOrphan := map[string]bool{}
	for path := range changed {
		for _, sidecar := range sidecarsOf(path) {
			if !changed[sidecar] {
				isOrphan[sidecar] = true
			}
		}
	}
	if len(isOrphan) == 0 {
		return nil
	}
	// An OBJ and a glTF file of one name share their images, as do the parts of a map.
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); !changed[path] {
			for _, sidecar := range sidecarsOf(path) {
				delete(isOrphan, sidecar)
			}
		}
	}
	return slices.Sorted(maps.Keys(isOrphan))
}
