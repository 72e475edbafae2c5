package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
)

// This file holds the one rule on what may be written over: an input, or a level's source,
// gives way only to a level that has an entity. Every file that a tool writes is put to it.

// protection is why a file must not be lost. Its text completes "it is …", and is empty for a file that may go.
type protection string

const (
	unprotected    protection = ""
	protectedLevel protection = "a level"
	protectedInput protection = "an input"
	// protectedResource is no level, and so gives way to none.
	protectedResource protection = "a file that levels need"
)

// resourceExtensions are those of the files that a map may lead the tools to, and that are no tool's output.
var resourceExtensions = []string{ScriptExtension, ".fgd", ".def", ".wad", ".pak", ".pk3", ".pk4", ".lmp"}

// protectionOf tells what would be lost with the file at a path.
func (a *app) protectionOf(path string) protection {
	info, err := os.Stat(path)
	switch {
	case err != nil, !info.Mode().IsRegular(), info.Size() == 0:
		return unprotected
	case isLevelSource(path):
		return protectedLevel
	case a.isInput(info):
		return protectedInput
	case isAmong(info, a.resources), slices.Contains(resourceExtensions, strings.ToLower(filepath.Ext(path))):
		return protectedResource
	}
	return unprotected
}

// statAll returns those of some inputs that exist.
func statAll(names []string) (files []os.FileInfo) {
	for _, name := range names {
		if info, err := statInput(name); err == nil {
			files = append(files, info)
		}
	}
	return files
}

func (a *app) isInput(file os.FileInfo) bool { return isAmong(file, a.inputs) }

func isAmong(file os.FileInfo, files []os.FileInfo) bool {
	return slices.ContainsFunc(files, func(other os.FileInfo) bool { return os.SameFile(other, file) })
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

// checkFormatMayReplace refuses a format that cannot stand in the place of the file at a path, which has some worth.
func checkFormatMayReplace(path string, old protection, format Format) error {
	switch {
	case old == unprotected, old == protectedResource && format.is(scriptFile):
		return nil
	case old == protectedResource:
		return refuseToReplace(path, old, "this output")
	case format.is(SameAsInput), stream.IsLevel(format.Name), old == protectedInput && format.is(JSONL):
		return nil
	case format.is(JSONL):
		return refuseToReplace(path, old, "JSON lines, which no editor opens")
	case format.is(companionFile), format.is(scriptFile):
		return refuseToReplace(path, old, "something that is no level")
	default:
		return refuseToReplace(path, old, format.Name+" output, which is no level")
	}
}

func refuseToReplace(path string, old protection, result string) error {
	return diag.Errorf(diag.Pos{File: path}, "left as it was: it is %s, and would be replaced by %s", old, result)
}

// checkMayReplace refuses a finished file that cannot stand in the place of the old one.
func (j *Job) checkMayReplace(out *output, format Format) error {
	if format.is(companionFile) || format.is(scriptFile) {
		// A file that only goes with the output was judged when it was opened.
		return nil
	}
	byItself := j.app.protectionOf(out.name)
	old := byItself
	// An empty input is what a stage leaves that has failed.
	if old == unprotected && (!j.hasRecords && hasEntity(out.name) || j.mayPipeFrom(out.name)) {
		old = protectedLevel
	}
	switch {
	case old == unprotected, out.replacement.isUnchanged():
		return nil
	case !hasEntity(out.replacement.file.Name()):
		return refuseToReplace(out.name, old, "a result with no entity")
	}
	return checkFormatMayReplace(out.name, byItself, format)
}

// mayPipeFrom reports whether a file is a level in JSON lines, which may well be where the job's pipe begins.
// Its records do not tell, since they name the map that they were first read from.
func (j *Job) mayPipeFrom(path string) bool {
	return j.isPiped && inspect(path, (*stream.Input).IsLevelStream)
}

// hasEntity reports whether a file can be read as far as its first entity.
func hasEntity(path string) bool { return inspect(path, (*stream.Input).HasEntity) }

// inspect puts a question to a file. If that cannot be read, the answer is what has been found so far.
func inspect[Answer any](path string, question func(*stream.Input) (Answer, error)) (answer Answer) {
	_ = WithInput(path, func(in *stream.Input) (err error) {
		answer, err = question(in)
		return err
	})
	return answer
}

// watchDocument notes what the rule needs to know of a job's input.
func (j *Job) watchDocument(doc *record.Document) {
	j.hasRecords = j.hasRecords || len(doc.Records) > 0
	if m := doc.Map; m.Stream != "" && m.File != j.lastNamed && j.output.replacement != nil {
		j.lastNamed = m.File
		j.namesOutput = j.namesOutput || IsSameFile(m.File, j.output.name)
	}
}

// lostEntities returns a warning if the output has fewer entities than the file that its records came from, and replaces.
// A stage such as jq drops the record at which it fails, and the pipeline goes on.
func (j *Job) lostEntities() error {
	if j.output.replacement == nil || !j.namesOutput && !j.mayPipeFrom(j.output.name) {
		return nil
	}
	before := inspect(j.output.name, (*stream.Input).CountEntities)
	after := inspect(j.output.replacement.file.Name(), (*stream.Input).CountEntities)
	if after >= before {
		return nil
	}
	return diag.Errorf(diag.Pos{File: j.output.name}, "%s: it had %d, and the records that replace it give %d",
		diag.Count(before-after, "entity is gone", "entities are gone"), before, after)
}
