// Package cli is what the six programs share: flags and help, inputs, the
// choice of output format, files that are replaced whole, batches, messages and
// exit codes.
//
// A program describes itself as a [Tool], and does its work one [Job] at a
// time: some inputs and one output. Without --out-dir there is one job, and
// with it one for each input, several at once.
package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/usage"
)

// The exit codes.
const (
	exitYes   = 0
	exitNo    = 1
	exitError = 2
)

// Tool describes a program.
type Tool struct {
	Name      string
	Arguments string // for the usage line
	Summary   string
	Notes     string // shown after the flags
	Examples  string
	Formats   []Format

	// Flags declares the program's own flags.
	Flags func(*pflag.FlagSet)
	// LeadingArgs tells, once the flags are read, how many arguments come before the files. It is optional.
	LeadingArgs func() int
	// Prepare checks the flags, and may change the plan. It is optional.
	Prepare func(*Plan) error
	// Run does one job. With --out-dir it is called from several goroutines.
	Run func(*Job) error
}

// Plan is what the command line asks for.
type Plan struct {
	Files []string
	// Resources lists the files that flags name to be read. They are never written over.
	Resources  []string
	To, Output string // as --to and -o give them
	Batch      bool   // each input gets its own output
	// InPlace makes a batch in which each input is its own output.
	InPlace bool
	// NoInput tells that the job reads nothing.
	NoInput bool
	Formats []Format // those on offer
	// Default is the format unless --to or -o says otherwise: the first on
	// offer if it is not set.
	Default *Format
	// OnTerminal, if set, is the default when standard output is a terminal.
	OnTerminal *Format
	// Forced, if set, is the format whatever --to says.
	Forced *Format
	// CheckFormat, if set, may refuse the format once it is known.
	CheckFormat func(Format) error
	// AnyYes makes the answer of a batch yes if that of any job is, and not only if all are.
	AnyYes bool
	// Warnings are about the command line, and are told once.
	Warnings []error

	// writesParts tells that the jobs of a batch write only through [Job.WritePart].
	writesParts bool
}

// commonFlags are the flags that every tool has.
type commonFlags struct {
	to, output, outDir   string
	generate             string
	jsonl, help, version bool
}

// app is one run of a tool.
type app struct {
	Tool
	commonFlags
	plan    Plan
	console *console
	pending pendingFiles
	claims  claims

	inputs, resources []os.FileInfo // of the plan's files, and of what it also reads
}

// gcPercent is how far the heap may grow between garbage collections. Nearly all that a run allocates stays in use,
// so Go's default of 100 wastes time. A higher value would let garbage take too much memory on large inputs.
const gcPercent = 400

// Main runs a tool with the process's arguments, and exits.
func Main(tool Tool) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// A closed pipe is then an error from Write, on every system.
	signal.Ignore(syscall.SIGPIPE)
	a := app{Tool: tool, console: newConsole(tool.Name, os.Stderr, wantsColour(os.Stderr))}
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
	a.plan = Plan{Files: a.arguments(flags), To: a.to, Output: a.output, Batch: a.outDir != "", Formats: a.Formats}
	if a.Prepare != nil {
		err = a.Prepare(&a.plan)
	}
	if len(a.plan.Files) == 0 && !a.plan.NoInput {
		if (err == nil || len(args) == 0) && isTerminal(os.Stdin) {
			fmt.Fprint(os.Stderr, a.usagePage(flags).Help())
			return exitError
		}
		a.plan.Files = []string{standardStream}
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
	a.inputs, a.resources = statAll(a.plan.Files), statAll(a.plan.Resources)
	for _, warning := range a.plan.Warnings {
		a.console.warn(warning)
	}
	if a.isBatch() {
		return a.runBatch(format)
	}
	code, _ := a.runJob(a.plan.Files, a.output, format, a.console)
	return code
}

func (a *app) isBatch() bool { return a.outDir != "" || a.plan.InPlace }

// arguments returns those that are no flags.
func (a *app) arguments(flags *pflag.FlagSet) []string {
	arguments := flags.Args()
	words := 0
	if !expandsWildcards {
		return arguments
	}
	if a.LeadingArgs != nil {
		words = min(a.LeadingArgs(), len(arguments))
	}
	return slices.Concat(arguments[:words], expandWildcards(arguments[words:]))
}

// usageError reports a fault in the command line.
func (a *app) usageError(err error) int {
	a.console.report(err)
	if _, placed := errors.AsType[*diag.Error](err); !placed {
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
	if slices.ContainsFunc(a.Formats, JSONL.is) {
		flags.BoolVarP(&a.jsonl, "jsonl", "j", false, "the same as --to jsonl")
	}
	flags.StringVarP(&a.output, "output", "o", "", "write to `FILE`, in the format of its extension")
	flags.StringVar(&a.outDir, "out-dir", "", "give each input its own output in `DIR`")
	ChoiceFlag(flags, &a.generate, "generate", "write `KIND`: the man page, or completions for bash, zsh or fish", usage.Kinds()...)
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
		Name: a.Name, Version: Version, Date: CommitTime().Format(time.DateOnly), Arguments: a.Arguments, Flags: flags, Notes: a.Notes, Examples: a.Examples,
		Summary: a.Summary + "\nInput is .map, VMF or JSON lines, gzipped or not: the files, or else standard input.",
		SeeAlso: slices.DeleteFunc(Tools(), func(name string) bool { return name == a.Name }),
	}
}
