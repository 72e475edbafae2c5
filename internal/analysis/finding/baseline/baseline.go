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

type entry struct {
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
	b := New(file)
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowInvalidUTF8(true))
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
func (b *Baseline) Add(findings []finding.Finding) {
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
	p := positionOf(a.At)
	q := positionOf(b.At)
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject), slices.Compare(p[:], q[:]),
		slices.Compare(a.Modes, b.Modes), cmp.Compare(a.Severity, b.Severity))
}

func positionOf(at *geom.Vec) geom.Vec {
	if at == nil {
		return geom.Vec{}
	}
	return *at
}
