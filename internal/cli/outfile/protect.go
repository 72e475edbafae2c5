package outfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/settings"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level/fgd"
)

// This file holds the one rule on what may be overwritten: an input, or a level's source, is replaced only by a level
// that has an entity. Every file that a tool writes is checked against it.

// protection is the reason why a file must not be lost. Its text completes "it is …".
type protection string

const (
	unprotected    protection = ""
	protectedLevel protection = "a level"
	protectedInput protection = "an input"
	// protectedResource is not a level, so not even a level may replace it.
	protectedResource protection = "a file that levels need"
	// protectedCompiled is not replaced by anything either.
	protectedCompiled protection = "a compiled level or an archive"
)

// resourceExtensions are the extensions of the files that a map may lead the tools to, and that no tool outputs.
var resourceExtensions = []string{
	infile.ScriptExtension, ".fgd", ".def", ".wad", ".pak", ".pk3", ".pk4", ".zip", ".lmp", ".lit", infile.BSPExtension,
}

// protectionOf tells what would be lost with the file at a path.
func (m *Manager) protectionOf(path string) protection {
	info, err := os.Stat(path)
	switch {
	case err != nil, !info.Mode().IsRegular(), info.Size() == 0:
		return unprotected
	case vfs.IsArchive(path), inspect(path, isCompiled):
		return protectedCompiled
	case isLevelSource(path):
		return protectedLevel
	case isAmong(info, m.inputs):
		return protectedInput
	case m.isResource(path, info):
		return protectedResource
	}
	return unprotected
}

func isCompiled(in *stream.Input) (bool, error) { return in.Format == stream.BSP, nil }

// isResource reports whether the run reads a file, or whether its name shows that another run may.
func (m *Manager) isResource(path string, info os.FileInfo) bool {
	name := strings.ToLower(filepath.Base(path))
	if name == settings.FileName || slices.Contains(resourceExtensions, filepath.Ext(name)) {
		return true
	}
	// An .ent file is either definitions or a compiled level's entities, which the tools may write.
	if filepath.Ext(name) == ".ent" {
		if _, text, err := infile.ReadText(path); err == nil && fgd.IsXML(text) {
			return true
		}
	}
	m.resourcesMutex.Lock()
	defer m.resourcesMutex.Unlock()
	return isAmong(info, m.resources)
}

// IsInput reports whether the file at a path is one of the run's inputs.
func (m *Manager) IsInput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && isAmong(info, m.inputs)
}

// statAll describes the named files, and leaves out the files that do not exist.
func statAll(names []string) (files []os.FileInfo) {
	for _, name := range names {
		if info, err := infile.Stat(name); err == nil {
			files = append(files, info)
		}
	}
	return files
}

func isAmong(file os.FileInfo, files []os.FileInfo) bool {
	return slices.ContainsFunc(files, func(other os.FileInfo) bool { return os.SameFile(other, file) })
}

// isLevelSource reports whether a file is .map or VMF text. Its name counts too, so that a damaged map is protected.
func isLevelSource(path string) bool {
	isSource := infile.HasLevelName(path) || infile.HasLevelName(followLinks(path))
	// A file that cannot be opened is judged by its name.
	_ = infile.WithInput(path, func(in *stream.Input) error {
		isSource = isSource && in.Format != stream.JSONL || in.IsLevelSource()
		return nil
	})
	return isSource
}

// checkFormatMayReplace refuses a format that may not replace the file at a path, which has the protection old.
func checkFormatMayReplace(path string, old protection, format string) error {
	switch {
	case old == unprotected, old == protectedResource && format == Script:
		return nil
	case old == protectedResource, old == protectedCompiled:
		return refuseToReplace(path, old, "this output")
	case format == stream.Ent && infile.HasLevelName(path):
		return refuseToReplace(path, old, "entities without their brushes")
	case format == SameAsInput, stream.IsLevel(format), old == protectedInput && format == stream.JSONL:
		return nil
	case format == stream.JSONL:
		return refuseToReplace(path, old, "JSON lines, which no editor opens")
	case format == Sidecar, format == Script:
		return refuseToReplace(path, old, "something that is no level")
	default:
		return refuseToReplace(path, old, format+" output, which is no level")
	}
}

