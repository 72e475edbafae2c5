package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/tools/mapview"
	"mappipe/internal/format/asset"
	"mappipe/internal/view/replay"
	"mappipe/internal/view/scene"
	"mappipe/internal/view/server"
	"mappipe/internal/view/shot"
)

// maxSide is the most pixels across or down a picture.
const maxSide = 8192

// options is the job's options, with the flags from which prepare derives the rest of them.
type options struct {
	mapview.Options
	flags        *pflag.FlagSet
	from, lookAt string
	gameMode     toolflags.GameMode
	textures     asset.Sources
	definitions  levelflags.Definitions
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	s := &o.Shot
	s.Mode = shot.ModeView
	s.Storey = [2]float64{math.Inf(-1), math.Inf(1)}
	s.Render.Gamma = 1
	s.FPS = 20
	s.Speed = 1

	cli.ChoiceFlag(flags, &s.Mode, "mode", "draw in `MODE`: view (the default), plan, iso or columns",
		shot.ModeView, shot.ModePlan, shot.ModeIso, shot.ModeColumns)
	flags.Func("size", "the picture is `WxH` pixels (default 960x540; GIFs 640x360; plans to fit)", o.setSize)
	cli.PointFlag(flags, &s.Camera.At, "at", "put the eye at `'X Y Z'`")
	angleFlag(flags, &s.Camera.Yaw, "yaw", -3600, 3600, "face `DEGREES` anticlockwise from +x")
	angleFlag(flags, &s.Camera.Pitch, "pitch", -90, 90, "look `DEGREES` down")
	angleFlag(flags, &s.Camera.FOV, "fov", 1, 179, "see `DEGREES` from left to right (default 90)")
	flags.StringVar(&o.from, "from", "", "look out of the first entity that matches `PRED`")
	flags.StringVar(&o.lookAt, "look-at", "", "show the entities that match `PRED`, from a clear spot")
	flags.Func("z", "in a plan, draw only the storey between the heights `MIN:MAX`", o.setStorey)
	flags.BoolVar(&s.Links, "links", false, "draw the wiring as arrows")
	flags.BoolVar(&s.ShowTools, "show-tools", false, "show triggers, clips and the entities that the game hides")
	flags.BoolVar(&s.NoEntities, "no-entities", false, "leave out point entities, but not doors")
	flags.BoolVar(&s.Render.Fullbright, "fullbright", false, "skip the light")
	cli.NumberFlag(flags, &s.Render.Gamma, "gamma", 0.05, 20, "apply gamma `G`, of which less is brighter (default 1)")
	flags.BoolVar(&o.Visible, "visible", false, "write the entities that the camera sees, and no picture")
	flags.Func("time", "draw the run at `T` seconds or at its end, or animate FROM:TO", o.setTime)
	flags.BoolVar(&s.Camera.Follow, "follow", false, "the camera follows the player through the run")
	cli.NumberFlag(flags, &s.FPS, "fps", 0.1, 100, "animate at `N` frames a second (default 20)")
	cli.NumberFlag(flags, &s.Speed, "speed", 0.01, 1000, "animate `N` times as fast as the run (default 1)")
	o.gameMode.Declare(flags)
	levelflags.DeclareTextures(flags, &o.textures)
	flags.Lookup("game").Usage = levelflags.GameUsage("textures, models and a progs.dat")
	o.definitions.Declare(flags)
	flags.BoolVar(&o.Serve, "serve", false, "serve the level's page, with the simulator behind it")
	flags.Func("listen", "serve at `HOST:PORT`, or either (default 127.0.0.1:8642)", func(text string) (err error) {
		o.Address, err = server.ParseAddress(text)
		return err
	})

	// The flags that are borrowed from mapsim are hidden, since the help's notes name them.
	borrowed := pflag.NewFlagSet("mapsim", pflag.ContinueOnError)
	toolflags.DeclareSettings(borrowed, &o.Settings)
	o.Scripts.Declare(borrowed)
	borrowed.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(borrowed)
}

// angleFlag declares a flag that takes degrees from low to high. The value stays nil unless the flag is given.
func angleFlag(flags *pflag.FlagSet, value **float64, name string, low, high float64, help string) {
	flags.Func(name, help, func(text string) error {
		degrees, err := cli.ParseNumber(text, low, high)
		*value = &degrees
		return err
	})
}

func (o *options) setSize(text string) error {
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, errWidth := strconv.Atoi(across)
	height, errHeight := strconv.Atoi(down)
	if errWidth != nil || errHeight != nil || min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("expected a width and height from 1 to the limit of %d, such as 1280x720", maxSide)
	}
	o.Shot.Width = width
	o.Shot.Height = height
	return nil
}

func (o *options) setStorey(text string) error {
	if !strings.Contains(text, ":") {
		return errors.New("expected two heights, such as 0:256, of which one may be left out")
	}
	return parseRange(text, &o.Shot.Storey[0], &o.Shot.Storey[1], -scene.MaxCoord, scene.MaxCoord)
}

func (o *options) setTime(text string) (err error) {
	t := &shot.Time{To: math.Inf(1), IsRange: strings.Contains(text, ":")}
	o.Shot.Time = t
	switch {
	case t.IsRange:
		err = parseRange(strings.TrimSuffix(text, "end"), &t.From, &t.To, 0, replay.MaxDuration)
	case text == "end":
		t.From = math.Inf(1)
	default:
		t.From, err = cli.ParseNumber(text, 0, replay.MaxDuration)
	}
	return err
}

// parseRange reads "FROM:TO", where each number is from low to high. An end that is left out keeps its value.
func parseRange(text string, from, to *float64, low, high float64) (err error) {
	first, last, _ := strings.Cut(text, ":")
	ends := [2]*float64{from, to}
	for i, word := range [2]string{first, last} {
		word = strings.TrimSpace(word)
		if word == "" {
			continue
		}
		*ends[i], err = cli.ParseNumber(word, low, high)
		if err != nil {
			return err
		}
	}
	if *from > *to {
		return errors.New("expected the lesser number first")
	}
	return nil
}
