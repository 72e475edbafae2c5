// Mapsim plays a level from its source.
package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
)

// commandSource is one -e or --play.
type commandSource struct {
	text     string
	isFile   bool
	commands []play.Command
	// live marks standard input, while its commands are to be read one at a time.
	live bool
}

type options struct {
	flags *pflag.FlagSet
	solverFlags
	mode     toolflags.GameMode
	settings sim.Settings
	pass     bool
	sources  []commandSource

	scripts       toolflags.Scripts
	check, disasm bool
	isEmpty       bool // there is no map
}

var runFormats = []cli.Format{cli.JSONL, cli.Text, cli.Print, cli.Map, cli.VMF}

func main() {
	var o options
	cli.Main(cli.Tool{
		Name:      "mapsim",
		Arguments: "[FILE...]",
		Summary:   "Play a level as Quake does, with its script and connections, and write what happens. Monsters do not fight.",
		Notes: "Commands, in the order given:\n" + play.Help() + `
The output is a timeline on a terminal, and JSON lines elsewhere. --to map writes the level as it
stands at the end, and --to print only what its script prints. With a script and no commands the run
lasts until the threads end, up to an hour; with --script and no FILE the world is empty. The exit
code is 1 if an expectation fails, or names what does not exist.

--solve writes a route whatever --to says. If it finds none it writes a finding, as text (the
default), jsonl, github or sarif, and the exit code is 1. So it is if --reach misses anything.`,
		Examples: `
  mapsim -e 'fire gate' -e 'wait 5' level.map
  mapsim -e 'touch (func_button target=gate)' -e 'wait 3' -e 'expect func_door event=stop' level.map
  mapsim --play route.play --skill 2 level.map | mapgrep event=damage
  mapsim --play - level.map
  mapsim --solve --skill 2 level.map -o hard.play
  mapsim --reach --goal trigger_secret level.map
  mapsim --script hello.script --to print
  mapsim -e 'input key_1 Press' -e 'wait 1' keypad.vmf
  mapsim -e 'touch #12' -e 'wait 3' --to map level.map | mapview -o after.png`,
		Formats: append(slices.Clip(runFormats), cli.Play, cli.GitHub, cli.SARIF),
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.run,
	})
}

func (o *options) declare(flags *pflag.FlagSet) {
	add := func(isFile bool) func(string) error {
		return func(text string) error {
			o.sources = append(o.sources, commandSource{text: text, isFile: isFile})
			return nil
		}
	}
	flags.FuncP("execute", "e", "run `COMMAND`; may be repeated", add(false))
	flags.Func("play", "run the commands in `FILE`, one a line; with - answer each as it is typed", add(true))
	o.flags = flags
	o.solverFlags.declare(flags)
	o.mode.Declare(flags)
	toolflags.DeclareSettings(flags, &o.settings)
	o.scripts.Declare(flags)
	flags.BoolVar(&o.check, "check", false, "compile the script, and do not run")
	flags.BoolVar(&o.disasm, "disasm", false, "list the script's bytecode, and do not run")
	toolflags.DeclarePass(flags, &o.pass)
}

func (o *options) prepare(plan *cli.Plan) (err error) {
	o.settings.Skill = o.mode.Skill
	o.settings.Deathmatch = o.mode.Deathmatch
	plan.OnTerminal = &cli.Text
	if err := cmp.Or(o.prepareScripts(plan), o.prepareSolving(plan)); err != nil {
		return err
	}
	if o.pass {
		plan.Formats = []cli.Format{cli.JSONL}
		plan.OnTerminal = nil
	}
	given, listening := 0, false
	for i := range o.sources {
		// The commands given with -e count as the lines of one file.
		s := &o.sources[i]
		start := diag.Pos{File: "-e", Line: given + 1}
		text := s.text
		switch {
		case !s.isFile:
			given += 1 + diag.CountLines(text)
		case s.text == "-" && slices.Contains(o.scripts.Files, "-"):
			return errors.New("--play - and --script - cannot both take standard input")
		case s.text == "-" && (len(plan.Files) == 0 && !o.isEmpty || slices.Contains(plan.Files, "-")):
			return errors.New("--play - takes standard input, so the map must be a file")
		case s.text == "-" && len(plan.Files) <= 1:
			s.live = !listening
			listening = true
			continue
		default:
			plan.Resources = append(plan.Resources, s.text)
			start, text, err = infile.ReadText(s.text)
			if err != nil {
				return err
			}
		}
		s.commands, err = play.Parse(start, text)
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *options) prepareScripts(plan *cli.Plan) error {
	// A script among the files is meant as one.
	plan.Files = slices.DeleteFunc(plan.Files, func(file string) bool {
		isScript := strings.EqualFold(filepath.Ext(file), infile.ScriptExtension)
		if isScript {
			o.scripts.Files = append(o.scripts.Files, file)
		}
		return isScript
	})
	o.isEmpty = len(o.scripts.Files) > 0 && len(plan.Files) == 0
	plan.NoInput = o.isEmpty
	if o.isEmpty && plan.Batch {
		return errors.New("--out-dir gives each map its own output, and there is none")
	}
	if o.isEmpty {
		// The empty world is named after the script, and has none of its own.
		o.scripts.NoSibling = true
	}
	if o.disasm {
		plan.Forced = &cli.Text
	}
	return o.scripts.Prepare(plan)
}
