package main

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/edit/query"
	"mappipe/internal/view/scene"
)

// This file checks that the flags agree, and opens what they name.

func (o *options) isFloorPlan() bool { return o.mode == plan || o.mode == iso }

var recordFormats = []cli.Format{cli.JSONL, cli.Map, cli.VMF}

func (o *options) prepare(p *cli.Plan) (err error) {
	if err := o.checkFlags(); err != nil {
		return err
	}
	p.OnTerminal = &cli.Terminal
	p.CheckFormat = o.checkFormat
	if o.visible {
		p.Formats = recordFormats
		p.OnTerminal = nil
		p.AnyYes = true
	} else {
		o.numbered = parseFramePattern(p.Output)
	}
	if o.serve {
		p.Forced = &cli.Text
		if len(p.Files) > 1 {
			return errors.New("--serve takes one map")
		}
		o.served = append(p.Files, "-")[0]
	}
	if err := o.scripts.Prepare(p); err != nil {
		return err
	}
	o.from.flag, o.lookAt.flag = "from", "look-at"
	for _, given := range []*selector{&o.from, &o.lookAt} {
		if o.flags.Changed(given.flag) {
			given.Predicate, err = query.Compile([]string{given.text}, false)
			if err != nil {
				return err
			}
		}
	}
	if err := o.definitions.Prepare(p); err != nil {
		return err
	}
	o.textures, err = levelflags.OpenTextures(p, o.sources)
	return err
}

// givenFlags returns those of some flags that are given.
func (o *options) givenFlags(names ...string) (found []string) {
	for _, name := range names {
		if o.flags.Changed(name) {
			found = append(found, "--"+name)
		}
	}
	return found
}

func (o *options) checkFlags() error {
	places := o.givenFlags("at", "from", "follow")
	perspective := o.givenFlags("at", "from", "fov", "visible")
	played := o.givenFlags("listen", "god", "notarget", "no-patrol", "gravity", "runes", "seed", "keep-going")
	switch written := o.givenFlags("to", "jsonl", "output", "out-dir", "visible", "time", "follow"); {
	case !o.serve && len(played) > 0:
		return fmt.Errorf("%s is for --serve", played[0])
	case o.serve && len(written) > 0:
		return fmt.Errorf("%s cannot be used with --serve, which plays the level in a browser", written[0])
	case len(places) > 1:
		return fmt.Errorf("%s and %s cannot be used together, since each places the camera", places[0], places[1])
	case o.at != nil && o.at.Len() >= scene.MaxCoord:
		return fmt.Errorf("--at is farther from the origin than the limit of %d", scene.MaxCoord)
	case o.isFloorPlan() && len(perspective) > 0:
		return fmt.Errorf("%s is for --mode view and columns; on a plan, --look-at and --z choose a part", perspective[0])
	case !o.isFloorPlan() && o.flags.Changed("z"):
		return errors.New("--z is for --mode plan and iso")
	case o.mode == plan && o.flags.Changed("pitch"):
		return errors.New("a plan looks straight down; --mode iso takes --pitch")
	case o.mode == iso && o.flags.Changed("pitch") && o.camera.Pitch < 5:
		return errors.New("--mode iso looks down, so --pitch must be from 5 to 90")
	case o.visible && o.isSpan:
		return errors.New("--visible answers for one moment, so --time must be one number")
	}
	return nil
}

func (o *options) checkFormat(format cli.Format) error {
	const fastestGIF = 50 // browsers slow anything faster down
	is := func(formats ...cli.Format) bool {
		return slices.ContainsFunc(formats, func(f cli.Format) bool { return f.Name == format.Name })
	}
	isPage, scripted, pictorial := o.serve || is(cli.HTML), o.givenFlags("script", "include", "no-sibling", "engine"), o.givenFlags("size", "fps", "speed")
	switch {
	case !isPage && len(scripted) > 0:
		return fmt.Errorf("%s is for a page: -o level.html, or --serve", scripted[0])
	case isPage && o.mode != view:
		return fmt.Errorf("a page shows the level in the first person; --mode %s is for a picture", o.mode)
	case isPage && len(pictorial) > 0:
		return fmt.Errorf("%s is for a picture, and not for a page", pictorial[0])
	case isPage && o.isSpan:
		return errors.New("a page has all of the run, so --time must be one number: the moment at which it opens")
	case is(recordFormats...) && !o.visible:
		return fmt.Errorf("%s is for the entities that --visible writes, and not for a picture", format.Name)
	case is(cli.SVG) && !o.isFloorPlan():
		return errors.New("only --mode plan and iso can be written as SVG")
	case o.isSpan && o.numbered == nil && !is(cli.GIF, cli.PPM, cli.Terminal, cli.Blocks):
		return fmt.Errorf("one %s file cannot hold an animation; use -o run.gif, or -o 'frame%%04d.%[1]s' for numbered frames", format.Name)
	case is(cli.GIF) && o.fps > fastestGIF:
		return fmt.Errorf("a GIF has at most %d frames a second", fastestGIF)
	case is(cli.GIF) && o.numbered != nil:
		return errors.New("a GIF holds all its frames, so its name needs no %d")
	}
	return nil
}
