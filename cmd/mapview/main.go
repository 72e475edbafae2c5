// Mapview draws a level from its source.
package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/classes"
	"mappipe/internal/cli"
	"mappipe/internal/diag"
	"mappipe/internal/geom"
	"mappipe/internal/level"
	"mappipe/internal/render"
	"mappipe/internal/stream"
)

// longestSide is the most pixels across or down a picture.
const longestSide = 8192

// The way that the camera looks at a map with no start.
const overviewYaw, overviewPitch, overviewFOV = 60, 35, 40

type options struct {
	cli.Mode
	camera     render.Camera
	at         *geom.Vec
	noEntities bool
	flags      *pflag.FlagSet
}

func main() {
	o := options{camera: render.Camera{FOV: 90, Width: 960, Height: 540}}
	cli.Main(cli.Tool{
		Name:      "mapview",
		Arguments: "[FILE...]",
		Summary:   "Draw a level as the player sees it from his start, shaded by its own lights.",
		Notes: `
Surfaces are coloured by their texture's name. Monsters are red obelisks, and items are gems.
A map with no start is framed to fit, from outside.`,
		Examples: `
  mapview level.map -o start.png
  mapview --at '480 -64 120' --yaw 90 --pitch 10 --size 1920x1080 level.map -o hall.png
  mapgrep 'func_door or func_button' level.map | mapview -o doors.png
  mapview --size 320x180 --out-dir thumbnails maps/*.map`,
		Formats: []cli.Format{cli.PNG, cli.PPM},
		Flags:   o.declare,
		Run:     o.run,
	})
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	flags.Func("size", "the picture is `WxH` pixels (default 960x540)", o.setSize)
	cli.PointFlag(flags, &o.at, "at", "put the eye at `'X Y Z'`")
	cli.NumberFlag(flags, &o.camera.Yaw, "yaw", -3600, 3600, "face `DEGREES` anticlockwise from +x")
	cli.NumberFlag(flags, &o.camera.Pitch, "pitch", -90, 90, "look `DEGREES` down")
	cli.NumberFlag(flags, &o.camera.FOV, "fov", 1, 179, "see `DEGREES` from left to right (default 90)")
	flags.BoolVar(&o.noEntities, "no-entities", false, "leave out monsters and items, but not doors")
	cli.ModeFlags(flags, &o.Mode)
}

func (o *options) setSize(text string) error {
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, errWidth := strconv.Atoi(across)
	height, errHeight := strconv.Atoi(down)
	if errWidth != nil || errHeight != nil || min(width, height) < 1 || max(width, height) > longestSide {
		return fmt.Errorf("expected a width and height from 1 to %d, such as 1280x720", longestSide)
	}
	o.camera.Width, o.camera.Height = width, height
	return nil
}

func (o *options) run(job *cli.Job) error {
	var m *level.Map
	err := job.EachMap(func(doc *stream.Document) error {
		if m != nil {
			return diag.Errorf(doc.Map.Pos(0), "a picture shows one map, and this is a second; --out-dir gives each file its own")
		}
		m = doc.Map
		return nil
	})
	if err != nil || job.Failed() {
		return err
	}
	if m == nil || len(m.Entities) == 0 {
		return errors.New("the input has no entities to draw")
	}
	mode := classes.ModeFor(o.Skill, o.Deathmatch)
	scene := render.NewScene(m, render.Options{Mode: mode, NoEntities: o.noEntities, Warn: job.Warn})
	camera := o.aim(scene, classes.Start(m, mode))
	switch {
	case scene.IsEmpty():
		job.Warn(diag.Errorf(m.Pos(0), "the picture is blank: there are no visible brushes, monsters or items"))
	case scene.InWall(camera.Eye):
		job.Warn(diag.Errorf(m.Pos(0), "the camera at %s is inside a wall; --at moves it", level.FormatVector(camera.Eye)))
	}
	if job.Format == cli.PPM.Name {
		return render.WritePPM(job.Out, scene.Draw(camera))
	}
	return render.WritePNG(job.Out, scene.Draw(camera))
}

// aim places the camera by the flags, and by the start in whatever they leave open.
func (o *options) aim(scene *render.Scene, start *level.Entity) render.Camera {
	camera := o.camera
	if start != nil {
		camera.StandAt(start)
	} else if o.at == nil {
		camera.Yaw, camera.Pitch, camera.FOV = overviewYaw, overviewPitch, overviewFOV
	}
	if o.flags.Changed("yaw") {
		camera.Yaw = o.camera.Yaw
	}
	if o.flags.Changed("pitch") {
		camera.Pitch = o.camera.Pitch
	}
	if o.flags.Changed("fov") {
		camera.FOV = o.camera.FOV
	}
	if o.at != nil {
		camera.Eye = *o.at
	} else if start == nil {
		camera.Frame(scene)
	}
	return camera
}
