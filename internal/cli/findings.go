package cli

import (
	"errors"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
)

// FindingFormats are those in which findings can be written. The first is the default.
var FindingFormats = []Format{Text, JSONL, GitHub, SARIF}

// FindingWriter writes them to a job's output, in its format.
type FindingWriter struct {
	job     *Job
	records *record.Encoder
	sarif   report.SARIF
}

// Findings starts on those of some rules. In the formats that a CI job shows, each error of the job is a finding too.
func (j *Job) Findings(rules []finding.Rule) *FindingWriter {
	f := &FindingWriter{job: j, records: record.NewEncoder(j.Out), sarif: report.SARIF{Rules: append(slices.Clip(rules), finding.LoadError)}}
	if j.Format == GitHub.Name || j.Format == SARIF.Name {
		j.onFail = f.writeFailure
	}
	return f
}

func (f *FindingWriter) writeFailure(err error) {
	if fault, isPlaced := errors.AsType[*diag.Error](err); isPlaced {
		// A failure to write is reported when the output is closed.
		_ = f.Write(finding.FromLoadError(fault))
	}
}

// Write writes one.
func (f *FindingWriter) Write(finding *finding.Finding) error {
	switch f.job.Format {
	case JSONL.Name:
		return f.records.Finding(finding.Finding)
	case GitHub.Name:
		return report.GitHub(f.job.Out, finding)
	case SARIF.Name:
		f.sarif.Add(finding)
		return nil
	}
	return report.Text(f.job.Out, finding, func(severity record.Severity) string {
		return map[record.Severity]Style{record.Error: Red, record.Warning: Yellow}[severity].Paint(string(severity), f.job.Colour)
	})
}

// Close ends a format that is one document.
func (f *FindingWriter) Close() error {
	f.job.reportsFailures = f.job.onFail != nil
	if f.job.Format != SARIF.Name {
		return nil
	}
	return f.sarif.Write(f.job.Out, f.job.app.Name, Version, !f.job.Failed())
}
