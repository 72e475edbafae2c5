package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/tools/mapcat"
	"mappipe/internal/cli/usage"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/dialect"
)

// options is the job's options, with the flags from which prepare derives the rest of them.
type options struct {
	mapcat.Options
	flags       *pflag.FlagSet
	inPlace     bool
	isGitDiff   bool
	isGitText   bool
	definitions levelflags.Definitions
	textures    asset.Sources
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	flags.Func("dialect", "rewrite the faces in the dialect `NAME`", o.setDialect)
	usage.SetChoices(flags, "dialect", dialect.Names()...)
	flags.BoolVar(&o.Pipeline.Lossy, "lossy", false, "go on where the output cannot hold something")
	declareEdits(flags, &o.Pipeline.Edits)
	flags.BoolVar(&o.Pipeline.FitCorners, "fit-corners", true,
		"keep item boxes and trains in place in a turn or a mirror; =false moves them as points")
	flags.BoolVar(&o.Tidy, "format", false, "lay the file out as TrenchBroom does")
	flags.BoolVar(&o.Pipeline.KeepApart, "keep-apart", false,
		"change the names and light styles that an input shares with an earlier one")
	o.definitions.Declare(flags)
	levelflags.DeclareTextures(flags, &o.textures)
	flags.Lookup("game").Usage = levelflags.GameUsage("textures and a progs.dat")
	o.Split.Declare(flags)
	flags.BoolVar(&o.inPlace, "in-place", false, "edit the files themselves")
	flags.BoolVar(&o.Stats, "stats", false, "show a table of entities by class, brushes, textures and bounds")
	o.declareVersions(flags)
}

func (o *options) setDialect(name string) error {
	o.Pipeline.Dialect = dialect.ByName(name)
	if o.Pipeline.Dialect == nil {
		return errors.New("expected one of " + strings.Join(dialect.Names(), ", ") + diag.Suggest(name, dialect.Names()))
	}
	return nil
}

// conflicts has a row for each flag that excludes others: first the flag, and then the flags that it excludes.
var conflicts = [][]string{
	{"in-place", "output", "out-dir", "split", "diff", "stats", "keep-apart"},
	{"diff", "out-dir", "split", "stats", "keep-apart", "dialect", "format"},
	{"stats", "split", "keep-apart", "dialect", "format"},
}

// checkExcluded refuses a flag that is given together with one that it excludes.
func (o *options) checkExcluded(flag string, excluded []string) error {
	if i := slices.IndexFunc(excluded, o.flags.Changed); i >= 0 && o.flags.Changed(flag) {
		return fmt.Errorf("--%s and --%s cannot be used together", flag, excluded[i])
	}
	return nil
}

// prepare checks that the flags agree, and opens what they name.
func (o *options) prepare(plan *cli.Plan) error {
	for _, row := range conflicts {
		if err := o.checkExcluded(row[0], row[1:]); err != nil {
			return err
		}
	}
	plan.InPlace = o.inPlace
	if err := o.Split.Prepare(plan); err != nil {
		return err
	}
	if err := o.prepareFormats(plan); err != nil {
		return err
	}
	if err := o.prepareVersions(plan); err != nil {
		return err
	}
	if err := o.Pipeline.Edits.Compile(); err != nil {
		return err
	}
	if o.Pipeline.Edits.IsAmbiguous() {
		plan.Warnings = append(plan.Warnings,
			errors.New("one --where holds for the edits before it too; put --where '*' first to make those on all entities"))
	}
	o.Pipeline.ReadMap = infile.ReadMap
	o.definitions.Mods.Folders = o.textures.Games
	o.Pipeline.Catalog = o.definitions.CatalogFor
	textures, err := levelflags.OpenTextures(plan, o.textures)
	if err != nil {
		return err
	}
	o.Pipeline.Textures = textures.NewLibrary
	return o.definitions.Prepare(plan)
}

func (o *options) prepareFormats(plan *cli.Plan) error {
	plan.Default = &cli.SameAsInput
	switch {
	case o.Diff && len(plan.Files) != 2:
		return errors.New("--diff needs two maps: the old and the new")
	case o.Pass && !o.Diff:
		return errors.New("--pass goes with --diff")
	case o.Pass:
		plan.Formats = []cli.Format{cli.JSONL}
		plan.Default = nil
	case o.Diff:
		plan.Formats = []cli.Format{cli.Text, cli.JSONL}
		plan.Default = nil
	case o.Stats:
		plan.Formats = []cli.Format{cli.Text}
		plan.Default = nil
	case o.Pipeline.Dialect != nil && plan.To == cli.VMF.Name:
		return errors.New("--dialect is for .map files; VMF has only one")
	case o.Pipeline.Dialect != nil:
		plan.Formats = []cli.Format{cli.Map, cli.JSONL}
	}
	return nil
}
