package main

import (
	"errors"
	"fmt"

	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/tools/mapview"
	"mappipe/internal/level/classes"
	"mappipe/internal/view/scene"
	"mappipe/internal/view/shot"
)

// visibleFormats are the formats in which --visible writes entities.
var visibleFormats = []cli.Format{cli.JSONL, cli.Map, cli.VMF}

// prepare checks that the flags agree, and opens what they name.
func (o *options) prepare(plan *cli.Plan) error {
	if err := o.checkFlags(); err != nil {
		return err
	}
	plan.OnTerminal = &cli.Terminal
	plan.CheckFormat = func(format cli.Format) error {
		if !o.isPage(format) {
			plan.UnusedSettings = []string{"script", "include"}
		}
		return o.checkFormat(format)
	}
	if o.Visible {
		plan.Formats = visibleFormats
		plan.OnTerminal = nil
		plan.AnyYes = true
	} else {
		o.FramePattern = mapview.ParseFramePattern(plan.Output)
	}
	if o.Serve {
		plan.Forced = &cli.Text
		if len(plan.Files) > 1 {
			return errors.New("--serve takes one map")
		}
		o.ServedFile = infile.Stdio
		if len(plan.Files) == 1 {
			o.ServedFile = plan.Files[0]
		}
	}
	o.Settings.Skill = o.gameMode.Skill
	if err := o.Scripts.Prepare(plan); err != nil {
		return err
	}
	return o.prepareShot(plan)
}

// prepareShot fills in the options of the shot that no flag sets directly.
func (o *options) prepareShot(plan *cli.Plan) (err error) {
	s := &o.Shot
	s.GameModes = classes.ModeFor(o.gameMode.Skill, o.gameMode.Deathmatch)
	o.definitions.Mods.Folders = o.textures.Games
	s.Rules = new(toolflags.GameChoice).Rules(&o.definitions)
	s.NewGame = toolflags.NewGame
	s.Engine = o.Settings.Engine
	s.Camera.From, err = o.selector("from", o.from)
	if err != nil {
		return err
	}
	s.Camera.LookAt, err = o.selector("look-at", o.lookAt)
	if err != nil {
		return err
	}
	if err := o.definitions.Prepare(plan); err != nil {
		return err
	}
	s.Textures, err = levelflags.OpenTextures(plan, o.textures)
	return err
}

// selector compiles the predicate of a flag, or returns nil if the flag is not given.
func (o *options) selector(flag, predicate string) (*shot.Selector, error) {
	if !o.flags.Changed(flag) {
		return nil, nil
	}
	return shot.NewSelector(predicate)
}

// givenFlags returns the named flags that are on the command line, with their dashes.
func (o *options) givenFlags(names ...string) (given []string) {
	for _, name := range names {
		if o.flags.Changed(name) {
			given = append(given, "--"+name)
		}
	}
	return given
}

func (o *options) isTimeRange() bool { return o.Shot.Time != nil && o.Shot.Time.IsRange }

func (o *options) isPage(format cli.Format) bool { return o.Serve || format.IsAmong(cli.HTML) }

func (o *options) checkFlags() error {
	const minIsoPitch = 5 // degrees
	s := &o.Shot
	placing := o.givenFlags("at", "from", "follow")
	forPerspective := o.givenFlags("at", "from", "fov", "visible")
	forServer := o.givenFlags("listen", "god", "notarget", "no-patrol", "gravity", "runes", "seed", "keep-going")
	forOutput := o.givenFlags("to", "jsonl", "output", "out-dir", "visible", "time", "follow")
	switch {
	case !o.Serve && len(forServer) > 0:
		return fmt.Errorf("%s is for --serve", forServer[0])
	case o.Serve && len(forOutput) > 0:
		return fmt.Errorf("%s cannot be used with --serve, which plays the level in a browser", forOutput[0])
	case len(placing) > 1:
		return fmt.Errorf("%s and %s cannot be used together, since each places the camera", placing[0], placing[1])
	case s.Camera.At != nil && s.Camera.At.Len() >= scene.MaxCoord:
		return fmt.Errorf("--at is farther from the origin than the limit of %d", scene.MaxCoord)
	case s.IsFloorPlan() && len(forPerspective) > 0:
		return fmt.Errorf("%s is for --mode view and columns; on a plan, --look-at and --z choose a part", forPerspective[0])
	case !s.IsFloorPlan() && o.flags.Changed("z"):
		return errors.New("--z is for --mode plan and iso")
	case s.Mode == shot.ModePlan && s.Camera.Pitch != nil:
		return errors.New("a plan looks straight down; --mode iso takes --pitch")
	case s.Mode == shot.ModeIso && s.Camera.Pitch != nil && *s.Camera.Pitch < minIsoPitch:
		return errors.New("--mode iso looks down, so --pitch must be from 5 to 90")
	case o.Visible && o.isTimeRange():
		return errors.New("--visible answers for one moment, so --time must be one number")
	}
	return nil
}

func (o *options) checkFormat(format cli.Format) error {
	const maxGIFRate = 50 // frames a second; browsers slow a faster GIF down
	isPage := o.isPage(format)
	isGIF := format.IsAmong(cli.GIF)
	forPage := o.givenFlags("script", "include", "no-sibling", "engine")
	forPicture := o.givenFlags("size", "fps", "speed")
	switch {
	case !isPage && len(forPage) > 0:
		return fmt.Errorf("%s is for a page: -o level.html, or --serve", forPage[0])
	case isPage && o.Shot.Mode != shot.ModeView:
		return fmt.Errorf("a page shows the level in the first person; --mode %s is for a picture", o.Shot.Mode)
	case isPage && len(forPicture) > 0:
		return fmt.Errorf("%s is for a picture, and not for a page", forPicture[0])
	case isPage && o.isTimeRange():
		return errors.New("a page has all of the run, so --time must be one number: the moment at which it opens")
	case format.IsAmong(visibleFormats...) && !o.Visible:
		return fmt.Errorf("%s is for the entities that --visible writes, and not for a picture", format.Name)
	case format.IsAmong(cli.SVG) && !o.Shot.IsFloorPlan():
		return errors.New("only --mode plan and iso can be written as SVG")
	case o.isTimeRange() && o.FramePattern == nil && !format.IsAmong(cli.GIF, cli.PPM, cli.Terminal, cli.Blocks):
		return fmt.Errorf(
			"one %s file cannot hold an animation; use -o run.gif, or -o 'frame%%04d.%[1]s' for numbered frames", format.Name)
	case isGIF && o.Shot.FPS > maxGIFRate:
		return fmt.Errorf("a GIF has at most %d frames a second", maxGIFRate)
	case isGIF && o.FramePattern != nil:
		return errors.New("a GIF holds all its frames, so its name needs no %d")
	}
	return nil
}
