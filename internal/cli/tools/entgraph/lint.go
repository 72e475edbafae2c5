package entgraph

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
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
)

// lintWriter lints a job's maps, and writes the findings.
type lintWriter struct {
	*Options
	job         *cli.Job
	out         *toolflags.FindingWriter
	newBaseline *baseline.Baseline
	// leak is the first leak that was found, which goes to the pointfile.
	leak   *finding.Finding
	counts map[record.Severity]int
	// skipsLeaks tells that a map has been linted without the rule on leaks.
	skipsLeaks bool
}

func (o *Options) newLintWriter(job *cli.Job) *lintWriter {
	return &lintWriter{
		Options:     o,
		job:         job,
		out:         toolflags.NewFindingWriter(job, lint.Rules()),
		newBaseline: baseline.New(o.Baselines.Out),
		counts:      map[record.Severity]int{},
	}
}

func (w *lintWriter) add(wired *wiredMap) error {
	forMap := wired.options
	options := forMap.Rules
	w.skipsLeaks = w.skipsLeaks || !options.ChecksLeaks(wired.Map)
	options.Game = wired.newGame()
	options.Files = forMap.Files.NewLibrary(wired.Map, wired.warn)
	found := lint.Check(wired.Graph, options)
	if w.Selection.IsSet() {
		isSelected := map[*level.Entity]bool{}
		for _, node := range wiring.NodesOf(wired.selected) {
			isSelected[node.Entity] = true
		}
		found = slices.DeleteFunc(found, func(f finding.Finding) bool { return !isSelected[f.Node.Entity] })
	}
	w.noteLeak(found)
	switch {
	case w.Baselines.Out != "":
		w.newBaseline.Add(found)
		return nil
	case forMap.Baselines.Known != nil:
		found = forMap.Baselines.Known.Filter(found)
	}
	for i := range found {
		w.counts[found[i].Severity]++
		w.job.No = w.job.No || forMap.Strict || found[i].Severity == record.Error
		if err := w.out.Write(&found[i]); err != nil {
			return err
		}
	}
	return nil
}

// noteLeak keeps a map's leak for the pointfile, which has room for only one leak.
func (w *lintWriter) noteLeak(found []finding.Finding) {
	switch i := slices.IndexFunc(found, func(f finding.Finding) bool { return f.Path != nil }); {
	case i < 0 || w.Pointfile == "":
	case w.leak == nil:
		w.leak = new(found[i])
	default:
		w.job.Warn(diag.Errorf(diag.Pos{File: w.Pointfile}, "holds the leak of %s, and not that of %s",
			w.leak.File, found[i].File))
	}
}

func (w *lintWriter) finish() error {
	w.writePointfile()
	if w.Baselines.Out != "" && !w.job.Failed() {
		isLint := func(old baseline.Entry) bool { return old.Rule != finding.SoftLock.Name }
		w.Baselines.Write(w.job, w.newBaseline, isLint)
	}
	if w.job.Format == cli.Text.Name && w.job.OnTerminal && w.Baselines.Out == "" && !w.job.Failed() {
		_, err := fmt.Fprintf(w.job.Out, "%s, %s\n",
			diag.Count(w.counts[record.Error], "error", "errors"),
			diag.Count(w.counts[record.Warning], "warning", "warnings"))
		return err
	}
	return w.out.Close()
}

// writePointfile writes the line of the leak. If the maps are known to be sealed it empties an existing pointfile, so
// that the editor does not load the line of a leak that has been mended.
func (w *lintWriter) writePointfile() {
	if w.leak != nil {
		w.job.WriteFile(w.Pointfile, func(out io.Writer) error { return report.Pointfile(out, w.leak.Path) })
		return
	}
	isSealed := !w.job.Failed() && !w.skipsLeaks && !w.Selection.IsSet()
	if _, err := os.Stat(w.Pointfile); err == nil && isSealed {
		w.job.WriteFile(w.Pointfile, func(io.Writer) error { return nil })
	}
}

// writeRules lists the linter's rules, and tells which of them are enabled in the current folder.
func (o *Options) writeRules(job *cli.Job) error {
	here, err := cli.OptionsFor(job, &level.Map{File: infile.Stdio}, o)
	if err != nil {
		return err
	}
	if job.Format == cli.Text.Name {
		return report.Rules(job.Out, lint.Rules(), here.Rules.IsEnabled)
	}
	records := record.NewEncoder(job.Out)
	for _, rule := range lint.Rules() {
		err := records.Rule(record.Rule{
			Rule:     rule.Name,
			Enabled:  here.Rules.IsEnabled(rule),
			Severity: rule.MaxSeverity,
			Summary:  rule.Summary,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
