// Mapcat converts, edits, joins and compares maps.
package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/usage"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/dialect"
)

type options struct {
	flags *pflag.FlagSet
	edits
	dialect                                     *dialect.Dialect
	lossy, tidy, keepApart, inPlace, fitCorners bool
	stats, diff                                 bool
	split                                       levelflags.Split
	definitions                                 levelflags.Definitions
	sources                                     asset.Sources
	textures                                    *asset.Cache
}

func main() {
	var o options
	cli.Main(cli.Tool{
		Name:      "mapcat",
		Arguments: "[FILE...]",
		Summary:   "Convert, edit, join and compare maps. The output has the input's format unless told otherwise.",
		Notes: `
Edits are made in the order given, keep textures locked, and change no other byte. One --where holds
for them all; of several, each holds for those after it. Several inputs become one map, except in
JSON lines. Textures are read only for the sizes that converting a texture matrix needs.
The dialects: ` + strings.Join(dialect.Names(), " ") + ".",
		Examples: `
  mapcat --dialect valve220 --out-dir out maps/*.map
  mapcat --in-place --where func_door --set speed=200 maps/*.map
  entgraph --around gate level.map --to map | mapcat --translate '0 0 512' |
    mapcat --keep-apart mine.map - -o both.map
  mapcat -j level.map | jq -c 'del(.props.wad)' | mapcat -o clean.map
  mapcat --diff old.map new.map`,
		Formats: []cli.Format{cli.Map, cli.VMF, cli.JSONL},
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.run,
	})
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	flags.Func("dialect", "rewrite the faces in the dialect `NAME`", func(name string) error {
		o.dialect = dialect.ByName(name)
		if o.dialect == nil {
			return errors.New("expected one of " + strings.Join(dialect.Names(), ", ") + diag.Suggest(name, dialect.Names()))
		}
		return nil
	})
	usage.SetChoices(flags, "dialect", dialect.Names()...)
	flags.BoolVar(&o.lossy, "lossy", false, "go on where the output cannot hold something")
	o.edits.declare(flags)
	flags.BoolVar(&o.fitCorners, "fit-corners", true, "keep item boxes and trains in place in a turn or a mirror; =false moves them as points")
	flags.BoolVar(&o.tidy, "format", false, "lay the file out as TrenchBroom does")
	flags.BoolVar(&o.keepApart, "keep-apart", false, "change the names and light styles that an input shares with an earlier one")
	o.definitions.Declare(flags)
	levelflags.DeclareTextures(flags, &o.sources)
	o.split.Declare(flags)
	flags.BoolVar(&o.inPlace, "in-place", false, "edit the files themselves")
	flags.BoolVar(&o.diff, "diff", false, "list what has changed from one map to another; exit 1 if anything has")
	flags.BoolVar(&o.stats, "stats", false, "show a table of entities by class, brushes, textures and bounds")
}

// conflicts lists each flag with those that cannot go with it.
var conflicts = [][]string{
	{"in-place", "output", "out-dir", "split", "diff", "stats", "keep-apart"},
	{"diff", "out-dir", "split", "stats", "keep-apart", "dialect", "format"},
	{"stats", "split", "keep-apart", "dialect", "format"},
}

func (o *options) prepare(plan *cli.Plan) (err error) {
	for _, row := range conflicts {
		if i := slices.IndexFunc(row[1:], o.flags.Changed); i >= 0 && o.flags.Changed(row[0]) {
			return fmt.Errorf("--%s and --%s cannot be used together", row[0], row[1+i])
		}
	}
	plan.Default = &cli.SameAsInput
	plan.InPlace = o.inPlace
	if err := o.split.Prepare(plan); err != nil {
		return err
	}
	switch {
	case o.diff && len(plan.Files) != 2:
		return errors.New("--diff needs two maps: the old and the new")
	case o.diff:
		plan.Formats = []cli.Format{cli.Text, cli.JSONL}
		plan.Default = nil
	case o.stats:
		plan.Formats = []cli.Format{cli.Text}
		plan.Default = nil
	case o.dialect != nil && plan.To == cli.VMF.Name:
		return errors.New("--dialect is for .map files; VMF has only one")
	case o.dialect != nil:
		plan.Formats = []cli.Format{cli.Map, cli.JSONL}
	}
	if err := o.edits.prepare(); err != nil {
		return err
	}
	if o.isAmbiguous {
		plan.Warnings = append(plan.Warnings, errors.New("one --where holds for the edits before it too; put --where '*' first to make those on all entities"))
	}
	o.textures, err = levelflags.OpenTextures(plan, o.sources)
	if err != nil {
		return err
	}
	return o.definitions.Prepare(plan)
}

func (o *options) run(job *cli.Job) error {
	w := newEditJob(o, job)
	switch {
	case o.stats:
		return w.summarize()
	case o.diff:
		return w.compare()
	}
	return w.convert()
}
