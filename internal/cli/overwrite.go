package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/diag"
	"mappipe/internal/stream"
)

// This file holds the one rule on what may be written over: an input, or a level's source,
// gives way only to a level that has an entity. Every file that a tool writes is put to it.

// worth is why a file must not be lost. Its text completes "it is …", and is empty for a file that may go.
type worth string

const (
	expendable worth = ""
	aLevel     worth = "a level"
	anInput    worth = "an input"
)

// worthOf tells what would be lost with the file at a path.
func (a *app) worthOf(path string) worth {
	info, err := os.Stat(path)
	switch {
	case err != nil, !info.Mode().IsRegular(), info.Size() == 0:
		return expendable
	case isLevelSource(path):
		return aLevel
	case a.isInput(info):
		return anInput
	}
	return expendable
}

// noteInputs remembers the files that the command line names to be read.
func (a *app) noteInputs() {
	for _, name := range slices.Concat(a.plan.Files, a.plan.AlsoReads) {
		info, err := statInput(name)
		if err == nil {
			a.inputs = append(a.inputs, info)
		}
	}
}

func (a *app) isInput(file os.FileInfo) bool {
	return slices.ContainsFunc(a.inputs, func(input os.FileInfo) bool { return os.SameFile(input, file) })
}

// isLevelSource reports whether a file is .map or VMF text. Its name counts too, for the sake of a map that is damaged.
func isLevelSource(path string) bool {
	isSource := HasLevelName(path) || HasLevelName(followLinks(path))
	// A file that cannot be opened is judged by its name.
	_ = WithInput(path, func(in *stream.Input) error {
		isSource = isSource && in.Format != stream.JSONL || in.IsLevelSource()
		return nil
	})
	return isSource
}

// HasLevelName reports whether a path ends as that of a .map or VMF file does.
func HasLevelName(path string) bool {
	unzipped, _ := cutGzip(path)
	extension := strings.ToLower(filepath.Ext(unzipped))
	return extension == Map.extensions[0] || extension == VMF.extensions[0]
}

// checkFormatMayReplace refuses a format that cannot stand in the place of the file at a path.
func (a *app) checkFormatMayReplace(path string, format Format) error {
	if format.is(SameAsInput) || stream.IsLevel(format.Name) {
		return nil
	}
	switch old := a.worthOf(path); {
	case old == expendable, old == anInput && format.is(JSONL):
		return nil
	case format.is(JSONL):
		return leftAlone(path, old, "JSON lines, which no editor opens")
	case format.is(otherFile):
		return leftAlone(path, old, "something that is no level")
	default:
		return leftAlone(path, old, format.Name+" output, which is no level")
	}
}

func leftAlone(path string, old worth, result string) error {
	return diag.Errorf(diag.Pos{File: path}, "left as it was: it is %s, and would be replaced by %s", old, result)
}

// checkMayReplace refuses a finished file that cannot stand in the place of the old one.
func (j *Job) checkMayReplace(out *output, format Format) error {
	if !stream.IsLevel(format.Name) && !format.is(JSONL) && !format.is(SameAsInput) {
		// Its format was judged when it was opened.
		return nil
	}
	old := j.app.worthOf(out.name)
	if old == expendable && !j.hasRecords && hasEntity(out.name) {
		// An empty input is what a stage leaves that has failed.
		old = aLevel
	}
	switch {
	case old == expendable, out.replacement.changesNothing():
		return nil
	case !hasEntity(out.replacement.file.Name()):
		return leftAlone(out.name, old, "a result with no entity")
	}
	return j.app.checkFormatMayReplace(out.name, format)
}

// hasEntity reports whether a file can be read as far as its first entity.
func hasEntity(path string) (found bool) {
	err := WithInput(path, func(in *stream.Input) (err error) {
		found, err = in.HasEntity()
		return err
	})
	return found && err == nil
}

// watchDocument notes what the rule needs to know of a job's input.
func (j *Job) watchDocument(doc *stream.Document) {
	j.hasRecords = j.hasRecords || len(doc.Records) > 0
	if m := doc.Map; m.Stream != "" && m.File != j.lastNamed && j.output.replacement != nil {
		j.lastNamed = m.File
		j.namesOutput = j.namesOutput || IsSameFile(m.File, j.output.name)
	}
}

// lostEntities returns a warning if the output has fewer entities than the file that its records came from, and replaces.
// A stage such as jq drops the record at which it fails, and the pipeline goes on.
func (j *Job) lostEntities() error {
	if !j.namesOutput {
		return nil
	}
	before, after := countEntities(j.output.name), countEntities(j.output.replacement.file.Name())
	if after >= before {
		return nil
	}
	return diag.Errorf(diag.Pos{File: j.output.name}, "%s: it had %d, and the records that replace it give %d",
		diag.Count(before-after, "entity is gone", "entities are gone"), before, after)
}

// countEntities returns how many entities a file has, as far as it can be read.
func countEntities(path string) (count int) {
	_ = WithInput(path, func(in *stream.Input) (err error) {
		count, err = in.CountEntities()
		return err
	})
	return count
}
