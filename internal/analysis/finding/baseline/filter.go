package baseline

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/record"
)

// entriesOf returns a map's entries. One that has moved to another folder is
// known by its name, and one in a pipe if there is no other that it could be.
func (b *Baseline) entriesOf(file string) []entry {
	name := b.nameOf(file)
	if entries, found := b.byFile[name]; found {
		return entries
	}
	var candidates [][]entry
	for other, entries := range b.byFile {
		if path.Base(other) == path.Base(name) && !b.areDistinctMaps(name, other) || isStream(name) || isStream(other) {
			candidates = append(candidates, entries)
		}
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// areDistinctMaps reports whether two maps of one name are in the baseline's own project, and so are two maps.
func (b *Baseline) areDistinctMaps(name, other string) bool {
	_, err := os.Stat(filepath.Join(b.folder, other))
	return err == nil && filepath.IsLocal(name) && filepath.IsLocal(other)
}

func (e *entry) covers(f *finding.Finding) bool {
	return (e.Severity == record.Error || f.Severity != record.Error) &&
		!slices.ContainsFunc(f.Modes, func(mode string) bool { return !slices.Contains(e.Modes, mode) })
}

// Filter returns those of one map's findings that the baseline does not hold. Each entry covers one.
// It may overwrite the findings that it is given.
func (b *Baseline) Filter(findings []finding.Finding) (fresh []finding.Finding) {
	if len(findings) > 0 && !slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.File != findings[0].File }) {
		return b.filterFile(findings)
	}
	// Those of the map's scripts are in other files.
	var files []string
	inFile := map[string][]finding.Finding{}
	for _, f := range findings {
		inFile[f.File] = append(inFile[f.File], f)
		if len(inFile[f.File]) == 1 {
			files = append(files, f.File)
		}
	}
	for _, file := range files {
		fresh = append(fresh, b.filterFile(inFile[file])...)
	}
	return fresh
}

func (b *Baseline) filterFile(findings []finding.Finding) []finding.Finding {
	entries := slices.Clone(b.entriesOf(findings[0].File))
	slices.SortFunc(entries, compare)
	taken := make([]bool, len(entries))
	// Those that are where they were have the first pick, and then those that hold in as many modes.
	for _, m := range []matchRule{{position: true, modes: true}, {modes: true}, {}} {
		alike := map[matchKey][]int{}
		for i, e := range entries {
			if key := m.keyOf(e.Rule, e.Subject, e.Modes, e.At); !taken[i] {
				alike[key] = append(alike[key], i)
			}
		}
		// An entry that does not cover a finding covers none that is as grave in the same modes, so it is tried once.
		type need struct {
			first    int // of the entries that are alike
			severity record.Severity
			modes    string
		}
		tried := map[need]int{}
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool {
			candidates := alike[m.keyOf(f.Rule, f.Subject, f.Modes, f.At)]
			if candidates == nil {
				return false
			}
			for n := (need{candidates[0], f.Severity, strings.Join(f.Modes, " ")}); tried[n] < len(candidates); tried[n]++ {
				if i := candidates[tried[n]]; !taken[i] && entries[i].covers(&f) {
					taken[i] = true
					return true
				}
			}
			return false
		})
	}
	return findings
}

// matchRule is what an entry and a finding must share besides their rule and subject.
type matchRule struct{ position, modes bool }

type matchKey struct {
	rule, subject, modes string
	at                   geom.Vec
}

func (m matchRule) keyOf(rule, subject string, modes []string, at *geom.Vec) matchKey {
	key := matchKey{rule: rule, subject: subject}
	if m.modes {
		key.modes = strings.Join(modes, " ")
	}
	if m.position {
		key.at = positionOf(at)
	}
	return key
}
