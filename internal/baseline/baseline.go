// Package baseline stores the findings that a project has chosen to live with,
// and takes them out of later runs.
//
// A baseline is JSON lines, sorted, with one for each finding. A finding is known
// by its file, its rule and its subject, and never by an id or a line. Its place
// only decides which of several alike is the new one.
package baseline

import (
	"cmp"
	"errors"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/lint"
)

const (
	recordType = "baseline"
	version    = 1
)

type entry struct {
	Type    string    `json:"type"`
	Version float64   `json:"version"`
	File    string    `json:"file"`
	Rule    string    `json:"rule"`
	Subject string    `json:"subject"`
	At      *geom.Vec `json:"at,omitzero"`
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
		b.byFile[name] = append(b.byFile[name], entry{recordType, version, name, f.Rule, f.Subject, f.At})
	}
}

// Write writes the baseline, in an order that edits to the maps disturb little.
func (b *Baseline) Write(out io.Writer) error {
	var all []entry
	for _, entries := range b.byFile {
		all = append(all, entries...)
	}
	slices.SortFunc(all, func(a, b entry) int {
		p, q := a.key(true).at, b.key(true).at
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject), slices.Compare(p[:], q[:]))
	})
	encoder := jsontext.NewEncoder(out, jsontext.AllowInvalidUTF8(true))
	for _, e := range all {
		if err := json.MarshalEncode(encoder, e); err != nil {
			return err
		}
	}
	return nil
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
		if path.Base(other) == path.Base(name) || isStream(name) || isStream(other) {
			candidates = append(candidates, entries)
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

type key struct {
	rule, subject string
	at            geom.Vec
}

func (e entry) key(placed bool) key {
	k := key{rule: e.Rule, subject: e.Subject}
	if placed && e.At != nil {
		k.at = *e.At
	}
	return k
}

// Filter returns those of one map's findings that the baseline does not hold. Each entry covers one.
func (b *Baseline) Filter(findings []lint.Finding) []lint.Finding {
	if len(findings) == 0 {
		return nil
	}
	here, anywhere := map[key]int{}, map[key]int{}
	for _, e := range b.entriesOf(findings[0].File) {
		here[e.key(true)]++
		anywhere[e.key(false)]++
	}
	// Those that are where they were come first.
	findings = slices.Clone(findings)
	for _, placed := range []bool{true, false} {
		findings = slices.DeleteFunc(findings, func(f lint.Finding) bool {
			e := entry{Rule: f.Rule, Subject: f.Subject, At: f.At}
			if anywhere[e.key(false)] == 0 || placed && here[e.key(true)] == 0 {
				return false
			}
			anywhere[e.key(false)]--
			here[e.key(true)]--
			return true
		})
	}
	return findings
}
