package mapcat

import (
	"cmp"
	"io"
	"slices"

	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// convert reads, edits, converts, joins and writes, in that order.
func (j *editJob) convert() error {
	records := record.NewEncoder(j.job.Out)
	docs, err := j.readMaps(records)
	// A join that lacks one of its inputs would pass for the whole.
	if err != nil || len(docs) == 0 || j.job.Failed() && j.writesLevel() {
		return err
	}
	var maps []*level.Map
	for _, doc := range docs {
		maps = append(maps, doc.Map)
	}
	if len(maps) == 1 {
		j.chooseScriptOutput(maps[0])
	}
	mayWrite, err := j.pipeline.Convert(maps, j.job.Format)
	if err := cmp.Or(j.settingsErr, err); err != nil || !mayWrite {
		return err
	}
	if err := j.stageScript(maps[0]); err != nil {
		return err
	}
	if j.writesLevel() {
		return j.writeJoined(maps)
	}
	for _, doc := range docs {
		if err := j.writeRecords(records, doc); err != nil {
			return err
		}
	}
	return nil
}

// writesLevel reports whether the output is .map or VMF. That is known once the first input is open.
func (j *editJob) writesLevel() bool { return stream.IsLevel(j.job.Format) }

// readMaps returns the maps of all inputs. Records that need no change are not returned, but copied as they come.
func (j *editJob) readMaps(records *record.Encoder) (docs []*record.Document, err error) {
	p := &j.Pipeline
	changesRecords := !p.Edits.IsEmpty() || p.Dialect != nil || p.KeepApart || j.Split.IsSet()
	err = j.job.EachInput(func(in *stream.Input) error {
		keep := func(doc *record.Document) error {
			if j.writesLevel() {
				if err := j.pipeline.Hold(doc.Map); err != nil {
					return err
				}
			}
			if p.Edits.Renames() || p.KeepApart {
				if err := j.openScript(in, doc.Map); err != nil {
					return err
				}
			}
			docs = append(docs, doc)
			return nil
		}
		switch {
		case j.writesLevel():
			return in.EachMap(keep)
		case changesRecords:
			return in.Each(stream.ByMap, keep)
		}
		return in.Each(stream.ByRecord, func(doc *record.Document) error {
			doc.Map.WarnOfInward(j.job.Warn)
			return records.CopyAll(doc)
		})
	})
	return docs, err
}

func (j *editJob) writeJoined(maps []*level.Map) error {
	joined := maps[0]
	if len(maps) > 1 {
		joined = assemble.Join(maps, j.job.Warn)
	}
	w := stream.ExactWriter{Format: j.job.Format, Tidy: j.Tidy, Sources: maps, Warn: j.job.Warn}
	w.Destination = j.job.Destination()
	if j.Split.IsSet() {
		return j.writeParts(joined, func(out io.Writer, part *level.Map) error { return w.Write(out, part.Clone()) })
	}
	return w.Write(j.job.Out, joined)
}

// writeRecords writes a document's entities as the edits have left them, and then its other records.
func (j *editJob) writeRecords(records *record.Encoder, doc *record.Document) error {
	if err := doc.Map.CheckFinite(); err != nil {
		return err
	}
	if j.Split.IsSet() {
		return j.writeParts(doc.Map, func(out io.Writer, part *level.Map) error {
			return record.NewEncoder(out).CopyAll(record.DocumentOf(part))
		})
	}
	edited := record.DocumentOf(doc.Map)
	others := slices.DeleteFunc(doc.Records, func(r record.Record) bool { return r.Entity != nil })
	edited.Records = append(edited.Records, others...)
	return records.CopyAll(edited)
}

func (j *editJob) writeParts(m *level.Map, write func(io.Writer, *level.Map) error) error {
	if err := m.RequireSource("--split"); err != nil {
		return err
	}
	return j.Split.EachPart(j.job, m, func(name string, part *level.Map) error {
		j.job.WritePart(name, func(out io.Writer) error { return write(out, part) })
		return nil
	})
}
