package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/usage"
	"mappipe/internal/format/vfs"
)

// impliesLint lists the flags that turn --lint on.
var impliesLint = []string{"enable", "disable", "baseline", "write-baseline", "pointfile"}

// declareLint declares --lint and the flags that go with it.
func (o *options) declareLint(flags *pflag.FlagSet) {
	choose := func(enabled bool) func(string) error {
		return func(names string) error {
			for name := range strings.SplitSeq(names, ",") {
				if err := o.Rules.Choose(strings.TrimSpace(name), enabled); err != nil {
					return err
				}
			}
			return nil
		}
	}
	flags.BoolVar(&o.Lint, "lint", false, "write findings instead of links")
	flags.BoolVar(&o.Strict, "strict", false, "with --lint, exit with 1 on warnings too")
	flags.BoolVar(&o.ListRules, "rules", false, "list the rules")
	flags.Func("enable", "run these `RULES` too: names between commas, or all", choose(true))
	flags.Func("disable", "do not run these `RULES`; of the two flags the later wins", choose(false))
	usage.SetChoices(flags, "enable", lint.Choices()...)
	usage.SetChoices(flags, "disable", lint.Choices()...)
	o.Baselines.Declare(flags)
	flags.StringVar(&o.Pointfile, "pointfile", "", "write the line of a leak to `FILE`, for an editor to load")
	toolflags.DeclareEngine(flags, &o.Rules.Engine)
	levelflags.DeclareTextureSources(flags, &o.files)
}

func (o *options) prepareLint(plan *cli.Plan) error {
	o.Rules.IsEngineNamed = o.flags.Changed("engine")
	o.Lint = o.Lint || slices.ContainsFunc(impliesLint, o.flags.Changed)
	o.Rules.Modes = o.Modes
	o.Rules.Nightmare = o.gameMode.Skill == 3
	plan.NoInput = o.ListRules
	plan.UnusedSettings = o.unusedSettings()
	if err := o.checkLint(plan); err != nil {
		return err
	}
	files, err := levelflags.OpenTextures(plan, o.files)
	if err != nil {
		return err
	}
	o.Files = files
	if games := o.files.Games; len(games) > 0 {
		o.Rules.HasMod = func(mod string) bool { return vfs.FindMod(games, mod) != "" }
	}
	return o.Baselines.Prepare(plan)
}

// unusedSettings lists the keys of mappipe.toml that the flags leave no use for.
func (o *options) unusedSettings() []string {
	switch {
	case o.ListRules:
		return []string{"baseline", "strict"}
	case !o.Lint:
		return []string{"baseline", "strict", "enable", "disable", "engine", "deathmatch", "wad", "textures"}
	case o.Baselines.Out != "":
		return []string{"baseline"}
	}
	return nil
}

func (o *options) checkLint(plan *cli.Plan) error {
	switch {
	case o.Strict && !o.Lint:
		return errors.New("--strict goes with --lint")
	case plan.Batch && (o.Baselines.Out != "" || o.Pointfile != "" || o.ListRules):
		return errors.New("--write-baseline, --pointfile and --rules write one file, and cannot be used with --out-dir")
	case toolflags.IsSamePath(o.Baselines.Out, plan.Output), toolflags.IsSamePath(o.Pointfile, plan.Output),
		toolflags.IsSamePath(o.Pointfile, o.Baselines.Out), toolflags.IsSamePath(o.Pointfile, o.Baselines.In):
		return errors.New("the baseline, the pointfile and -o each need a file of their own")
	case infile.HasLevelName(o.Baselines.Out), infile.HasLevelName(o.Pointfile):
		// "--pointfile *.map" would leave the first map unchecked.
		return errors.New("--write-baseline and --pointfile take the name of the file to write, which is not a level")
	}
	return nil
}
