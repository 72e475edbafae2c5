package cli

import (
	"cmp"
	"errors"
	"io"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
)

// ErrDone is returned from a job or one of its callbacks to end the job with the
// answer yes, even if an earlier input was bad.
var ErrDone = errors.New("the answer is known")

// Job is some inputs and the one output that they go to.
type Job struct {
	Out io.Writer
	// Format is the name of the output's format. If that is to be the input's,
	// it is set when the first input is opened.
	Format string
	// OnTerminal tells whether the output is a terminal, and Colour whether text may be coloured.
	OnTerminal, Colour bool
	// No makes the exit code 1, unless there is an error.
	No bool
	// Companions, if set, lists the files beside an earlier export that it refers to, as [Beside.Write] names them.
	// Those that no export needs any longer are removed.
	Companions func(path, stem string) []string
	// IsOldPart, if set, tells whether a file is a part that an earlier run has written for this input.
	IsOldPart func(path string) bool

	app        *app
	files      []string
	output     *output
	changes    changeSet
	console    *console
	failed     bool
	discarded  bool
	partCounts map[string]int // how often each name has come
	lookups    []lookup

	// onFail, if set, is told of each error.
	onFail func(error)
	// reportsFailures tells that the output has a place for errors, and so is whole in spite of them.
	reportsFailures bool

	// hasRecords tells that the input was not empty, and namesOutput that some of its records name the output's file.
	hasRecords, namesOutput bool
	isPiped                 bool   // one of the inputs is no regular file
	lastNamed               string // the file that the latest record names
}

// runJob does a job whose output is the named file, or standard output. It returns the exit code, and what the job has looked for.
func (a *app) runJob(files []string, path string, format Format, console *console) (int, []lookup) {
	out, err := a.openOutput(path, format)
	if err != nil {
		console.report(err)
		return exitError, nil
	}
	job := &Job{Out: out, Format: format.Name, OnTerminal: out.terminal, Colour: out.colour, app: a, files: files, output: out, console: console}
	err = a.Run(job)
	if errors.Is(err, ErrDone) {
		job.No = false
		job.failed = false
	} else if err != nil && out.err == nil {
		job.Fail(err)
	}
	job.finish()
	switch {
	case job.failed:
		return exitError, job.lookups
	case job.No:
		return exitNo, job.lookups
	}
	return exitYes, job.lookups
}

// Fail reports an error that does not stop the job, but makes the exit code 2.
func (j *Job) Fail(err error) {
	j.failed = true
	j.Flush()
	j.console.report(err)
	if j.onFail != nil {
		j.onFail(err)
	}
}

// Deny reports why the answer is no.
func (j *Job) Deny(why error) {
	j.No = true
	j.Flush()
	j.console.report(why)
}

// Discard leaves the file that the output was to replace as it is.
func (j *Job) Discard() { j.discarded = true }

// WriteFile writes a further file at once, whatever becomes of the job. It is replaced only once it is whole.
// If that fails, so does the job.
func (j *Job) WriteFile(path string, write func(io.Writer) error) {
	earlier := len(j.changes.staged)
	j.StageFile(path, write)
	err := j.app.pending.commit(j.changes.staged[earlier:])
	j.changes.staged = j.changes.staged[:earlier]
	if err != nil {
		j.Fail(err)
	}
}

// Warn reports something that does not stop the job.
func (j *Job) Warn(err error) {
	j.Flush()
	j.console.warn(err)
}

// Note reports something that the job has done.
func (j *Job) Note(what error) {
	j.Flush()
	j.console.note(what)
}

// Flush sends on what has been written, so that it is shown at once.
// A failure to write is reported later.
func (j *Job) Flush() { _ = j.output.flush() }

// LevelWriter returns what writes maps to the job's output.
func (j *Job) LevelWriter() *stream.LevelWriter {
	w := stream.NewLevelWriter(j.Out, j.Warn)
	info, err := cmp.Or(j.output.file, os.Stdout).Stat()
	w.ToPipe = err == nil && !info.Mode().IsRegular()
	return w
}

// OutputFile returns the path of the regular file that the job's output is to become, or "".
func (j *Job) OutputFile() string {
	if j.output.replacement == nil {
		return ""
	}
	return j.output.name
}

// InputCount returns how many the job has.
func (j *Job) InputCount() int { return len(j.files) }

// Failed reports whether an input has been bad.
func (j *Job) Failed() bool { return j.failed }

// EachInput calls use for each input. A bad one is reported and fails the job,
// but the rest go on. It returns an error only if the job must stop.
func (j *Job) EachInput(use func(*stream.Input) error) error {
	for _, file := range j.files {
		switch err := j.withInput(file, use); {
		case j.output.err != nil:
			return j.output.err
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
	return withFile(name, func(name string, file *os.File) error {
		in, err := openInput(name, file, flushingReader{file, j.output})
		if err != nil {
			return err
		}
		if j.Format == SameAsInput.Name {
			j.Format = j.app.formatLike(in.Format).Name
		}
		if j.output.inPlace && j.Format != in.Format {
			return diag.Errorf(diag.Pos{File: name}, "is %s, and would become %s in its place; use -o or --out-dir", in.Format, j.Format)
		}
		if j.output.inPlace && in.Gzipped {
			j.output.compress()
		}
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
			j.isPiped = true
		}
		in.OnDocument = func(doc *record.Document) {
			j.watchDocument(doc)
			doc.Map.WarnOfSecondMap(j.Warn)
		}
		return use(in)
	})
}

// openInput reads a regular file itself, and anything else through the pipe.
func openInput(name string, file *os.File, pipe io.Reader) (*stream.Input, error) {
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return stream.Open(name, file, info.Size())
	}
	return stream.Open(name, pipe, 0)
}

// flushingReader sends on what has been written before it waits for more input.
type flushingReader struct {
	io.Reader
	out *output
}

func (p flushingReader) Read(buffer []byte) (int, error) {
	if err := p.out.flush(); err != nil {
		return 0, err
	}
	return p.Reader.Read(buffer)
}
