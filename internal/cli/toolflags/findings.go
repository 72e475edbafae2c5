package toolflags

import (
	"errors"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/format/record"
)

// FindingFormats are the formats in which findings can be written. The first is the default.
var FindingFormats = []cli.Format{cli.Text, cli.JSONL, cli.GitHub, cli.SARIF}

var severityStyles = map[record.Severity]cli.Style{record.Error: cli.Red, record.Warning: cli.Yellow}

// FindingWriter writes findings to a job's output, in the job's format.
type FindingWriter struct {
	job     *cli.Job
	records *record.Encoder
	sarif   report.SARIF
}

// NewFindingWriter returns a writer for the findings of some rules. In the formats that a CI service shows, each error
// of the job is written as a finding too.
func NewFindingWriter(job *cli.Job, rules []finding.Rule) *FindingWriter {
	w := &FindingWriter{
		job:     job,
		records: record.NewEncoder(job.Out),
		sarif:   report.SARIF{Rules: append(slices.Clip(rules), finding.LoadError)},
	}
	if job.Format == cli.GitHub.Name || job.Format == cli.SARIF.Name {
		job.OnFail = w.writeFailure
	}
	return w
}

func (w *FindingWriter) writeFailure(err error) {
	if positioned, ok := errors.AsType[*diag.Error](err); ok {
		// A failure to write is reported when the output is closed.
		_ = w.Write(finding.FromLoadError(positioned))
	}
}

// Write writes a finding.
func (w *FindingWriter) Write(f *finding.Finding) error {
	switch w.job.Format {
	case cli.JSONL.Name:
		return w.records.Finding(f.Finding)
	case cli.GitHub.Name:
		return report.GitHub(w.job.Out, f)
	case cli.SARIF.Name:
		w.sarif.Add(f)
		return nil
	}
	return report.Text(w.job.Out, f, func(severity record.Severity) string {
		return severityStyles[severity].Paint(string(severity), w.job.Colour)
	})
}

// Close completes the output. SARIF is one document, so it is written only now.
func (w *FindingWriter) Close() error {
	w.job.OutputHoldsErrors = w.job.OnFail != nil
	if w.job.Format != cli.SARIF.Name {
		return nil
	}
	return w.sarif.Write(w.job.Out, w.job.ToolName(), cli.Version, !w.job.Failed())
}
