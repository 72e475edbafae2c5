package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/outfile"
	"mappipe/internal/format/stream"
)

// openOutput opens a file or standard output, behind the filters that keep a map's text from controlling a terminal or
// a CI service.
func (a *app) openOutput(path string, format Format) (*outfile.File, error) {
	if paths.Extension(path) == infile.BSPExtension {
		return nil, diag.Errorf(diag.Pos{File: path}, "%v", errWritesBSP)
	}
	out, err := a.outputs.Open(path, format.Name)
	if err != nil {
		return nil, err
	}
	var sink io.Writer = out.OSFile()
	if isTerminal(out.OSFile()) {
		if format.notForTerminal != "" {
			return nil, fmt.Errorf("%s is %s, and will not be written to a terminal; use -o FILE%s or a pipe",
				format.Name, format.notForTerminal, format.extensions[0])
		}
		if !format.isStyled {
			sink = &terminalEscaper{out: sink}
		}
	}
	if format.isForLogs {
		sink = &diag.CommandGuard{Out: sink, AllowsCommands: format.is(GitHub)}
	}
	out.SetFilter(sink)
	return out, nil
}

// Flush writes out what is buffered, so that it is shown at once. A failure to write is reported later.
func (j *Job) Flush() { _ = j.output.Flush() }

// Compress has the output gzipped. Nothing must have been written yet.
func (j *Job) Compress() { j.output.Compress() }

// Discard leaves the file that the output was to replace as it is.
func (j *Job) Discard() { j.discarded = true }

// LevelWriter returns a writer of maps to the job's output.
func (j *Job) LevelWriter() *stream.LevelWriter {
	w := stream.NewLevelWriter(j.Out, j.Warn)
	w.Destination = j.Destination()
	return w
}

// Destination describes the job's output to a writer of maps.
func (j *Job) Destination() stream.Destination {
	info, err := j.output.OSFile().Stat()
	isFile := err != nil || info.Mode().IsRegular()
	isAsked := j.app.to != "" || infile.HasLevelName(j.output.Name())
	return stream.Destination{IsPipe: !isFile, IsForEditor: isFile && isAsked}
}

// OutputFile returns the path of the regular file that the job's output is to become, or "".
func (j *Job) OutputFile() string {
	if !j.output.IsRegular() {
		return ""
	}
	return j.output.Name()
}

// WriteFile writes a further file at once, whatever becomes of the job. The old file is replaced only when the new
// file is whole. If the file cannot be written, the job fails.
func (j *Job) WriteFile(path string, write func(io.Writer) error) {
	separate := j.app.outputs.Begin(j.output)
	j.stageOrFail(separate, path, sidecarFile, write)
	if err := separate.Commit(j.folder(), nil); err != nil {
		j.Fail(err)
	}
}

// StageFile writes a further file, which takes its place only when the whole job has succeeded.
// If the file cannot be written, the job fails.
func (j *Job) StageFile(path string, write func(io.Writer) error) {
	j.stageOrFail(j.transaction, path, sidecarFile, write)
}

// StageScript is like [Job.StageFile], but the file is a script and so may replace a script.
func (j *Job) StageScript(path string, write func(io.Writer) error) {
	j.stageOrFail(j.transaction, path, scriptFile, write)
}

// RemoveOnCommit has a file of an earlier export removed when the job has succeeded.
func (j *Job) RemoveOnCommit(path string) { j.transaction.Remove(path) }

func (j *Job) stageOrFail(t *outfile.Transaction, path string, format Format, write func(io.Writer) error) {
	j.Flush()
	if err := j.app.stage(t, path, format, write); err != nil && !outfile.IsClosedPipe(err) {
		j.Fail(err)
	}
}

// stage writes a whole file, and adds it to a transaction.
func (a *app) stage(t *outfile.Transaction, path string, format Format, write func(io.Writer) error) error {
	out, err := a.openOutput(path, format)
	if err != nil {
		return err
	}
	writeErr := write(out)
	if err := cmp.Or(out.Close(), writeErr); err != nil {
		out.Abandon()
		return err
	}
	return t.Stage(out, format.Name)
}

// finish ends the job's output, and then puts all of the job's files in place, or none of them.
func (j *Job) finish() {
	isWhole := !j.Failed() || j.OutputHoldsErrors
	j.OnFail = nil
	if err := j.output.Close(); err != nil && !outfile.IsClosedPipe(err) {
		j.Fail(err)
		isWhole = false
	}
	var lostEntities error
	if !isWhole || j.discarded {
		j.output.Abandon()
	} else {
		lostEntities = j.transaction.LostEntities()
		if err := j.transaction.Stage(j.output, j.Format); err != nil {
			j.Fail(err)
			isWhole = false
		}
	}
	if !isWhole {
		j.transaction.Rollback()
		return
	}
	if err := j.commit(); err != nil {
		j.Fail(err)
	} else if lostEntities != nil {
		j.Warn(lostEntities)
	}
}

func (j *Job) commit() error {
	if j.app.plan.WritesParts {
		j.removeOldParts()
	}
	if j.ListSidecars == nil {
		return j.transaction.Commit(j.folder(), nil)
	}
	return j.transaction.Commit(j.folder(), j.sidecarsOf)
}

// folder returns the folder that the job's main files are in.
func (j *Job) folder() string {
	if j.app.outDir != "" {
		return filepath.Clean(j.app.outDir)
	}
	return filepath.Dir(j.output.Name())
}
