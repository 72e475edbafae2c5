package mapcat

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/edit/diff"
	"mappipe/internal/edit/stats"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
)

// writeStats writes a table for each map, as the edits leave it.
func (j *editJob) writeStats() error {
	gap := ""
	return j.job.EachMap(func(doc *record.Document) error {
		err := j.pipeline.Edit(doc.Map)
		if err := cmp.Or(j.settingsErr, err, doc.Map.RequireModels()); err != nil {
			return err
		}
		_, err = io.WriteString(j.job.Out, gap+stats.Table(doc.Map, j.job.Warn))
		gap = "\n"
		return err
	})
}

// writeDiff edits the job's two maps, and writes what has changed from the first to the second.
// The answer is no if anything has.
func (j *editJob) writeDiff() error {
	var maps []*level.Map
	err := j.job.EachInput(func(in *stream.Input) error {
		m, err := in.OnlyMap()
		if err != nil {
			return err
		}
		if err := j.pipeline.Hold(m); err != nil {
			return err
		}
		maps = append(maps, m)
		return j.pipeline.Edit(m)
	})
	if err != nil || j.job.Failed() {
		return err
	}
	before, after := maps[0], maps[1]
	after.WarnOfInward(j.job.Warn)
	catalog := j.pipeline.Catalog(after)
	if j.settingsErr != nil {
		return j.settingsErr
	}
	changes, err := j.compare(before, after, catalog)
	if err != nil {
		return err
	}
	j.job.No = len(changes) > 0
	write := j.printChange
	if j.job.Format == cli.JSONL.Name {
		write = record.NewEncoder(j.job.Out).Change
	}
	if j.Pass {
		if err := record.NewEncoder(j.job.Out).CopyAll(record.DocumentOf(after)); err != nil {
			return err
		}
	}
	for _, change := range changes {
		if !j.Pass {
			change.OldShape = nil
		}
		if err := write(change); err != nil {
			return err
		}
	}
	return nil
}

// compare lists the changes from one map to another, of which either may have been compiled.
func (j *editJob) compare(before, after *level.Map, catalog *classes.Catalog) ([]record.Change, error) {
	maps := []*level.Map{before, after}
	compiled := slices.IndexFunc(maps, (*level.Map).IsCompiled)
	if compiled < 0 {
		return diff.Maps(before, after, catalog), nil
	}
	if err := cmp.Or(before.RequireModels(), after.RequireModels()); err != nil {
		return nil, err
	}
	for _, m := range maps {
		if m.EntFile != "" {
			j.job.Note(diag.Errorf(m.Pos(0), "is compared with the entities of %s, which replace its own", m.EntFile))
		}
	}
	// ownBrushes has the number of brushes that each entity of the source had before external maps were put in.
	ownBrushes := map[int]int{}
	if source := 1 - compiled; !maps[source].IsCompiled() {
		for _, e := range maps[source].Entities {
			ownBrushes[e.ID] = len(e.Brushes)
		}
		var err error
		maps[source], err = j.pipeline.ExpandAsCompiled(maps[source])
		if err != nil {
			return nil, err
		}
	}
	changes, err := diff.Builds(maps[0], maps[1], catalog, func(e *level.Entity) int { return ownBrushes[e.ID] })
	if err != nil {
		return nil, diag.Errorf(maps[compiled].Pos(0), "%v", err)
	}
	return changes, nil
}

var changeStyles = map[string]cli.Style{
	diff.Added:   cli.Green,
	diff.Removed: cli.Red,
	diff.Moved:   cli.Yellow,
	diff.Changed: cli.Yellow,
}

func (j *editJob) printChange(c record.Change) error {
	paint := func(style cli.Style, text string) string { return style.Paint(diag.Escape(text), j.job.Colour) }
	position := paint(cli.Magenta, diag.Pos{File: c.File, Line: c.Line}.String()+":")
	entity := paint(cli.Bold, strings.TrimSpace(fmt.Sprintf("#%d %s", c.ID, c.Classname))+":")
	kind := paint(changeStyles[c.Change], c.Change)
	_, err := fmt.Fprintf(j.job.Out, "%s %s %s%s\n", position, entity, kind, strings.TrimPrefix(c.Message, c.Change))
	return err
}
