// Mapgrep keeps the entities, or other records, that match a predicate.
package main

import (
	"errors"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/edit/query"
)

const predicates = `
Predicates:
  monster_*                     the classname matches the glob
  target=t1?  target!=t1        the value matches the glob, or doesn't; target=* means it is there
  message~'(?i)secret'          the value matches the regular expression; !~ if it doesn't
  wait<0  origin.z>=100         numbers compare so
  spawnflags&256                all those bits are set
  @texture=sky*  @mode=hard     a derived fact matches; the others are @id @line @type @file
                                @game @brushes @patches @layer @group
  near(X Y Z, RADIUS)           the place is there; also within(X Y Z, X Y Z)
  and  or  not  ( )             as usual; "and" may be left out

The exit code is 0 if something matched, 1 if nothing did, and 2 after an error.`

type options struct {
	predicates                      []string
	invert, ignoreCase              bool
	count, listFiles, quiet, labels bool
	limit                           int
	predicate                       *query.Predicate
}

func main() {
	var o options
	cli.Main(cli.Tool{
		Name:      "mapgrep",
		Arguments: "PREDICATE [FILE...]",
		Summary:   "Keep the entities or other records that match. The output has the input's format unless told otherwise.",
		Notes:     predicates,
		Examples: `
  mapgrep --to text 'func_door wait<0' level.map
  mapgrep -c 'monster_* @mode=hard' maps/*.map
  mapgrep -v 'trigger_*' level.map | brushmesh -o level.obj
  mapsim -e 'fire gate' -e 'wait 3' level.map | mapgrep event=move`,
		Formats: []cli.Format{cli.Map, cli.VMF, cli.JSONL, cli.Text},
		Flags: func(flags *pflag.FlagSet) {
			flags.StringArrayVarP(&o.predicates, "predicate", "e", nil, "match `PRED`; given several times, match any of them")
			flags.BoolVarP(&o.invert, "invert-match", "v", false, "keep what does not match")
			flags.BoolVarP(&o.ignoreCase, "ignore-case", "i", false, "ignore case in keys and values")
			flags.BoolVarP(&o.count, "count", "c", false, "print only the number of matches in each input")
			flags.BoolVarP(&o.listFiles, "files-with-matches", "l", false, "print only the names of the maps that have a match")
			flags.BoolVarP(&o.quiet, "quiet", "q", false, "print nothing, and stop at the first match")
			flags.IntVarP(&o.limit, "max-count", "m", -1, "stop reading an input after `N` matches")
			flags.Lookup("max-count").DefValue = "0" // so that the help shows no default
		},
		LeadingArgs: o.words,
		Prepare:     o.prepare,
		Run:         o.grep,
	})
}

// words counts the arguments that are no files: without -e, the first is the predicate.
func (o *options) words() int {
	if len(o.predicates) == 0 {
		return 1
	}
	return 0
}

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
	o.labels = len(plan.Files) > 1
	if o.count || o.listFiles || o.quiet {
		plan.Forced = &cli.Text
	}
	o.predicate, err = query.Compile(o.predicates, o.ignoreCase)
	return err
}
