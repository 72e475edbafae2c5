// Package baseline stores the findings that a project has chosen to live with,
// and takes them out of later runs.
//
// A baseline file is sorted JSON lines, with a line for each finding. A finding is identified by its file, its rule
// and its subject, and never by an id or a line number. A finding counts as new again if it becomes more severe or
// spreads to another mode. Its position only decides which of several identical findings is the new finding.
package baseline

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

const (
	recordType = "baseline"
	version    = 1
)

// Entry is a line of a baseline: one finding.
type Entry struct {
	Type     string          `json:"type"`
	Version  float64         `json:"version"`
	File     string          `json:"file"`
	Rule     string          `json:"rule"`
	Subject  string          `json:"subject"`
	Severity record.Severity `json:"severity"`
	Modes    []string        `json:"modes"`
	At       *geom.Vec       `json:"at,omitzero"`
}

// Baseline is a set of findings. Filtering does not change it, so goroutines can share it.
type Baseline struct {
	folder string // the folder that map paths are relative to
	byFile map[string][]Entry
}

// New returns an empty baseline that is to be kept in a file.
func New(file string) *Baseline {
	folder, _ := filepath.Abs(filepath.Dir(file))
	return &Baseline{folder, map[string][]Entry{}}
}

// Parse reads the text of a baseline file. An error is a [*diag.Error].
func Parse(file, text string) (*Baseline, error) {
	b := New(file)
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowInvalidUTF8(true))
	for {
		rest := text[decoder.InputOffset():]
		start := len(text) - len(strings.TrimLeft(rest, " \t\r\n"))
		var e Entry
		switch err := json.UnmarshalDecode(decoder, &e); {
		case errors.Is(err, io.EOF) && start == len(text):
			return b, nil
		case e.Version > version:
			return nil, diag.At(file, text, start, "this baseline has version %v, from a later release", e.Version)
		case err != nil, e.Type != recordType, e.Rule == "":
			return nil, diag.At(file, text, start, "this is no line of a baseline; --write-baseline makes one")
		}
		b.byFile[e.File] = append(b.byFile[e.File], e)
	}
}

// NameOf returns a map's path relative to the baseline's folder, which does not depend on the working directory.
func (b *Baseline) NameOf(file string) string {
	if absolute, err := filepath.Abs(file); err == nil && !isStream(file) {
		if relative, err := filepath.Rel(b.folder, absolute); err == nil {
			file = relative
		}
	}
	return strings.ToValidUTF8(filepath.ToSlash(file), "\ufffd")
}

func isStream(file string) bool { return strings.HasPrefix(file, "<") }

// Add adds a map's findings to the baseline.
func (b *Baseline) Add(findings []finding.Finding) {
	for _, f := range findings {
		name := b.NameOf(f.File)
		b.byFile[name] = append(b.byFile[name], Entry{
			Type:     recordType,
			Version:  version,
			File:     name,
			Rule:     f.Rule,
			Subject:  f.Subject,
			Severity: f.Severity,
			Modes:    f.Modes,
			At:       f.At,
		})
	}
}

// Keep adds the entries of an older baseline in the same folder, but for those that are replaced.
func (b *Baseline) Keep(old *Baseline, isReplaced func(Entry) bool) {
	for file, entries := range old.byFile {
		b.byFile[file] = append(b.byFile[file], slices.DeleteFunc(slices.Clone(entries), isReplaced)...)
	}
}

// Write writes the baseline, in an order that edits to the maps disturb little.
func (b *Baseline) Write(out io.Writer) error {
	var all []Entry
	for _, entries := range b.byFile {
		all = append(all, entries...)
	}
	slices.SortFunc(all, compare)
	encoder := jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true))
	for _, e := range all {
		if err := json.MarshalEncode(encoder, e); err != nil {
			return err
		}
	}
	return nil
}

func compare(a, b Entry) int {
	p := positionOf(a.At)
	q := positionOf(b.At)
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Subject, b.Subject),
		slices.Compare(p[:], q[:]),
		slices.Compare(a.Modes, b.Modes),
		cmp.Compare(a.Severity, b.Severity),
	)
}

func positionOf(at *geom.Vec) geom.Vec {
	if at == nil {
		return geom.Vec{}
	}
	return *at
}
