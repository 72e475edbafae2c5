package cli

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// This file puts a job's files in place together, so that an export of several is whole or not there at all.

// changeSet is what a job is to do to the disk if it succeeds.
type changeSet struct {
	staged   []*output // written and closed, but still under temporary names
	obsolete []string  // files of an earlier export, to be removed
	folders  []string  // that were made for the staged files
}

// StageFile writes a further file, which takes its place only when the whole job has succeeded.
// If it cannot be written, the job fails.
func (j *Job) StageFile(path string, write func(io.Writer) error) {
	j.stageOrFail(path, companionFile, write)
}

// StageScript is [Job.StageFile] for a script, which may replace one.
func (j *Job) StageScript(path string, write func(io.Writer) error) {
	j.stageOrFail(path, scriptFile, write)
}

func (j *Job) stageOrFail(path string, format Format, write func(io.Writer) error) {
	j.Flush()
	if err := j.stage(path, format, write); err != nil && !isClosedPipe(err) {
		j.Fail(err)
	}
}

// RemoveOnCommit has a file of an earlier export removed when the job has succeeded.
func (j *Job) RemoveOnCommit(path string) {
	j.changes.obsolete = append(j.changes.obsolete, filepath.Clean(path))
}

func (j *Job) stage(path string, format Format, write func(io.Writer) error) error {
	out, err := j.app.openOutput(path, format)
	if err != nil {
		return err
	}
	writeErr := write(out)
	if err := cmp.Or(out.close(), writeErr); err != nil {
		out.abandon()
		return err
	}
	return j.addToChangeSet(out, format)
}

// addToChangeSet adds a closed output to the change set, if it may replace what is there.
func (j *Job) addToChangeSet(out *output, format Format) error {
	if out.replacement == nil {
		return nil
	}
	if out.inPlace && out.replacement.isUnchanged() {
		out.abandon()
		return nil
	}
	if err := j.checkMayReplace(out, format); err != nil {
		out.abandon()
		return err
	}
	if err := out.save(); err != nil {
		out.abandon()
		return err
	}
	// The buffer is of no more use, and an animation stages thousands of files.
	out.buffer = nil
	out.zip = nil
	j.changes.staged = append(j.changes.staged, out)
	return nil
}

// makeFolder makes one for staged files, unless it is there.
func (c *changeSet) makeFolder(path string) error {
	switch err := os.Mkdir(path, 0o777); {
	case err == nil:
		c.folders = append(c.folders, path)
	case !errors.Is(err, fs.ErrExist):
		return FileError(path, "cannot be made", err)
	}
	return nil
}

// finish ends the job's output, and then puts all its files in place, or none.
func (j *Job) finish() {
	isWhole := !j.failed || j.reportsFailures
	j.onFail = nil
	if err := j.output.close(); err != nil && !isClosedPipe(err) {
		j.Fail(err)
		isWhole = false
	}
	var lost error
	if !isWhole || j.discarded {
		j.output.abandon()
	} else {
		lost = j.lostEntities()
		if err := j.addToChangeSet(j.output, Format{Name: j.Format}); err != nil {
			j.Fail(err)
			isWhole = false
		}
	}
	if !isWhole {
		j.changes.abandon()
		return
	}
	if err := j.commit(); err != nil {
		j.Fail(err)
	} else if lost != nil {
		j.Warn(lost)
	}
}

func (c *changeSet) abandon() {
	for _, out := range c.staged {
		out.abandon()
	}
	for _, folder := range c.folders {
		_ = os.Remove(folder) // it stays if something else has been put there
	}
}

func (j *Job) commit() error {
	if j.app.plan.writesParts {
		j.removeOldParts()
	}
	stale := slices.Concat(j.changes.obsolete, j.orphans())
	stale = slices.DeleteFunc(stale, func(path string) bool { return j.app.protectionOf(path) != unprotected })
	if err := j.app.pending.commit(j.changes.staged); err != nil {
		j.changes.abandon()
		return err
	}
	for _, path := range stale {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return FileError(path, "is left from an earlier export, and cannot be removed", err)
		}
		if folder := filepath.Dir(path); folder != j.folder() {
			_ = os.Remove(folder) // it stays unless it is empty
		}
	}
	return nil
}

// folder returns the one that the job's main files are in.
func (j *Job) folder() string {
	if j.app.outDir != "" {
		return filepath.Clean(j.app.outDir)
	}
	return filepath.Dir(j.output.name)
}

// changed returns the paths that are to be written or retired.
func (c *changeSet) changed() map[string]bool {
	paths := map[string]bool{}
	for _, out := range c.staged {
		paths[filepath.Clean(out.name)] = true
	}
	for _, path := range c.obsolete {
		paths[path] = true
	}
	return paths
}

// orphans returns the files that go with those which the job replaces or retires, and that nothing will need after it.
func (j *Job) orphans() []string {
	if j.Companions == nil {
		return nil
	}
	changed := j.changes.changed()
	isOrphan := map[string]bool{}
	for path := range changed {
		for _, companion := range j.companionsOf(path) {
			if !changed[companion] {
				isOrphan[companion] = true
			}
		}
	}
	if len(isOrphan) == 0 {
		return nil
	}
	// An OBJ and a glTF file of one name share their images, as do the parts of a map.
	entries, err := os.ReadDir(j.folder())
	if err != nil {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(j.folder(), entry.Name()); !changed[path] {
			for _, companion := range j.companionsOf(path) {
				delete(isOrphan, companion)
			}
		}
	}
	return slices.Sorted(maps.Keys(isOrphan))
}
