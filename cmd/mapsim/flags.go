package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/tools/mapsim"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/asset"
	"mappipe/internal/sim/play"
)

// The solver's time for one map, in seconds.
const defaultTimeout, maxTimeout = 60, 24 * 60 * 60

// runFormats are the formats of a run, and solverFormats the formats that only --solve writes.
var (
	runFormats    = []cli.Format{cli.JSONL, cli.Text, cli.Print, cli.Map, cli.VMF, cli.Ent}
	solverFormats = []cli.Format{cli.Play, cli.GitHub, cli.SARIF}
)

// options is the job's options, with the flags from which prepare derives the rest of them.
type options struct {
	mapsim.Options
	flags          *pflag.FlagSet
	commandArgs    []commandArg
	goals          []string
	timeoutSeconds float64
	gameMode       toolflags.GameMode
}

// commandArg is the value of one -e or --play.
type commandArg struct {
	text   string
	isFile bool
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	o.timeoutSeconds = defaultTimeout
	addCommands := func(isFile bool) func(string) error {
		return func(text string) error {
			o.commandArgs = append(o.commandArgs, commandArg{text: text, isFile: isFile})
			return nil
		}
	}
	flags.FuncP("execute", "e", "run `COMMAND`; may be repeated", addCommands(false))
	flags.Func("play", "run the commands in `FILE`, one a line; with - answer each as it is typed", addCommands(true))
	flags.BoolVar(&o.Solve, "solve", false, "find a way to an exit, and write it as a play file")
	flags.StringArrayVar(&o.goals, "goal", nil, "solve for an entity that matches `PRED` instead")
	flags.BoolVar(&o.Reach, "reach", false, "tell which items, secrets, buttons and exits he gets to")
	flags.BoolVar(&o.Stuck, "stuck", false, "find the soft-locks, where he can no longer finish")
	o.Baselines.Declare(flags)
	cli.NumberFlag(flags, &o.timeoutSeconds, "timeout", 0.001, maxTimeout, "give up after `SECONDS` of CPU (default 60)")
	flags.BoolVar(&o.Report, "report", false, "count the monsters, secrets, supplies and exits on each skill")
	o.Game.Declare(flags)
	o.gameMode.Declare(flags)
	toolflags.DeclareSettings(flags, &o.Settings)
	o.Scripts.Declare(flags)
	flags.BoolVar(&o.Check, "check", false, "compile the script or read the progs.dat, and do not run")
	flags.BoolVar(&o.Disassemble, "disasm", false, "list the bytecode of the script or the progs.dat, and do not run")
	toolflags.DeclarePass(flags, &o.Pass)
}

// prepare checks that the flags agree, and opens what they name.
func (o *options) prepare(plan *cli.Plan) error {
	o.Settings.Skill = o.gameMode.Skill
	o.Settings.Deathmatch = o.gameMode.Deathmatch
	plan.OnTerminal = &cli.Text
	if err := cmp.Or(o.prepareCode(plan), o.prepareSolver(plan), o.prepareReport(plan), o.Game.Prepare()); err != nil {
		return err
	}
	if o.Pass {
		plan.Formats = []cli.Format{cli.JSONL}
		plan.OnTerminal = nil
	}
	if plan.FromSettings != nil {
		// All maps share the commands that the command line alone has given.
		return nil
	}
	return o.prepareCommands(plan)
}

// prepareCode takes the scripts and the compiled QuakeC out of the files. A script counts as if --script had named it.
func (o *options) prepareCode(plan *cli.Plan) error {
	var maps []string
	for _, file := range plan.Files {
		switch strings.ToLower(filepath.Ext(file)) {
		case infile.ScriptExtension:
			o.Scripts.Files = append(o.Scripts.Files, file)
			plan.UnusedSettings = append(plan.UnusedSettings, "script")
		case filepath.Ext(asset.ProgsName):
			o.ProgsFiles = append(o.ProgsFiles, file)
		default:
			maps = append(maps, file)
		}
	}
	namesCode := len(maps) < len(plan.Files) || o.flags.Changed("script")
	plan.Files = maps
	plan.Resources = append(plan.Resources, o.ProgsFiles...)
	onlyReads := o.Check || o.Disassemble
	if len(o.ProgsFiles) > 0 && !onlyReads {
		return errors.New("a progs.dat goes with --check or --disasm; to play by it, name its folder with --game")
	}
	o.NoMap = len(maps) == 0 && (namesCode || onlyReads && o.flags.Changed("game"))
	plan.NoInput = o.NoMap
	if o.NoMap && plan.Batch {
		return errors.New("--out-dir gives each map its own output, and there is none")
	}
	if o.NoMap {
		// The empty world is named after the first script, and must not take that for a script of its own.
		o.Scripts.NoSibling = true
	}
	if o.Disassemble {
		plan.Forced = &cli.Text
	}
	return o.Scripts.Prepare(plan)
}

