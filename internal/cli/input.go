package cli

import (
	"errors"
	"io"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/outfile"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
)

// InputCount returns the number of the job's inputs.
func (j *Job) InputCount() int { return len(j.files) }

// EachInput calls use for each input. A bad input is reported and fails the job, but the other inputs are still read.
// EachInput returns an error only if the job must stop.
func (j *Job) EachInput(use func(*stream.Input) error) error {
	for _, file := range j.files {
		err := j.withInput(file, use)
		switch {
		case j.output.Err() != nil:
			return j.output.Err()
		case errors.Is(err, ErrDone):
			return err
		case err != nil:
			j.Fail(err)
		}
	}
	return nil
}

// EachMap calls use for each whole map of each input.
func (j *Job) EachMap(use func(*record.Document) error) error {
	return j.EachInput(func(in *stream.Input) error { return in.EachMap(use) })
}

func (j *Job) withInput(name string, use func(*stream.Input) error) error {
	pipe := func(file *os.File) io.Reader { return flushingReader{file, j.output} }
	return infile.WithPipedInput(name, pipe, func(in *stream.Input, isPiped bool) error {
		if j.Format == SameAsInput.Name {
			j.Format = j.app.formatLike(in.Format).Name
		}
		if j.app.plan.InPlace {
			if err := j.prepareInPlace(in); err != nil {
				return err
			}
		}
		j.transaction.NoteInput(isPiped)
		isEmpty := true
		in.Warn = j.Warn
		in.OnDocument = func(doc *record.Document) {
			isEmpty = isEmpty && len(doc.Map.Entities) == 0 && len(doc.Records) == 0
			j.transaction.NoteDocument(doc)
			doc.Map.WarnOfSecondMap(j.Warn)
		}
		failures := j.failures
		err := use(in)
		// A tool that refuses an empty map has said so. A pipe or a file of records is rightly empty when a filter has
		// matched nothing.
		if err == nil && j.failures == failures && isEmpty && !isPiped && infile.HasLevelName(in.Name) {
			j.Warn(diag.Errorf(diag.Pos{File: in.Name}, "has no entity; a save or an earlier stage may have failed"))
		}
		return err
	})
}

// prepareInPlace readies the output to replace an input, or refuses the input.
func (j *Job) prepareInPlace(in *stream.Input) error {
	if j.Format != in.Format {
		return diag.Errorf(diag.Pos{File: in.Name}, "is %s, and would become %s in its place; use -o or --out-dir",
			in.Format, j.Format)
	}
	if in.Gzipped {
		j.output.Compress()
	}
	return nil
}

// flushingReader flushes the output before it waits for more input, so that a pipeline keeps moving.
type flushingReader struct {
	io.Reader
	out *outfile.File
}

func (r flushingReader) Read(buffer []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(buffer)
}