func refuseToReplace(path string, old protection, replacement string) error {
	return diag.Errorf(diag.Pos{File: path}, "left as it was: it is %s, and would be replaced by %s", old, replacement)
}

// inputFacts is what the rule needs to know of a job's inputs.
type inputFacts struct {
	hasRecords  bool   // the input was not empty
	isPiped     bool   // one of the inputs is not a regular file
	namesOutput bool   // a record says that it came from the output's file
	lastNamed   string // the file that the latest record came from
}

// NoteInput must be told of each file that the job reads its levels from.
func (t *Transaction) NoteInput(isPiped bool) { t.input.isPiped = t.input.isPiped || isPiped }

// NoteDocument must be told of each document that the job reads.
func (t *Transaction) NoteDocument(doc *record.Document) {
	in := &t.input
	in.hasRecords = in.hasRecords || len(doc.Records) > 0
	if m := doc.Map; m.Stream != "" && m.File != in.lastNamed && t.main.IsRegular() {
		in.lastNamed = m.File
		in.namesOutput = in.namesOutput || infile.IsSameFile(m.File, t.main.name)
	}
}

// checkMayReplace refuses a finished file that may not replace the old file at its path.
func (t *Transaction) checkMayReplace(f *File, format string) error {
	if format == Sidecar || format == Script {
		// These formats were checked in full when the file was opened.
		return nil
	}
	if replacesEntities(f.name) && !inspect(f.temp.file.Name(), (*stream.Input).HasWorld) {
		const message = "is not written: it would replace all the entities of the .bsp beside it, and has no worldspawn"
		return diag.Errorf(diag.Pos{File: f.name}, message)
	}
	byItself := t.manager.protectionOf(f.name)
	old := byItself
	// An empty input is what a failed stage of a pipeline leaves.
	if old == unprotected && (!t.input.hasRecords && hasEntity(f.name) || t.mayPipeFrom(f.name)) {
		old = protectedLevel
	}
	switch {
	case old == unprotected, f.temp.isUnchanged():
		return nil
	case !hasEntity(f.temp.file.Name()):
		return refuseToReplace(f.name, old, "a result with no entity")
	}
	return checkFormatMayReplace(f.name, byItself, format)
}

// replacesEntities reports whether a path is that of the .ent file of a compiled level.
func replacesEntities(path string) bool {
	isEnt := strings.EqualFold(filepath.Ext(path), ".ent")
	return isEnt && vfs.Resolver{}.Resolve(filepath.Dir(path), paths.Stem(path)+infile.BSPExtension) != ""
}

// mayPipeFrom reports whether a file is a level in JSON lines, which may well be where the job's pipe begins.
// The piped records do not tell, since they name the map that they were first read from.
func (t *Transaction) mayPipeFrom(path string) bool {
	return t.input.isPiped && inspect(path, (*stream.Input).IsLevelStream)
}

// LostEntities returns a warning if the closed main output has fewer entities than the file that it replaces, and its
// records came from that file. A stage such as jq drops the record at which it fails, and the pipeline goes on.
func (t *Transaction) LostEntities() error {
	if !t.main.IsRegular() || !t.input.namesOutput && !t.mayPipeFrom(t.main.name) {
		return nil
	}
	before := inspect(t.main.name, (*stream.Input).CountEntities)
	after := inspect(t.main.temp.file.Name(), (*stream.Input).CountEntities)
	if after >= before {
		return nil
	}
	return diag.Errorf(diag.Pos{File: t.main.name}, "%s: it had %d, and the records that replace it give %d",
		diag.Count(before-after, "entity is gone", "entities are gone"), before, after)
}

// hasEntity reports whether a file can be read as far as its first entity.
func hasEntity(path string) bool { return inspect(path, (*stream.Input).HasEntity) }

// inspect runs a query on a file. If the file cannot be read to its end, the result is what was found before that.
func inspect[Result any](path string, query func(*stream.Input) (Result, error)) (result Result) {
	_ = infile.WithInput(path, func(in *stream.Input) (err error) {
		result, err = query(in)
		return err
	})
	return result
}
