// Package baseline stores the findings that a project has chosen to live with,
// and takes them out of later runs.
//
// A baseline is JSON lines, sorted, with one for each finding. A finding is known
// by its file, its rule and its subject, and never by an id or a line. It is new
// again if it grows graver or spreads to another mode. Its place only decides
// which of several alike is the new one.
package baseline

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/lint"
	"mappipe/internal/stream"
)

const (
	recordType = "baseline"
	version    = 1
)

type entry struct {
	Type     string          `json:"type"`
	Version  float64         `json:"version"`
	File     string          `json:"file"`
	Rule     string          `json:"rule"`
	Subject  string          `json:"subject"`
	Severity stream.Severity `json:"severity"`
	Modes    []string        `json:"modes"`
	At       *geom.Vec       `json:"at,omitzero"`
}

// Baseline is a set of findings. Filtering does not change it, so goroutines can share it.
type Baseline struct {
	folder string // that its files are named from
	byFile map[string][]entry
}

// New returns an empty baseline that is to be kept in a file.
func New(file string) *Baseline {
	folder, _ := filepath.Abs(filepath.Dir(file))
	return &Baseline{folder, map[string][]entry{}}
}

// Parse reads the text of a baseline's file. A fault is a [*diag.Error].
func Parse(file, text string) (*Baseline, error) {
	b, decoder := New(file), jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowInvalidUTF8(true))
	for {
		rest := text[decoder.InputOffset():]
		start := len(text) - len(strings.TrimLeft(rest, " \t\r\n"))
		var e entry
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

// nameOf names a map from the baseline's folder, so that it is the same from any other.
func (b *Baseline) nameOf(file string) string {
	if absolute, err := filepath.Abs(file); err == nil && !isStream(file) {
		if relative, err := filepath.Rel(b.folder, absolute); err == nil {
			file = relative
		}
	}
	return strings.ToValidUTF8(filepath.ToSlash(file), "\ufffd")
}

func isStream(file string) bool { return strings.HasPrefix(file, "<") }

// Add takes in a map's findings.
func (b *Baseline) Add(findings []lint.Finding) {
	for _, f := range findings {
		name := b.nameOf(f.File)
		b.byFile[name] = append(b.byFile[name], entry{recordType, version, name, f.Rule, f.Subject, f.Severity, f.Modes, f.At})
	}
}

// Write writes the baseline, in an order that edits to the maps disturb little.
func (b *Baseline) Write(out io.Writer) error {
	var all []entry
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

func compare(a, b entry) int {
	p, q := placeOf(a.At), placeOf(b.At)
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject), slices.Compare(p[:], q[:]),
		slices.Compare(a.Modes, b.Modes), cmp.Compare(a.Severity, b.Severity))
}

// entriesOf returns a map's entries. One that has moved to another folder is
// known by its name, and one in a pipe if there is no other that it could be.
func (b *Baseline) entriesOf(file string) []entry {
	name := b.nameOf(file)
	if entries, found := b.byFile[name]; found {
		return entries
	}
	var candidates [][]entry
	for other, entries := range b.byFile {
		if path.Base(other) == path.Base(name) && !b.areBothHere(name, other) || isStream(name) || isStream(other) {
			candidates = append(candidates, entries)
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// areBothHere reports whether two maps of one name are in the baseline's own project, and so are two maps.
func (b *Baseline) areBothHere(name, other string) bool {
	_, err := os.Stat(filepath.Join(b.folder, other))
	return err == nil && filepath.IsLocal(name) && filepath.IsLocal(other)
}

func placeOf(at *geom.Vec) geom.Vec {
	if at == nil {
		return geom.Vec{}
	}
	return *at
}

func (e *entry) covers(f *lint.Finding) bool {
	return (e.Severity == stream.Error || f.Severity != stream.Error) &&
		!slices.ContainsFunc(f.Modes, func(mode string) bool { return !slices.Contains(e.Modes, mode) })
}

// Filter returns those of one map's findings that the baseline does not hold. Each entry covers one.
func (b *Baseline) Filter(findings []lint.Finding) (fresh []lint.Finding) {
	// Those of the map's scripts are in other files.
	var files []string
	inFile := map[string][]lint.Finding{}
	for _, f := range findings {
		if inFile[f.File] = append(inFile[f.File], f); len(inFile[f.File]) == 1 {
			files = append(files, f.File)
		}
	}
	for _, file := range files {
		fresh = append(fresh, b.filterFile(inFile[file])...)
	}
	return fresh
}

func (b *Baseline) filterFile(findings []lint.Finding) []lint.Finding {
	entries := slices.Clone(b.entriesOf(findings[0].File))
	// Those that are where they were have the first pick, and then those that hold in as many modes.
	for _, match := range []struct{ place, modes bool }{{true, true}, {false, true}, {false, false}} {
		type key struct {
			rule, subject, modes string
			at                   geom.Vec
		}
		keyOf := func(rule, subject string, modes []string, at *geom.Vec) key {
			k := key{rule: rule, subject: subject}
			if match.modes {
				k.modes = strings.Join(modes, " ")
			}
			if match.place {
				k.at = placeOf(at)
			}
			return k
		}
		unused := map[key][]entry{}
		for _, e := range entries {
			k := keyOf(e.Rule, e.Subject, e.Modes, e.At)
			unused[k] = append(unused[k], e)
		}
		findings = slices.DeleteFunc(findings, func(f lint.Finding) bool {
			k := keyOf(f.Rule, f.Subject, f.Modes, f.At)
			alike := unused[k]
			i := slices.IndexFunc(alike, func(e entry) bool { return e.covers(&f) })
			if i >= 0 {
				alike[i], unused[k] = alike[0], alike[1:]
			}
			return i >= 0
		})
		entries = slices.SortedFunc(slices.Values(slices.Concat(slices.Collect(maps.Values(unused))...)), compare)
	}
	return findings
}
