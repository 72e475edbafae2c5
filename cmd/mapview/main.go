// Mapview draws a level from its source.
package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/geom"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/asset"
	"mappipe/internal/sim"
	"mappipe/internal/view/render"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
	"mappipe/internal/view/server"
)

// maxSide is the most pixels across or down a picture.
const maxSide = 8192

// The modes.
const (
	view    = "view"
	plan    = "plan"
	iso     = "iso"
	columns = "columns"
)

type options struct {
	flags    *pflag.FlagSet
	mode     string
	gameMode toolflags.GameMode

	camera       render.Camera
	at           *geom.Vec
	from, lookAt selector
	follow       bool
	storey       [2]float64

	look                                  render.Options
	links, showTools, noEntities, visible bool

	// time is the first and the last moment, which is infinite for the end of the run.
	time       [2]float64
	isSpan     bool
	fps, speed float64
	numbered   *framePattern

	sources     asset.Sources
	textures    *asset.Cache
	definitions levelflags.Definitions

	serve    bool
	served   string // the file
	address  server.Address
	settings sim.Settings
	scripts  toolflags.Scripts
}

// selector is a flag that takes a predicate.
type selector struct {
	flag, text string
	*query.Predicate
}

func main() {
	o := options{
		mode: view, camera: render.Camera{FOV: 90}, look: render.Options{Gamma: 1}, fps: 20, speed: 1,
		storey: [2]float64{math.Inf(-1), math.Inf(1)}, time: [2]float64{0, math.Inf(1)},
	}
	cli.Main(cli.Tool{
		Name:      "mapview",
		Arguments: "[FILE...]",
		Summary:   "Draw a level: as the player sees it, textured and lit, as a plan, or as a page to explore.",
		Notes: `
The camera is at the player's start. What has no start, or no world, is framed to fit.
Without a run, doors, lifts and monsters are where the map has them.
Findings in the input are marked. Given the output of mapsim --pass, --time draws a moment, and a
GIF or a name with %d for numbered frames animates the run. A terminal shows the picture itself.
An HTML page needs nothing else, and has a timeline for a run. With --serve the level is played in it, and
loaded again whenever it is saved. A page takes mapsim's --script, -I, --no-sibling and --engine, and --serve also
its --god, --notarget, --no-patrol, --gravity, --runes, --seed and --keep-going.`,
		Examples: `
  mapview level.map -o start.png
  mapview --at '480 -64 120' --yaw 90 --pitch 10 --size 1920x1080 level.map -o hall.jpg
  mapview --look-at item_key1 --game ~/quake level.map
  entgraph --lint --pass level.map | mapview --mode plan --links -o plan.svg
  mapsim --play route.play --pass level.map | mapview --follow -o run.gif
  mapsim --play route.play --pass level.map | mapview -o run.html
  mapview --serve level.map
  mapview --visible --from info_player_start level.map | mapgrep -c 'monster_*'
  mapview --size 320x180 --out-dir thumbnails maps/*.map`,
		Formats: []cli.Format{cli.PNG, cli.JPEG, cli.PPM, cli.GIF, cli.SVG, cli.HTML, cli.Terminal, cli.Blocks, cli.JSONL, cli.Map, cli.VMF},
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.run,
	})
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	cli.ChoiceFlag(flags, &o.mode, "mode", "draw in `MODE`: view (the default), plan, iso or columns", view, plan, iso, columns)
	flags.Func("size", "the picture is `WxH` pixels (default 960x540; GIFs 640x360; plans to fit)", o.setSize)
	cli.PointFlag(flags, &o.at, "at", "put the eye at `'X Y Z'`")
	cli.NumberFlag(flags, &o.camera.Yaw, "yaw", -3600, 3600, "face `DEGREES` anticlockwise from +x")
	cli.NumberFlag(flags, &o.camera.Pitch, "pitch", -90, 90, "look `DEGREES` down")
	cli.NumberFlag(flags, &o.camera.FOV, "fov", 1, 179, "see `DEGREES` from left to right (default 90)")
	flags.StringVar(&o.from.text, "from", "", "look out of the first entity that matches `PRED`")
	flags.StringVar(&o.lookAt.text, "look-at", "", "show the entities that match `PRED`, from a clear spot")
	flags.Func("z", "in a plan, draw only the storey between the heights `MIN:MAX`", o.setStorey)
	flags.BoolVar(&o.links, "links", false, "draw the wiring as arrows")
	flags.BoolVar(&o.showTools, "show-tools", false, "show triggers, clips and the entities that the game hides")
	flags.BoolVar(&o.noEntities, "no-entities", false, "leave out point entities, but not doors")
	flags.BoolVar(&o.look.Fullbright, "fullbright", false, "skip the light")
	cli.NumberFlag(flags, &o.look.Gamma, "gamma", 0.05, 20, "apply gamma `G`, of which less is brighter (default 1)")
	flags.BoolVar(&o.visible, "visible", false, "write the entities that the camera sees, and no picture")
	flags.Func("time", "draw the run at `T` seconds or at its end, or animate FROM:TO", o.setTime)
	flags.BoolVar(&o.follow, "follow", false, "the camera follows the player through the run")
	cli.NumberFlag(flags, &o.fps, "fps", 0.1, 100, "animate at `N` frames a second (default 20)")
	cli.NumberFlag(flags, &o.speed, "speed", 0.01, 1000, "animate `N` times as fast as the run (default 1)")
	o.gameMode.Declare(flags)
	levelflags.DeclareTextures(flags, &o.sources)
	flags.Lookup("game").Usage = "take textures and models from a game's `DIR`, with its PAK and PK3 files"
	o.definitions.Declare(flags)
	flags.BoolVar(&o.serve, "serve", false, "serve the level's page, with the simulator behind it")
	flags.Func("listen", "serve at `HOST:PORT`, or either (default 127.0.0.1:8642)", func(text string) (err error) {
		o.address, err = server.ParseAddress(text)
		return err
	})
	// The notes name these.
	borrowed := pflag.NewFlagSet("mapsim", pflag.ContinueOnError)
	toolflags.DeclareSettings(borrowed, &o.settings)
	o.scripts.Declare(borrowed)
	borrowed.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(borrowed)
}

