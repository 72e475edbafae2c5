package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/finding/baseline"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/usage"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
)

// lintFlags is the flags that go with --lint.
type lintFlags struct {
	lint, strict, listRules                  bool
	baselineIn, baselineOut, pointfile, game string

	rules    lint.Options
	accepted *baseline.Baseline
}

func (l *lintFlags) declare(flags *pflag.FlagSet) {
	choose := func(enabled bool) func(string) error {
		return func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				if err := l.rules.Choose(strings.TrimSpace(name), enabled); err != nil {
					return err
				}
			}
			return nil
		}
	}
	flags.BoolVar(&l.lint, "lint", false, "write findings instead of links")
	flags.BoolVar(&l.strict, "strict", false, "with --lint, exit with 1 on warnings too")
	flags.BoolVar(&l.listRules, "rules", false, "list the rules")
	flags.Func("enable", "run these `RULES` too: names between commas, or all", choose(true))
	flags.Func("disable", "do not run these `RULES`; of the two flags the later wins", choose(false))
	usage.SetChoices(flags, "enable", lint.Choices()...)
	usage.SetChoices(flags, "disable", lint.Choices()...)
	flags.StringVar(&l.baselineIn, "baseline", "", "leave out the findings that `FILE` holds")
	flags.StringVar(&l.baselineOut, "write-baseline", "", "store the findings in `FILE`, instead of writing them")
	flags.StringVar(&l.pointfile, "pointfile", "", "write the line of a leak to `FILE`, for an editor to load")
	toolflags.DeclareEngine(flags, &l.rules.Engine)
	flags.StringVar(&l.game, "game", "", "look for the mods that a map names in the game's `DIR`")
}

func (l *lintFlags) prepare(plan *cli.Plan, flags *pflag.FlagSet, modes classes.Modes) error {
	l.lint = l.lint || slices.ContainsFunc([]string{"enable", "disable", "baseline", "write-baseline", "pointfile", "game"}, flags.Changed)
	l.rules.Modes = modes
	plan.NoInput = l.listRules
	switch {
	case l.strict && !l.lint:
		return errors.New("--strict goes with --lint")
	case plan.Batch && (l.baselineOut != "" || l.pointfile != "" || l.listRules):
		return errors.New("--write-baseline, --pointfile and --rules write one file, and cannot be used with --out-dir")
	case isSamePath(l.baselineOut, plan.Output) || isSamePath(l.pointfile, plan.Output) || isSamePath(l.pointfile, l.baselineOut) || isSamePath(l.pointfile, l.baselineIn):
		return errors.New("the baseline, the pointfile and -o each need a file of their own")
	case infile.HasLevelName(l.baselineOut) || infile.HasLevelName(l.pointfile):
		// "--pointfile *.map" would leave the first map unchecked.
		return errors.New("--write-baseline and --pointfile take the name of the file to write, which is not a level")
	}
	if l.game != "" {
		if _, err := os.ReadDir(l.game); err != nil {
			return infile.Error(l.game, "cannot be read", err)
		}
		l.rules.HasMod = l.hasMod
	}
	if l.baselineIn == "" {
		return nil
	}
	if !isSamePath(l.baselineIn, l.baselineOut) {
		plan.Resources = append(plan.Resources, l.baselineIn)
	}
	start, text, err := infile.ReadText(l.baselineIn)
	if err == nil {
		l.accepted, err = baseline.Parse(start.File, text)
	}
	return err
}

func isSamePath(a, b string) bool {
	return a != "" && a != "-" && (filepath.Clean(a) == filepath.Clean(b) || infile.IsSameFile(a, b))
}

// hasMod looks in the game's folder, and beside it in case that is a mod's own.
func (l *lintFlags) hasMod(mod string) bool {
	return slices.ContainsFunc([]string{l.game, filepath.Join(l.game, "..")}, func(folder string) bool {
		entries, _ := os.ReadDir(folder)
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), mod) })
	})
}

func (l *lintFlags) writeRules(job *cli.Job) error {
	if job.Format == cli.Text.Name {
		return report.Rules(job.Out, &l.rules)
	}
	records := record.NewEncoder(job.Out)
	for _, rule := range lint.Rules() {
		err := records.Rule(record.Rule{Rule: rule.Name, Enabled: l.rules.IsEnabled(rule), Severity: rule.MaxSeverity, Summary: rule.Summary})
		if err != nil {
			return err
		}
	}
	return nil
}
