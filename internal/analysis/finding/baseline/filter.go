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

// entriesOf returns a map's entries. A map that has moved to another folder is matched by its base name. A map in a
// pipe is matched if there is only one candidate.
func (b *Baseline) entriesOf(file string) []Entry {
	name := b.NameOf(file)
	if entries, found := b.byFile[name]; found {
		return entries
	}
	var candidates [][]Entry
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

// areDistinctMaps reports whether two paths with the same base name both lie in the baseline's project, and so are two
// maps.
func (b *Baseline) areDistinctMaps(name, other string) bool {
	_, err := os.Stat(filepath.Join(b.folder, other))
	return err == nil && filepath.IsLocal(name) && filepath.IsLocal(other)
}

func (e *Entry) covers(f *finding.Finding) bool {
	return (e.Severity == record.Error || f.Severity != record.Error) &&
		!slices.ContainsFunc(f.Modes, func(mode string) bool { return !slices.Contains(e.Modes, mode) })
}

// Filter returns the findings of one map that the baseline does not cover. Each entry covers one finding. Filter may
// overwrite the slice that it is given.
func (b *Baseline) Filter(findings []finding.Finding) (fresh []finding.Finding) {
	isInOtherFile := func(f finding.Finding) bool { return f.File != findings[0].File }
	if len(findings) > 0 && !slices.ContainsFunc(findings, isInOtherFile) {
		return b.filterFile(findings)
	}
	// Findings in the map's scripts belong to other files.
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
	// Findings that have not moved are matched first, then findings with unchanged modes, and then the rest.
	for _, m := range []matchRule{{position: true, modes: true}, {modes: true}, {}} {
		alike := map[matchKey][]int{}
		for i, e := range entries {
			if key := m.keyOf(e.Rule, e.Subject, e.Modes, e.At); !taken[i] {
				alike[key] = append(alike[key], i)
			}
		}
		// An entry that fails to cover a finding also fails for every other finding of that severity and those modes, so
		// each entry is tried once for each such need.
		type need struct {
			first    int // the index of the first candidate entry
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

// matchRule says what an entry and a finding must share besides their rule and subject.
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
