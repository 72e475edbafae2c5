package main

import (
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/edit/diff"
	"mappipe/internal/edit/stats"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// This file holds the jobs that tell of maps, as the edits leave them, and write none.

func (w *editJob) summarize() error {
	w.converts = true
	gap := ""
	return w.job.EachMap(func(doc *record.Document) error {
		if err := w.edit(doc.Map); err != nil {
			return err
		}
		_, err := io.WriteString(w.job.Out, gap+stats.Table(doc.Map, w.job.Warn))
		gap = "\n"
		return err
	})
}

func (w *editJob) compare() error {
	w.converts = true
	var maps []*level.Map
	err := w.job.EachInput(func(in *stream.Input) error {
		m, err := in.OnlyMap()
		if err != nil {
			return err
		}
		if err := w.hold(m); err != nil {
			return err
		}
		maps = append(maps, m)
		return w.edit(m)
	})
	if err != nil || w.job.Failed() {
		return err
	}
	maps[1].WarnOfInward(w.job.Warn)
	changes := diff.Maps(maps[0], maps[1], w.catalogFor(maps[1], false))
	write := w.printChange
	w.job.No = len(changes) > 0
	if w.job.Format == cli.JSONL.Name {
		write = record.NewEncoder(w.job.Out).Change
	}
	for _, change := range changes {
		if err := write(change); err != nil {
			return err
		}
	}
	return nil
}

var changeStyles = map[string]cli.Style{diff.Added: cli.Green, diff.Removed: cli.Red, diff.Moved: cli.Yellow, diff.Changed: cli.Yellow}

func (w *editJob) printChange(c record.Change) error {
	paint := func(style cli.Style, text string) string { return style.Paint(diag.Escape(text), w.job.Colour) }
	_, err := fmt.Fprintf(w.job.Out, "%s %s %s%s\n", paint(cli.Magenta, diag.Pos{File: c.File, Line: c.Line}.String()+":"),
		paint(cli.Bold, strings.TrimSpace(fmt.Sprintf("#%d %s", c.ID, c.Classname))+":"),
		paint(changeStyles[c.Change], c.Change), strings.TrimPrefix(c.Message, c.Change))
	return err
}
