package cli

import (
	"errors"
	"io"

	"mappipe/internal/cli/outfile"
)

// ErrDone is returned from a job or one of its callbacks to end the job with the answer yes, even if an earlier input
// was bad.
var ErrDone = errors.New("the answer is known")

// Job is some inputs and the one output that they go to.
type Job struct {
	Out io.Writer
	// Format is the name of the output's format. If the output is to have the input's format, the name is set when the
	// first input is opened.
	Format string
	// OnTerminal tells whether the output is a terminal, and Colour whether text may be coloured.
	OnTerminal, Colour bool
	// No is the job's answer. It makes the exit code 1, unless there is an error.
	No bool

	// ListSidecars, if set, lists the files that an earlier export refers to, as [SidecarDir.Write] names them.
	// The sidecars that no export needs any longer are removed.
	ListSidecars func(path, stem string) []string
	// IsOldPart, if set, tells whether a file is a part that an earlier run has written for this input.
	IsOldPart func(path string) bool
	// OnFail, if set, is told of each error.
	OnFail func(error)
	// OutputHoldsErrors tells that the errors are written to the output too, so the output is kept in spite of them.
	OutputHoldsErrors bool

	app         *app
	files       []string
	output      *outfile.File
	transaction *outfile.Transaction
	console     *console
	failures    int // how many errors there have been
	discarded   bool
	partCounts  map[string]int // how many parts have had each name
	lookups     []lookup
}

// runJob does a job whose output is the file at path, or standard output.
// It returns the exit code, and what the job has looked for.
func (a *app) runJob(files []string, path string, format Format, console *console) (int, []lookup) {
	out, err := a.openOutput(path, format)
	if err != nil {
		console.report(err)
		return exitError, nil
	}
	job := &Job{
		Out:         out,
		Format:      format.Name,
		OnTerminal:  isTerminal(out.OSFile()),
		Colour:      format.isStyled && wantsColour(out.OSFile()),
		app:         a,
		files:       files,
		output:      out,
		transaction: a.outputs.Begin(out),
		console:     console,
	}
	err = a.Run(job)
	if errors.Is(err, ErrDone) {
		job.No = false
		job.failures = 0
	} else if err != nil && out.Err() == nil {
		job.Fail(err)
	}
	job.finish()
	switch {
	case job.Failed():
		return exitError, job.lookups
	case job.No:
		return exitNo, job.lookups
	}
	return exitYes, job.lookups
}

// ToolName returns the name of the program.
func (j *Job) ToolName() string { return j.app.Name }

// Fail reports an error that does not stop the job, but makes the exit code 2.
func (j *Job) Fail(err error) {
	j.failures++
	_, isShared := errors.AsType[sharedError](err)
	if isShared && !j.noteShared(err, true) {
		return
	}
	j.Flush()
	if !isShared || !j.app.isBatch() {
		j.console.report(err)
	}
	if j.OnFail != nil {
		j.OnFail(err)
	}
}

// Failed reports whether the job has had an error.
func (j *Job) Failed() bool { return j.failures > 0 }

// Deny makes the job's answer no, and reports why.
func (j *Job) Deny(why error) {
	j.No = true
	j.Flush()
	j.console.report(why)
}

// Warn reports something that does not stop the job.
func (j *Job) Warn(err error) {
	j.Flush()
	j.console.warn(err)
}

// WarnOnce returns a function that is [Job.Warn] for each different warning, and passes over a repeat.
func (j *Job) WarnOnce() func(error) {
	warned := map[string]bool{}
	return func(warning error) {
		if !warned[warning.Error()] {
			warned[warning.Error()] = true
			j.Warn(warning)
		}
	}
}

// Show writes text that is no part of the output, such as a profile, to standard error. The text must be safe to show.
func (j *Job) Show(write func(io.Writer) error) {
	j.Flush()
	// If standard error fails there is nowhere to say so.
	_ = write(j.console.out)
}

// Note reports something that the job has done.
func (j *Job) Note(what error) {
	j.Flush()
	j.console.note(what)
}
