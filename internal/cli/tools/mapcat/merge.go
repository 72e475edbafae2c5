package mapcat

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit/merge"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
)

// sideNames are the names of a merge's three inputs.
var sideNames = [...]string{"base", "ours", "theirs"}

// writeMerge merges the job's three maps. The answer is no if any edits clash.
func (j *editJob) writeMerge() error {
	asked := j.job.Format
	maps, ourFormat, err := j.readSides()
	if err != nil || j.job.Failed() {
		return err
	}
	j.job.Format = cmp.Or(asked, ourFormat)
	ours := maps[1]
	ours.File = cmp.Or(j.As, ours.File)
	format := stream.Map
	if ours.IsVMF() {
		format = stream.VMF
	}
	if j.writesLevel() && j.job.Format != format {
		return diag.Errorf(ours.Pos(0), "a merge keeps its format, which is %s; convert the result afterwards", format)
	}
	catalog := j.pipeline.Catalog(ours)
	if j.settingsErr != nil {
		return j.settingsErr
	}
	result, err := merge.Maps(maps[0], ours, maps[2], catalog)
	if err != nil {
		return err
	}
	writer := stream.ExactWriter{Format: format, Warn: j.job.Warn}
	if !result.HasReport() && j.writesLevel() {
		return writer.Write(j.job.Out, result.Map)
	}
	var text bytes.Buffer
	if err := writer.Write(&text, result.Map); err != nil {
		return err
	}
	return j.reportMerge(result, text.Bytes())
}

// readSides reads the base, ours and theirs, and tells the format of ours.
func (j *editJob) readSides() (maps []*level.Map, ourFormat string, err error) {
	err = j.job.EachInput(func(in *stream.Input) error {
		side := sideNames[len(maps)]
		file := in.Name
		maps = append(maps, nil)
		if j.As != "" {
			in.Name = fmt.Sprintf("%s (%s)", j.As, side)
		}
		if side == "ours" {
			ourFormat = in.Format
			if in.Gzipped && infile.IsSameFile(file, j.job.OutputFile()) {
				j.job.Compress()
			}
		}
		m, err := in.OnlyMap()
		if err == nil {
			err = m.RequireSource("--merge")
		}
		if err != nil {
			return err
		}
		maps[len(maps)-1] = m
		return j.pipeline.Hold(m)
	})
	return maps, ourFormat, err
}

// reportMerge writes a merged map, given its text, and lists its clashes and warnings by their lines in that text.
func (j *editJob) reportMerge(result *merge.Result, text []byte) error {
	name := cmp.Or(j.As, j.job.OutputFile(), "<stdout>")
	in, err := stream.Open(name, bytes.NewReader(text), int64(len(text)))
	if err != nil {
		return err
	}
	written, err := in.OnlyMap()
	if err != nil {
		return err
	}
	clashes, warnings := result.Report(written)
	writeClashes := func(out io.Writer) error {
		records := record.NewEncoder(out)
		for _, clash := range clashes {
			if err := records.Clash(clash); err != nil {
				return err
			}
		}
		return nil
	}
	if j.job.Format == cli.JSONL.Name {
		err = cmp.Or(record.NewEncoder(j.job.Out).CopyAll(record.DocumentOf(written)), writeClashes(j.job.Out))
	} else {
		_, err = j.job.Out.Write(text)
	}
	if err != nil {
		return err
	}
	if j.ClashesAside {
		j.job.WriteFile(infile.Stdio, writeClashes)
	}
	for _, warning := range warnings {
		j.job.Warn(warning)
	}
	for _, c := range clashes {
		j.job.Deny(diag.Errorf(written.Pos(c.Line), "#%d %s: clash: %s", c.ID, c.Classname, c.Message))
	}
	if len(clashes) > 0 {
		place := "layer"
		if written.IsVMF() {
			place = "hidden visgroup"
		}
		j.job.Note(diag.Errorf(written.Pos(clashes[0].ParkedLine),
			"%s: ours is in place, and theirs in the %s %q; take what you want from it, and delete the rest",
			diag.Count(len(clashes), "clash", "clashes"), place, level.ConflictLayer))
	}
	return nil
}
