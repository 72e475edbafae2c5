package main

import (
	"errors"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/cli/tools/mapgrep"
	"mappipe/internal/edit/query"
)

// options is the job's options, with the flags from which prepare derives the rest of them.
type options struct {
	mapgrep.Options
	predicates []string
	ignoreCase bool
}

func (o *options) declare(flags *pflag.FlagSet) {
	flags.StringArrayVarP(&o.predicates, "predicate", "e", nil, "match `PRED`; given several times, match any of them")
	flags.BoolVarP(&o.Invert, "invert-match", "v", false, "keep what does not match")
	flags.BoolVarP(&o.ignoreCase, "ignore-case", "i", false, "ignore case in keys and values")
	flags.BoolVarP(&o.Count, "count", "c", false, "print only the number of matches in each input")
	flags.BoolVarP(&o.ListFiles, "files-with-matches", "l", false, "print only the names of the maps that have a match")
	flags.BoolVarP(&o.Quiet, "quiet", "q", false, "print nothing, and stop at the first match")
	flags.IntVarP(&o.MaxCount, "max-count", "m", -1, "stop reading an input after `N` matches")
	flags.Lookup("max-count").DefValue = "0" // so that the help shows no default
}

// leadingArgs counts the arguments that are not files: without -e, the first argument is the predicate.
func (o *options) leadingArgs() int {
	if len(o.predicates) == 0 {
		return 1
	}
	return 0
}

// prepare compiles the predicates.
func (o *options) prepare(plan *cli.Plan) (err error) {
	if len(o.predicates) == 0 {
		if len(plan.Files) == 0 {
			return errors.New("a predicate is needed, such as 'monster_*'")
		}
		o.predicates = plan.Files[:1]
		plan.Files = plan.Files[1:]
	}
	plan.Default = &cli.SameAsInput
	plan.AnyYes = true
	o.LabelCounts = len(plan.Files) > 1
	if o.Count || o.ListFiles || o.Quiet {
		plan.Forced = &cli.Text
	}
	o.Predicate, err = query.Compile(o.predicates, o.ignoreCase)
	return err
}
