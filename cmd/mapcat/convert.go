package main

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// convert reads, edits, converts, joins and writes, in that order.
func (w *editJob) convert() error {
	var docs []*record.Document
	records := record.NewEncoder(w.job.Out)
	err := w.job.EachInput(func(in *stream.Input) error {
		keep := func(doc *record.Document) error {
			if stream.IsLevel(w.job.Format) {
				if err := w.hold(doc.Map); err != nil {
					return err
				}
			}
			if w.renames || w.keepApart {
				if err := w.openScript(in, doc.Map); err != nil {
					return err
				}
			}
			docs = append(docs, doc)
			return nil
		}
		switch {
		case stream.IsLevel(w.job.Format):
			return in.EachMap(keep)
		case len(w.steps) > 0 || w.dialect != nil || w.keepApart || w.split.IsSet():
			return in.Each(stream.ByMap, keep)
		}
		// Records that are only passed on are not held up.
		return in.Each(stream.ByRecord, func(doc *record.Document) error {
			doc.Map.WarnOfInward(w.job.Warn)
			return records.CopyAll(doc)
		})
	})
	// A join that lacks one of its inputs would pass for the whole.
	if err != nil || len(docs) == 0 || w.job.Failed() && stream.IsLevel(w.job.Format) {
		return err
	}
	if len(docs) == 1 {
		w.placeScript(docs[0].Map)
	}
	maps, err := w.prepareMaps(docs)
	if err != nil || !w.acceptLosses() {
		return err
	}
	if err := w.stageScript(maps[0]); err != nil {
		return err
	}
	if stream.IsLevel(w.job.Format) {
		return w.writeJoined(maps)
	}
	for _, doc := range docs {
		if err := w.writeRecords(records, doc); err != nil {
			return err
		}
	}
	return nil
}

// prepareMaps makes the edits, and brings the maps to the output's dialect.
func (w *editJob) prepareMaps(docs []*record.Document) (maps []*level.Map, err error) {
	joins := len(docs) > 1 && stream.IsLevel(w.job.Format)
	w.converts = joins || w.dialect != nil || w.job.Format == cli.VMF.Name
	for _, doc := range docs {
		if err := w.edit(doc.Map); err != nil {
			return nil, err
		}
		doc.Map.WarnOfInward(w.job.Warn)
		maps = append(maps, doc.Map)
	}
	w.warnOfUnmatchedEdits(maps)
	if joins || w.keepApart {
		clashes := assemble.ClashResolver{Catalog: w.catalogFor(maps[0], w.keepApart), KeepApart: w.keepApart, Report: w.job.Note, Warn: w.job.Warn}
		if w.keepApart {
			clashes.Resolve(w.scriptedFirst(maps))
		} else {
			clashes.Resolve(maps)
		}
	}
	if joins {
		w.convertDialect(maps...)
		return maps, nil
	}
	for _, m := range maps {
		w.convertDialect(m)
	}
	return maps, nil
}

// convertDialect converts maps that are to share a file.
func (w *editJob) convertDialect(maps ...*level.Map) {
	switch {
	case w.job.Format == cli.VMF.Name:
		dialect.VMF.Convert(&w.losses, w.imageSize, maps...)
		for _, m := range maps {
			dialect.SetGame(m, level.Source, w.job.Warn)
		}
	case w.dialect != nil:
		w.dialect.Convert(&w.losses, w.imageSize, maps...)
		for _, m := range maps {
			w.dialect.AdoptGame(m, w.job.Warn)
		}
	default:
		for _, m := range maps {
			if w.job.Format == cli.Map.Name {
				dialect.AsMap(m, &w.losses)
			}
		}
		if len(maps) > 1 || w.mixed[maps[0]] {
			w.unifyDialects(maps)
		}
	}
}

// unifyDialects brings faces that have come from several files to one dialect.
func (w *editJob) unifyDialects(maps []*level.Map) {
	if w.job.Format == cli.JSONL.Name && maps[0].Game == level.Source {
		dialect.VMF.Convert(&w.losses, w.imageSize, maps...)
	} else if common := dialect.Common(maps...); common != nil {
		common.Convert(&w.losses, w.imageSize, maps...)
	}
}

func (w *editJob) writeJoined(maps []*level.Map) error {
	m := maps[0]
	if len(maps) > 1 {
		m = assemble.Join(maps, w.job.Warn)
	}
	write := func(out io.Writer, m *level.Map) error {
		err := w.writeLevel(out, m)
		if _, isFault := errors.AsType[*diag.Error](err); isFault && len(maps) > 1 {
			return cmp.Or(w.findWriteError(maps), err)
		}
		return err
	}
	if w.split.IsSet() {
		return w.writeParts(m, func(out io.Writer, part *level.Map) error { return write(out, part.Clone()) })
	}
	return write(w.job.Out, m)
}

// findWriteError finds what cannot be written in the map that it came from, which a joined map cannot tell.
// The world that has taken in the others is the first, so that is tried last.
func (w *editJob) findWriteError(maps []*level.Map) error {
	for _, m := range slices.Backward(maps) {
		if err := w.writeLevel(io.Discard, m); err != nil {
			return err
		}
	}
	return nil
}

// writeLevel may tidy the map. If it is refused, none of it is written.
func (w *editJob) writeLevel(out io.Writer, m *level.Map) error {
	if err := m.CheckFinite(); err != nil {
		return err
	}
	if w.job.Format == cli.VMF.Name {
		tree := vmf.NewWriter(out)
		tree.Tidy = w.tidy
		return tree.Write(m)
	}
	if w.tidy {
		mapfile.Tidy(m)
		if format := dialect.FormatOf(m); format != "" {
			mapfile.AddHeader(m, format)
		}
	}
	text := mapfile.NewWriter(out, w.job.Warn)
	if err := text.Write(m); err != nil {
		return err
	}
	return text.Close()
}

// writeRecords writes a document's entities as they now are, and then its other records.
func (w *editJob) writeRecords(records *record.Encoder, doc *record.Document) error {
	if err := doc.Map.CheckFinite(); err != nil {
		return err
	}
	if w.split.IsSet() {
		return w.writeParts(doc.Map, func(out io.Writer, m *level.Map) error {
			return record.NewEncoder(out).CopyAll(record.DocumentOf(m))
		})
	}
	edited := record.DocumentOf(doc.Map)
	edited.Records = append(edited.Records, slices.DeleteFunc(doc.Records, func(r record.Record) bool { return r.Entity != nil })...)
	return records.CopyAll(edited)
}

func (w *editJob) writeParts(m *level.Map, write func(io.Writer, *level.Map) error) error {
	return w.split.EachPart(w.job, m, func(name string, part *level.Map) error {
		w.job.WritePart(name, func(out io.Writer) error { return write(out, part) })
		return nil
	})
}
