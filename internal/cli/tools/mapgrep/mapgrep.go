// Package mapgrep is the job of the tool mapgrep.
//
// Maps or records go in, and the records that match a predicate come out, in order. The answer is yes if anything has
// matched. Records are streamed one at a time, unless the predicate or the output format needs their map.
package mapgrep

import (
	"errors"
	"fmt"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// Options is what the flags ask for.
type Options struct {
	Predicate *query.Predicate
	// Invert keeps the records that do not match.
	Invert bool
	// MaxCount is the most matches in one input. If it is negative, there is no limit.
	MaxCount int
	// Count, ListFiles and Quiet print the number of matches, the names of the maps, or nothing, in place of records.
	Count, ListFiles, Quiet bool
	// LabelCounts puts the input's name ahead of each count.
	LabelCounts bool
}

// errMaxCount stops the reading of one input.
var errMaxCount = errors.New("enough matches")

// maxListed is the most names of maps that are remembered, which bounds the memory that an endless stream can take.
const maxListed = 1 << 16

// search is the state of one job.
type search struct {
	*Options
	job     *cli.Job
	records *record.Encoder
	levels  *stream.LevelWriter
	listed  map[string]bool // the maps that have been named lately
	found   int             // the number of matches in the current input
	skipped int             // the number of matches that are not entities, and so have no place in a .map
}

// Run does one job.
func (o *Options) Run(job *cli.Job) error {
	s := search{Options: o, job: job, records: record.NewEncoder(job.Out), levels: job.LevelWriter()}
	job.No = true
	if err := job.EachInput(s.searchInput); err != nil {
		return err
	}
	if s.skipped > 0 {
		skipped := diag.Count(s.skipped, "matching record", "matching records")
		job.Warn(fmt.Errorf("left out %s: a .%s file holds only entities", skipped, job.Format))
	}
	return s.levels.Close()
}

func (s *search) searchInput(in *stream.Input) error {
	grouping := stream.ByRecord
	if s.Predicate.NeedsMap() || stream.IsLevel(s.job.Format) {
		grouping = stream.ByMapIncremental
	}
	s.found = 0
	s.listed = map[string]bool{}
	err := in.Each(grouping, s.searchDocument)
	switch {
	case err != nil && !errors.Is(err, errMaxCount):
		return err
	case !s.Count || s.ListFiles || s.Quiet:
		return nil
	case s.LabelCounts:
		return s.println(s.paintLocation(diag.Escape(in.Name)+":") + fmt.Sprint(s.found))
	}
	return s.println(fmt.Sprint(s.found))
}

func (s *search) searchDocument(doc *record.Document) error {
	if err := doc.Map.RequireModels(); err != nil && s.Predicate.NeedsModels() {
		return err
	}
	var matches []record.Record
	matcher := s.Predicate.MatcherFor(doc.Map)
	for _, rec := range doc.Records {
		if s.found != s.MaxCount && matcher.Match(rec) != s.Invert {
			matches = append(matches, rec)
			s.found++
		}
	}
	if len(matches) > 0 {
		s.job.No = false
		doc.Map.With(entitiesOf(matches)).WarnOfInward(s.job.Warn)
		if err := s.write(doc, matches); err != nil {
			return err
		}
	}
	if s.found == s.MaxCount {
		return errMaxCount
	}
	return nil
}

func (s *search) write(doc *record.Document, matches []record.Record) error {
	switch file := doc.Map.File; {
	case s.Quiet:
		return cli.ErrDone
	case s.ListFiles && !s.listed[file]:
		if len(s.listed) == maxListed {
			clear(s.listed)
		}
		s.listed[file] = true
		return s.println(s.paintLocation(diag.Escape(file)))
	case s.ListFiles, s.Count:
		return nil
	case stream.IsLevel(s.job.Format):
		return s.writeEntities(doc.Map, matches)
	}
	for _, rec := range matches {
		if err := s.writeLine(doc, rec); err != nil {
			return err
		}
	}
	return nil
}

func entitiesOf(records []record.Record) (entities []*level.Entity) {
	for _, rec := range records {
		if rec.Entity != nil {
			entities = append(entities, rec.Entity)
		}
	}
	return entities
}

func (s *search) writeEntities(m *level.Map, matches []record.Record) error {
	entities := entitiesOf(matches)
	s.skipped += len(matches) - len(entities)
	if len(entities) == 0 {
		return nil
	}
	return s.levels.Write(s.job.Format, m.With(entities))
}

func (s *search) writeLine(doc *record.Document, rec record.Record) error {
	if s.job.Format == cli.JSONL.Name {
		return s.records.Copy(doc, rec)
	}
	summary := record.Summarize(doc.Map, rec)
	head := s.paintLocation(summary.Location) + " " + cli.Bold.Paint(summary.Subject, s.job.Colour)
	return s.println(strings.TrimSuffix(head, " ") + summary.Keys)
}

func (s *search) paintLocation(text string) string { return cli.Magenta.Paint(text, s.job.Colour) }

func (s *search) println(line string) error {
	_, err := fmt.Fprintln(s.job.Out, line)
	return err
}