func (o *options) prepareSolver(plan *cli.Plan) (err error) {
	o.Solve = o.Solve || o.Reach || o.Stuck || o.goals != nil
	o.Timeout = time.Duration(o.timeoutSeconds * float64(time.Second))
	plan.LimitsMemory = o.Solve
	if err := o.prepareBaselines(plan); err != nil {
		return err
	}
	switch {
	case o.Stuck && o.Reach:
		return errors.New("--stuck cannot be used with --reach")
	case !o.Solve && o.flags.Changed("timeout"):
		return errors.New("--timeout goes with --solve, --reach or --stuck")
	case !o.Solve && cli.Format{Name: plan.To}.IsAmong(solverFormats...):
		return fmt.Errorf("--to %s goes with --solve", plan.To)
	case !o.Solve:
		plan.Formats = runFormats
		return nil
	case len(o.commandArgs) > 0 || o.Check || o.Disassemble:
		return errors.New("the solver finds the commands itself, so -e, --play, --check and --disasm cannot be used with it")
	case o.Settings.God || o.Settings.NoTarget || o.Settings.NoPatrol:
		return errors.New("the solver plays with no cheat, so --god, --notarget and --no-patrol cannot be used with it")
	case o.Game.Trace || o.Game.Profile:
		return errors.New("--trace and --profile are for one run, and cannot be used with the solver; " +
			"play its route with them")
	case o.NoMap:
		return errors.New("the solver needs a map")
	case o.Pass:
	case o.Stuck:
		plan.Formats = append(slices.Clip(toolflags.FindingFormats), cli.Play)
		plan.OnTerminal = nil
	case o.Reach:
		plan.Formats = []cli.Format{cli.JSONL, cli.Text}
	default:
		plan.Formats = append([]cli.Format{cli.Play}, toolflags.FindingFormats...)
		plan.OnTerminal = nil
		o.WritesRouteFile = plan.Batch || plan.Output != "" && plan.Output != infile.Stdio
	}
	if o.goals != nil {
		o.Goal, err = query.Compile(o.goals, false)
	}
	return err
}

func (o *options) prepareBaselines(plan *cli.Plan) error {
	out := o.Baselines.Out
	if !o.Stuck || out != "" {
		plan.UnusedSettings = append(plan.UnusedSettings, "baseline")
	}
	switch {
	case !o.Stuck && (o.flags.Changed("baseline") || out != ""):
		return errors.New("--baseline and --write-baseline go with --stuck")
	case !o.Stuck:
		return nil
	case out != "" && plan.Batch:
		return errors.New("--write-baseline writes one file, and cannot be used with --out-dir")
	case toolflags.IsSamePath(out, plan.Output):
		return errors.New("the baseline and -o each need a file of their own")
	case infile.HasLevelName(out):
		return errors.New("--write-baseline takes the name of the file to write, which is not a level")
	}
	return o.Baselines.Prepare(plan)
}

func (o *options) prepareReport(plan *cli.Plan) error {
	switch {
	case !o.Report:
		return nil
	case o.Solve:
		return errors.New("--report cannot be used with --solve, --goal, --reach or --stuck")
	case len(o.commandArgs) > 0 || o.Check || o.Disassemble || o.Game.Trace || o.Game.Profile:
		return errors.New("--report plays nothing, so -e, --play, --check, --disasm, --trace and --profile " +
			"cannot be used with it")
	case o.NoMap:
		return errors.New("--report needs a map")
	}
	plan.Formats = []cli.Format{cli.JSONL, cli.Text}
	o.ReportSkills = []int{0, 1, 2}
	if o.flags.Changed("skill") || o.gameMode.Deathmatch {
		o.ReportSkills = []int{o.gameMode.Skill}
	}
	return nil
}

// prepareCommands parses the commands of each -e and --play.
func (o *options) prepareCommands(plan *cli.Plan) (err error) {
	o.Sources = make([]mapsim.CommandSource, len(o.commandArgs))
	// In messages, the commands that are given with -e count as the lines of one file.
	inlineLines := 0
	stdinIsTaken := false
	for i, arg := range o.commandArgs {
		start := diag.Pos{File: "-e", Line: inlineLines + 1}
		text := arg.text
		isStdin := arg.text == infile.Stdio
		switch {
		case !arg.isFile:
			inlineLines += 1 + diag.CountLines(text)
		case isStdin && slices.Contains(o.Scripts.Files, infile.Stdio):
			return errors.New("--play - and --script - cannot both take standard input")
		case isStdin && plan.ReadsStdin():
			return errors.New("--play - takes standard input, so the map must be a file")
		case isStdin && stdinIsTaken:
			continue
		case isStdin && len(plan.Files) <= 1:
			o.Sources[i].IsInteractive = true
			stdinIsTaken = true
			continue
		default:
			stdinIsTaken = stdinIsTaken || isStdin
			plan.Resources = append(plan.Resources, arg.text)
			start, text, err = infile.ReadText(arg.text)
			if err != nil {
				return err
			}
		}
		o.Sources[i].Commands, err = play.Parse(start, text)
		if err != nil {
			return err
		}
	}
	return nil
}
