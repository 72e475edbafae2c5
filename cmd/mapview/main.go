// Mapview draws a level from its source.
package main

import (
	"mappipe/internal/cli"
)

func main() { cli.Main(newTool) }

func newTool() cli.Tool {
	var o options
	return cli.Tool{
		Name:      "mapview",
		Arguments: "[FILE...]",
		Summary:   "Draw a level: as the player sees it, textured and lit, as a plan, or as a page to explore.",
		Notes: `
The camera is at the player's start. What has no start, or no world, is framed to fit.
Without a run, doors, lifts and monsters are where the map has them.
Findings and changes in the input are marked. Given the output of mapsim --pass, --time draws a moment,
and a GIF or a name with %d for numbered frames animates the run. A terminal shows the picture itself.
An HTML page needs nothing else, and has a timeline for a run. With --serve the level is played in it, and
loaded again whenever it is saved. A page takes mapsim's --script, -I, --no-sibling and --engine, and --serve also
its --god, --notarget, --no-patrol, --gravity, --runes, --seed and --keep-going.`,
		Examples: `
  mapview level.map -o start.png
  mapview --at '480 -64 120' --yaw 90 --pitch 10 --size 1920x1080 level.map -o hall.jpg
  mapview --look-at item_key1 --game ~/quake level.map
  entgraph --lint --pass level.map | mapview --mode plan --links -o plan.svg
  mapcat --diff --pass old.map new.map | mapview --mode plan -o changes.png
  mapsim --play route.play --pass level.map | mapview --follow -o run.gif
  mapsim --play route.play --pass level.map | mapview -o run.html
  mapview --serve level.map
  mapview --visible --from info_player_start level.map | mapgrep -c 'monster_*'
  mapview --size 320x180 --out-dir thumbnails maps/*.map`,
		Formats: []cli.Format{
			cli.PNG, cli.JPEG, cli.PPM, cli.GIF, cli.SVG, cli.HTML, cli.Terminal, cli.Blocks,
			cli.JSONL, cli.Map, cli.VMF,
		},
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.Run,
		Options: &o.Options,
	}
}
