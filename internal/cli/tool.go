// Package cli is what the six programs share: flags and help, inputs, the choice of output format, batches, messages
// and exit codes.
//
// A program describes itself as a [Tool]. The command line goes in and becomes a [Plan], and the program then does its
// work one [Job] at a time: some inputs and one output. Without --out-dir there is one job. With it there is a job for
// each input, and several run at once, but their messages still come out in the order of the inputs.
//
// The command line alone decides the plan. What a job does with each map also depends on the settings of the map's
// project, so the job asks [OptionsFor].
//
// The package imports only the areas base, level and format, so that a tool links no more than it uses.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/parallel"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/outfile"
	"mappipe/internal/cli/settings"
	"mappipe/internal/cli/usage"
)

// A tool answers a question by its exit code, as grep does: whether anything matched, say, or whether a level is clean.
const (
	exitYes   = 0
	exitNo    = 1
	exitError = 2
)

// Tool describes a program, with one set of its options.
type Tool struct {
	Name      string
	Arguments string // for the usage line
	Summary   string
	Notes     string // shown after the flags
	Examples  string
	Formats   []Format

	// Flags declares the program's own flags.
	Flags func(*pflag.FlagSet)
	// LeadingArgs returns, once the flags are parsed, how many arguments come before the files. It is optional.
	LeadingArgs func() int
	// Prepare checks the flags, opens what they name, and may change the plan. Under a project's settings it is called
	// again, on a new Tool and with a plan that is thrown away.
	Prepare func(*Plan) error
	// Run does one job. With --out-dir it is called from several goroutines.
	Run func(*Job) error
	// Options points to what Flags and Prepare fill in, and is what [OptionsFor] returns.
	Options any
}

// commonFlags are the flags that every tool has.
type commonFlags struct {
	to, output, outDir   string
	generate             string
	jsonl, help, version bool
	noConfig             bool
}

// app is one run of a tool.
type app struct {
	Tool
	commonFlags
	plan    Plan
	console *console
	outputs *outfile.Manager
	claims  claims

	newTool func() Tool
	// args is the command line, and flags is what has parsed it.
	args  []string
	flags *pflag.FlagSet
	// arguments are those of args that are not flags.
	arguments []string
	// settingsFiles holds the settings by their path, and prepared the options for each set of them that a map has had.
	settingsFiles parallel.Once[string, *settings.File]
	prepared      parallel.Once[string, preparedOptions]
}

// Main runs a tool with the process's arguments, and exits. Each call of newTool must give the tool new options.
func Main(newTool func() Tool) {
	setCollectorPace()
	// A closed pipe is then an error from Write, on every system.
	signal.Ignore(syscall.SIGPIPE)
	a := app{Tool: newTool(), newTool: newTool}
	a.console = newConsole(a.Name, os.Stderr, wantsColour(os.Stderr))
	os.Exit(a.run(os.Args[1:]))
}

func (a *app) run(args []string) int {
	flags := a.flagSet()
	err := flags.Parse(args)
	switch {
	case err != nil:
		return a.usageError(suggestFlag(flags, err))
	case a.help:
		fmt.Print(a.usagePage(flags).Help())
		return exitYes
	case a.version:
		fmt.Printf("%s (mappipe) %s\n", a.Name, Version)
		return exitYes
	case a.generate != "":
		fmt.Print(a.usagePage(flags).Generate(a.generate))
		return exitYes
	}
	a.args = args
	a.flags = flags
	a.arguments = a.positionalArgs(flags)
	a.plan = a.newPlan()
	err = a.Prepare(&a.plan)
	if len(a.plan.Files) == 0 && !a.plan.NoInput {
		if (err == nil || len(args) == 0) && isTerminal(os.Stdin) {
			fmt.Fprint(os.Stderr, a.usagePage(flags).Help())
			return exitError
		}
		a.plan.Files = []string{infile.Stdio}
	}
	if err != nil {
		return a.usageError(err)
	}
	format, err := a.chooseFormat()
	if err == nil && a.plan.CheckFormat != nil {
		err = a.plan.CheckFormat(format)
	}
	if err != nil {
		return a.usageError(err)
	}
	if a.plan.LimitsMemory {
		limitMemory()
	}
	a.outputs = outfile.NewManager(a.plan.Files, a.plan.Resources, a.plan.InPlace)
	if err := a.readSettings(); err != nil {
		return a.usageError(err)
	}
	for _, warning := range a.plan.Warnings {
		a.console.warn(warning)
	}
	if a.isBatch() {
		return a.runBatch(format)
	}
	code, _ := a.runJob(a.plan.Files, a.output, format, a.console)
	return code
}

// newPlan returns the plan of a parsed command line, before the tool has prepared it.
func (a *app) newPlan() Plan {
	return Plan{Files: slices.Clone(a.arguments), To: a.to, Output: a.output, Batch: a.outDir != "", Formats: a.Formats}
}

func (a *app) isBatch() bool { return a.outDir != "" || a.plan.InPlace }

// positionalArgs returns the arguments that are not flags. Wildcards are expanded where the shell does not do that, and
// an archive stands for its levels.
func (a *app) positionalArgs(flags *pflag.FlagSet) []string {
	args := flags.Args()
	leading := 0
	if a.LeadingArgs != nil {
		leading = min(a.LeadingArgs(), len(args))
	}
	files := args[leading:]
	if infile.NeedsWildcardExpansion {
		files = infile.ExpandWildcards(files)
	}
	return slices.Concat(args[:leading], infile.ExpandArchives(files))
}

// usageError reports a mistake in the command line, and returns the exit code.
func (a *app) usageError(err error) int {
	a.console.report(err)
	if _, isPositioned := errors.AsType[*diag.Error](err); !isPositioned {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for the usage.\n", a.Name)
	}
	return exitError
}

func (a *app) flagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet(a.Name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() {}
	a.Flags(flags)
	flags.StringVar(&a.to, "to", "", "write `FORMAT`: "+strings.Join(formatNames(a.Formats), ", "))
	usage.SetChoices(flags, "to", formatNames(a.Formats)...)
	if JSONL.IsAmong(a.Formats...) {
		flags.BoolVarP(&a.jsonl, "jsonl", "j", false, "the same as --to jsonl")
	}
	flags.StringVarP(&a.output, "output", "o", "", "write to `FILE`, in the format of its extension")
	flags.StringVar(&a.outDir, "out-dir", "", "give each input its own output in `DIR`")
	flags.BoolVar(&a.noConfig, "no-config", false, "ignore the project's "+settings.FileName)
	ChoiceFlag(flags, &a.generate, "generate", "write `KIND`: the man page, or completions for bash, zsh or fish",
		usage.Kinds()...)
	flags.BoolVarP(&a.help, "help", "h", false, "show this help")
	flags.BoolVar(&a.version, "version", false, "show the version")
	return flags
}

func suggestFlag(flags *pflag.FlagSet, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, diag.Suggest("--"+unknown.GetSpecifiedName(), names))
}

func (a *app) usagePage(flags *pflag.FlagSet) usage.Page {
	return usage.Page{
		Name:      a.Name,
		Version:   Version,
		Date:      CommitTime().Format(time.DateOnly),
		Arguments: a.Arguments,
		Flags:     flags,
		Notes:     a.Notes,
		Examples:  a.Examples,
		Summary: a.Summary + "\nInput is .map, VMF, BSP or JSON lines, gzipped or not: the files, or else standard input.\n" +
			"A .pak, .zip or .pk3 stands for the compiled levels in it.",
		SeeAlso: slices.DeleteFunc(Tools(), func(name string) bool { return name == a.Name }),
	}
}
