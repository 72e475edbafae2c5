// Mapsim plays a level from its source.
package main

import (
	"slices"

	"mappipe/internal/cli"
	"mappipe/internal/sim/play"
)

func main() { cli.Main(newTool) }

func newTool() cli.Tool {
	var o options
	return cli.Tool{
		Name:      "mapsim",
		Arguments: "[FILE...]",
		Summary:   "Play a level as Quake or its mod does, and write what happens.",
		Notes: "Commands, in the order given:\n" + play.Help() + `
The game is the progs.dat that --game leads to, or that of the mod round the map. With none the
built-in rules run, with the map's script and connections, and there monsters do not fight.

The output is a timeline on a terminal, and JSON lines elsewhere. --to map writes the level as it
stands at the end, and --to print only what the game prints. With a script and no commands the run
lasts until the threads end, up to an hour; with --script and no FILE the world is empty. The exit
code is 1 if an expectation fails, or names what does not exist.

--solve writes a route whatever --to says. If it finds none it writes a finding, as text (the
default), jsonl, github or sarif, and the exit code is 1. So it is if --reach misses anything,
or --stuck finds anything. In a mod the solver plays as with --peaceful.`,
		Examples: `
  mapsim -e 'fire gate' -e 'wait 5' level.map
  mapsim -e 'touch (func_button target=gate)' -e 'wait 3' -e 'expect func_door event=stop' level.map
  mapsim --play route.play --skill 2 level.map | mapgrep event=damage
  mapsim --play - level.map
  mapsim --game mymod --trace -e 'move 1 forward=400 attack' level.map
  mapsim --solve --skill 2 level.map -o hard.play
  mapsim --reach --goal trigger_secret level.map
  mapsim --stuck --pass level.map | mapview -o way-in.gif
  mapsim --report maps/*.map
  mapsim --script hello.script --to print
  mapsim -e 'input key_1 Press' -e 'wait 1' keypad.vmf
  mapsim -e 'touch #12' -e 'wait 3' --to map level.map | mapview -o after.png`,
		Formats: slices.Concat(runFormats, solverFormats),
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.Run,
		Options: &o.Options,
	}
}
