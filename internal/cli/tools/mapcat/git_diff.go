package mapcat

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit/outline"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// This file holds the two commands by which git shows a change to a map. Git gives up on a whole diff or log if either
// fails, so a file that is no map, or a broken one, is not an error to them.

// GitChange is a changed file, as git describes it to an external diff command.
type GitChange struct {
	// OldPath and NewPath are the file's paths in the repository.
	OldPath, NewPath string
	// OldFile and NewFile hold the two versions. They are "" for a file with an unsettled conflict.
	OldFile, NewFile string
}

// ParseGitChange reads the arguments that git gives to an external diff command.
func ParseGitChange(args []string) (*GitChange, error) {
	const unmerged, changed, renamed = 1, 7, 9
	switch len(args) {
	case unmerged:
		return &GitChange{OldPath: args[0], NewPath: args[0]}, nil
	case changed:
		return &GitChange{args[0], args[0], args[1], args[4]}, nil
	case renamed - 1, renamed:
		return &GitChange{args[0], args[7], args[1], args[4]}, nil
	}
	return nil, errors.New("--git-diff takes the arguments that git gives it; --diff compares two maps")
}

// gitNoFile is git's name, on every system, for the missing version of a file that was added or deleted.
const gitNoFile = "/dev/null"

func (j *editJob) writeGitDiff() error {
	change := j.GitDiff
	say := func(format string, args ...any) error {
		_, err := fmt.Fprintln(j.job.Out, diag.Escape(change.NewPath+": "+fmt.Sprintf(format, args...)))
		return err
	}
	if change.OldFile == "" {
		return say("is not merged yet")
	}
	before, errBefore := j.readGitVersion(change.OldFile, change.OldPath+" (old)")
	after, errAfter := j.readGitVersion(change.NewFile, change.NewPath)
	var changes []record.Change
	err := cmp.Or(errAfter, errBefore)
	if err == nil {
		changes, err = j.compare(before, after, j.pipeline.Catalog(after))
	}
	if err != nil {
		return say("cannot be compared as a level (%v); git diff --no-ext-diff shows its lines", err)
	}
	summary := diag.Count(len(changes), "change", "changes") + " to the level"
	if change.OldPath != change.NewPath {
		summary += ", which was " + change.OldPath
	}
	err = say("%s", summary)
	for i := 0; i < len(changes) && err == nil; i++ {
		err = j.printChange(changes[i])
	}
	return err
}

// readGitVersion reads a temporary file of git's, under another name.
func (j *editJob) readGitVersion(file, name string) (m *level.Map, err error) {
	if file == gitNoFile {
		return &level.Map{File: name}, nil
	}
	err = infile.WithInput(file, func(in *stream.Input) (err error) {
		in.Name = name
		m, err = in.OnlyMap()
		return err
	})
	if err != nil {
		return nil, err
	}
	return m, j.pipeline.Hold(m)
}

// writeGitText writes a map's outline. Any other file is copied, so that git compares its lines.
func (j *editJob) writeGitText() error {
	if m, err := infile.ReadMap(j.GitText); err == nil && len(m.Entities) > 0 {
		return outline.Write(j.job.Out, m)
	}
	return infile.WithFile(j.GitText, func(_ string, file *os.File) error {
		_, err := io.Copy(j.job.Out, file)
		return err
	})
}
