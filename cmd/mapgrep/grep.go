package main

import (
	"errors"
	"fmt"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// errMaxCount stops the reading of one input.
var errMaxCount = errors.New("enough matches")

// maxListed bounds the memory that an endless stream of maps can take.
const maxListed = 1 << 16

// search is the state of one job.
type search struct {
	*options
	job     *cli.Job
	records *record.Encoder
	text    *stream.LevelWriter
	listed  map[string]bool // the latest of the maps that have been named
	found   int             // matches in this input
	skipped int             // matches that are not entities, and have no place in a .map
}

func (o *options) grep(job *cli.Job) error {
	s := search{options: o, job: job, records: record.NewEncoder(job.Out), text: job.LevelWriter()}
	job.No = true
	if err := job.EachInput(s.input); err != nil {
		return err
	}
	if s.skipped > 0 {
		job.Warn(fmt.Errorf("left out %s: a .%s file holds only entities", diag.Count(s.skipped, "matching record", "matching records"), job.Format))
	}
	return s.text.Close()
}

func (s *search) input(in *stream.Input) error {
	grouping := stream.ByRecord
	if s.predicate.NeedsMap() || stream.IsLevel(s.job.Format) {
		grouping = stream.ByMapIncremental
	}
	s.found = 0
	s.listed = map[string]bool{}
	err := in.Each(grouping, s.document)
	switch {
	case err != nil && !errors.Is(err, errMaxCount):
		return err
	case !s.count || s.listFiles || s.quiet:
		return nil
	case s.labels:
		return s.println(s.place(diag.Escape(in.Name)+":") + fmt.Sprint(s.found))
	}
	return s.println(fmt.Sprint(s.found))
}

func (s *search) document(doc *record.Document) error {
	var matches []record.Record
	matcher := s.predicate.MatcherFor(doc.Map)
	for _, rec := range doc.Records {
		if s.found != s.limit && matcher.Match(rec) != s.invert {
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
	if s.found == s.limit {
		return errMaxCount
	}
	return nil
}

func (s *search) write(doc *record.Document, matches []record.Record) error {
	switch file := doc.Map.File; {
	case s.quiet:
		return cli.ErrDone
	case s.listFiles && !s.listed[file]:
		if len(s.listed) == maxListed {
			clear(s.listed)
		}
		s.listed[file] = true
		return s.println(s.place(diag.Escape(file)))
	case s.listFiles, s.count:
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
	return s.text.Write(s.job.Format, m.With(entities))
}

func (s *search) writeLine(doc *record.Document, rec record.Record) error {
	if s.job.Format == cli.JSONL.Name {
		return s.records.Copy(doc, rec)
	}
	line := record.Summarize(doc.Map, rec)
	return s.println(strings.TrimSuffix(s.place(line.Location)+" "+cli.Bold.Paint(line.Subject, s.job.Colour), " ") + line.Keys)
}

func (s *search) place(text string) string { return cli.Magenta.Paint(text, s.job.Colour) }

func (s *search) println(line string) error {
	_, err := fmt.Fprintln(s.job.Out, line)
	return err
}
