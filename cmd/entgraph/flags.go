package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/tools/entgraph"
	"mappipe/internal/format/asset"
	"mappipe/internal/level/classes"
)

var (
	episodeFormats = []cli.Format{cli.JSONL, cli.DOT, cli.SVG, cli.Mermaid, cli.Text}
	wiringFormats  = slices.Concat(episodeFormats, []cli.Format{cli.Map, cli.VMF, cli.Ent})
)

// options is the job's options, with the flags from which prepare derives the rest of them.
type options struct {
	entgraph.Options
	flags       *pflag.FlagSet
	gameMode    toolflags.GameMode
	definitions levelflags.Definitions
	game        toolflags.GameChoice
	files       asset.Sources
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	flags.StringArrayVar(&o.Selection.Around, "around", nil, "keep the machine that `WHO` belongs to")
	flags.StringArrayVar(&o.Selection.Why, "why", nil, "keep what can set `WHO` off, back to the player's action")
	flags.StringArrayVar(&o.Selection.Effects, "effects", nil, "keep what follows when `WHO` is set off")
	flags.BoolVar(&o.Episode, "episode", false, "show which of the levels leads to which")
	o.gameMode.Declare(flags)
	flags.Lookup("skill").Usage = "keep only what is there on skill `N`, from 0 (easy) to 3"
	flags.Lookup("deathmatch").Usage = "keep only what is there in deathmatch"
	levelflags.DeclareGame(flags, &o.files.Games, "a progs.dat and the level's files")
	o.definitions.Declare(flags)
	o.game.DeclareCvar(flags)
	o.Scripts.Declare(flags)
	o.declareLint(flags)
	toolflags.DeclarePass(flags, &o.Pass)
}

// prepare checks that the flags agree, and opens what they name.
func (o *options) prepare(plan *cli.Plan) error {
	o.Modes = classes.AllModes
	if o.flags.Changed("skill") || o.gameMode.Deathmatch {
		o.Modes = classes.ModeFor(o.gameMode.Skill, o.gameMode.Deathmatch)
	}
	if err := cmp.Or(o.checkSelection(), o.prepareLint(plan), o.checkEpisode(plan), o.Scripts.Prepare(plan)); err != nil {
		return err
	}
	switch {
	case o.Pass:
		plan.Formats = []cli.Format{cli.JSONL}
	case o.ListRules:
		plan.Formats = []cli.Format{cli.Text, cli.JSONL}
	case o.Lint:
		plan.Formats = toolflags.FindingFormats
	case plan.To == cli.GitHub.Name, plan.To == cli.SARIF.Name:
		return fmt.Errorf("--to %s goes with --lint", plan.To)
	case o.Episode:
		plan.Formats = episodeFormats
		plan.OnTerminal = &cli.Text
	default:
		plan.Formats = wiringFormats
		plan.OnTerminal = &cli.Text
		plan.AnyYes = true
	}
	o.definitions.Mods.Folders = o.files.Games
	o.GameRules = o.game.Rules(&o.definitions)
	return o.definitions.Prepare(plan)
}

func (o *options) checkEpisode(plan *cli.Plan) error {
	switch {
	case !o.Episode:
	case o.Lint || o.ListRules || o.Selection.IsSet():
		return errors.New("--episode cannot be used with --lint, --rules, --around, --why or --effects")
	case plan.Batch:
		return errors.New("--episode makes one output of all the maps; use -o, and not --out-dir")
	}
	return nil
}

func (o *options) checkSelection() error {
	given := 0
	for _, name := range []string{"around", "why", "effects"} {
		if o.flags.Changed(name) {
			given++
		}
	}
	if given > 1 {
		return errors.New("only one of --around, --why and --effects can be used at a time")
	}
	return nil
}
