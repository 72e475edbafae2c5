package main

import (
	"fmt"
	"io"
	"os"
	"slices"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/baseline"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
)

// lintWriter lints a job's maps.
type lintWriter struct {
	*options
	job    *cli.Job
	out    *toolflags.FindingWriter
	stored *baseline.Baseline
	leak   *finding.Finding
	counts map[record.Severity]int
}

func (o *options) newFindings(job *cli.Job) *lintWriter {
	return &lintWriter{options: o, job: job, out: toolflags.NewFindingWriter(job, lint.Rules()), stored: baseline.New(o.baselineOut), counts: map[record.Severity]int{}}
}

func (f *lintWriter) add(g *wiring.Graph, chosen []wiring.Machine) error {
	options := f.rules
	options.Game = toolflags.NewGame(nil)
	found := lint.Check(g, options)
	if f.isSet() {
		kept := map[*wiring.Node]bool{}
		for _, part := range partsOf(chosen) {
			kept[part] = true
		}
		found = slices.DeleteFunc(found, func(finding finding.Finding) bool { return !kept[finding.Node] })
	}
	f.noteLeak(found)
	switch {
	case f.baselineOut != "":
		f.stored.Add(found)
		return nil
	case f.accepted != nil:
		found = f.accepted.Filter(found)
	}
	for i := range found {
		f.counts[found[i].Severity]++
		f.job.No = f.job.No || f.strict || found[i].Severity == record.Error
		if err := f.out.Write(&found[i]); err != nil {
			return err
		}
	}
	return nil
}

func (f *lintWriter) noteLeak(found []finding.Finding) {
	switch i := slices.IndexFunc(found, func(finding finding.Finding) bool { return finding.Path != nil }); {
	case i < 0 || f.pointfile == "":
	case f.leak == nil:
		f.leak = new(found[i])
	default:
		f.job.Warn(diag.Errorf(diag.Pos{File: f.pointfile}, "holds the leak of %s, and not that of %s", f.leak.File, found[i].File))
	}
}

func (f *lintWriter) finish() error {
	// The line of a leak that has been mended must not be loaded again.
	if _, err := os.Stat(f.pointfile); f.leak != nil || err == nil && !f.job.Failed() && f.rules.ChecksLeaks() && !f.isSet() {
		f.job.WriteFile(f.pointfile, func(out io.Writer) error {
			if f.leak == nil {
				return nil
			}
			return report.Pointfile(out, f.leak.Path)
		})
	}
	if f.baselineOut != "" && !f.job.Failed() {
		f.job.WriteFile(f.baselineOut, f.stored.Write)
	}
	if f.job.Format == cli.Text.Name && f.job.OnTerminal && f.baselineOut == "" && !f.job.Failed() {
		_, err := fmt.Fprintf(f.job.Out, "%s, %s\n", diag.Count(f.counts[record.Error], "error", "errors"), diag.Count(f.counts[record.Warning], "warning", "warnings"))
		return err
	}
	return f.out.Close()
}
