// Mapsim runs a level's machines from its source.
package main

import (
	"errors"
	"slices"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/diag"
	"mappipe/internal/game"
	"mappipe/internal/mapfile"
	"mappipe/internal/play"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

// script is one -e or --play.
type script struct {
	text   string
	isFile bool
}

type options struct {
	cli.Mode
	god, keepGoing, pass bool
	scripts              []script
	commands             []play.Command
}

func main() {
	var o options
	cli.Main(cli.Tool{
		Name:      "mapsim",
		Arguments: "[FILE...]",
		Summary:   "Run a level's doors, buttons, lifts, triggers and lights, and write what happens as events.",
		Notes: `
Commands, in the order given (#ID is an entity's place in the file, as mapgrep shows it):
  wait SECONDS               let time pass, at 72 ticks a second
  fire NAME                  use every entity with that targetname
  touch #ID                  bump a button or door, or enter a trigger
  damage #ID|player POINTS   shoot something
  place X Y Z [YAW]          put the player there
  give CLASSNAME             hand him item_key1 or item_key2
  state [player]             write where everything is

--to map writes the level as it stands at the end, instead of the events.
Nothing collides, falls or walks: the player stays where he is put, and monsters are inert.`,
		Examples: `
  mapsim -e 'fire gate' -e 'wait 5' level.map | mapgrep --to text event=move
  mapsim --play route.play --skill 2 level.map -o events.jsonl
  mapsim -e 'touch #12' -e 'wait 3' --to map level.map | mapview -o after.png`,
		Formats: []cli.Format{cli.JSONL, cli.Map},
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.run,
	})
}

func (o *options) declare(flags *pflag.FlagSet) {
	add := func(isFile bool) func(string) error {
		return func(text string) error {
			o.scripts = append(o.scripts, script{text, isFile})
			return nil
		}
	}
	flags.FuncP("execute", "e", "run `COMMAND`; may be repeated", add(false))
	flags.Func("play", "run the commands in `FILE`, one a line", add(true))
	cli.ModeFlags(flags, &o.Mode)
	flags.BoolVar(&o.god, "god", false, "the player loses no health")
	flags.BoolVar(&o.keepGoing, "keep-going", false, "only warn of what would crash the real game")
	cli.PassFlag(flags, &o.pass)

	// These are accepted, though nothing that they govern is simulated.
	flags.Bool("notarget", false, "monsters take no notice of the player (they never do)")
	flags.Bool("no-patrol", false, "monsters do not walk their paths (they never do)")
	cli.NumberFlag(flags, new(float64), "gravity", -1e6, 1e6, "gravity is `N` (no effect: nothing falls)")
	flags.Int64("seed", 0, "seed chance with `N` (no effect: nothing is random)")
}

func (o *options) prepare(plan *cli.Plan) error {
	if o.pass {
		plan.Formats = []cli.Format{cli.JSONL}
	}
	given := 0
	for _, s := range o.scripts {
		// The commands given with -e count as the lines of one file.
		start, text := diag.Pos{File: "-e", Line: given + 1}, s.text
		switch {
		case !s.isFile:
			given += 1 + diag.CountLines(text)
		case s.text == "-" && (len(plan.Files) == 0 || slices.Contains(plan.Files, "-")):
			return errors.New("--play - takes standard input, so the map must be a file")
		default:
			var err error
			if start, text, err = cli.ReadText(s.text); err != nil {
				return err
			}
		}
		commands, err := play.Parse(start, text)
		if err != nil {
			return err
		}
		o.commands = append(o.commands, commands...)
	}
	return nil
}

func (o *options) run(job *cli.Job) error {
	settings := sim.Settings{Skill: o.Skill, Deathmatch: o.Deathmatch, God: o.god, KeepGoing: o.keepGoing}
	records, text := stream.NewEncoder(job.Out), mapfile.NewWriter(job.Out, job.Warn)
	out, toMap := play.Output{Event: records.Event, Warn: job.Warn}, job.Format == cli.Map.Name
	if toMap {
		out.Event = func(stream.Event) error { return nil }
	}
	err := job.EachMap(func(doc *stream.Document) error {
		if o.pass {
			if err := records.CopyAll(doc); err != nil {
				return err
			}
		}
		world, err := play.Run(doc.Map, game.Quake{}, settings, o.commands, out)
		if err != nil || !toMap {
			return err
		}
		return text.Write(game.Snapshot(world))
	})
	if err != nil {
		return err
	}
	if len(o.scripts) == 0 && !toMap && !o.pass && !job.Failed() {
		job.Warn(errors.New("no commands, so no events; try -e 'wait 10' or -e state"))
	}
	return text.Close()
}