func (o *options) setSize(text string) error {
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, errWidth := strconv.Atoi(across)
	height, errHeight := strconv.Atoi(down)
	if errWidth != nil || errHeight != nil || min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("expected a width and height from 1 to the limit of %d, such as 1280x720", maxSide)
	}
	o.camera.Width = width
	o.camera.Height = height
	return nil
}

// parseSpan reads "A:B" into a range, of which an end that is left out stays as it is.
func parseSpan(text string, span *[2]float64, least, most float64) (err error) {
	first, last, _ := strings.Cut(text, ":")
	for k, word := range [2]string{first, last} {
		word = strings.TrimSpace(word)
		if word != "" && err == nil {
			span[k], err = cli.ParseNumber(word, least, most)
		}
	}
	if err == nil && span[0] > span[1] {
		return errors.New("expected the lesser number first")
	}
	return err
}

func (o *options) setStorey(text string) error {
	if !strings.Contains(text, ":") {
		return errors.New("expected two heights, such as 0:256, of which one may be left out")
	}
	return parseSpan(text, &o.storey, -scene.MaxCoord, scene.MaxCoord)
}

func (o *options) setTime(text string) (err error) {
	o.time = [2]float64{0, math.Inf(1)}
	o.isSpan = strings.Contains(text, ":")
	switch {
	case o.isSpan:
		return parseSpan(strings.TrimSuffix(text, "end"), &o.time, 0, replay.MaxDuration)
	case text == "end":
		o.time[0] = math.Inf(1)
	default:
		o.time[0], err = cli.ParseNumber(text, 0, replay.MaxDuration)
	}
	return err
}
