package main

import (
	"errors"
	"strconv"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/cli/tools/brushmesh"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/asset"
	"mappipe/internal/level/curve"
)

// options is the job's options, with the flags from which prepare derives the rest of them.
type options struct {
	brushmesh.Options
	up             string
	textureSources asset.Sources
}

func (o *options) declare(flags *pflag.FlagSet) {
	o.Coordinates.Units = 32
	o.Coordinates.Brightness = 1

	flags.BoolVar(&o.Mesh.All, "all", false, "keep every face: buried ones, triggers, clip brushes and other tools")
	flags.BoolVar(&o.Mesh.Inside, "inside", false, "in a sealed level, also drop what faces the void")
	flags.Func("skip", "leave out the textures that match `GLOB`", o.addSkipped)
	cli.NumberFlag(flags, &o.Mesh.Smooth, "smooth", 0, 180, "smooth the normals of faces that are up to `DEGREES` apart")
	flags.Func("subdivide", "cut each block of a patch into `N` by N (default 8 where it bends)", o.setSubdivide)
	flags.BoolVar(&o.Mesh.Lightmap, "lightmap-uv", false, "add a second set of coordinates for a light baker (glTF, GLB)")
	flags.BoolVar(&o.Mesh.Collision, "collision", false,
		"add a hull for each solid brush, named for Godot (glTF, GLB, OBJ)")
	cli.NumberFlag(flags, &o.Coordinates.Units, "units", 0.001, 10000, "`N` map units are a metre (default 32)")
	cli.NumberFlag(flags, &o.Coordinates.Brightness, "light-scale", 0, 1e6,
		"multiply the lights by `N`; Blender's default import needs 683")
	cli.ChoiceFlag(flags, &o.up, "up", "`AXIS` is up: y, or z as in the map (default y)", "y", "z")
	levelflags.DeclareTextures(flags, &o.textureSources)
	o.Split.Declare(flags)
	flags.BoolVar(&o.Strict, "strict", false, "exit 1 if a brush or a patch is broken")
}

func (o *options) addSkipped(glob string) error {
	pattern, err := query.CompileGlob(glob)
	o.Skipped = append(o.Skipped, pattern)
	return err
}

func (o *options) setSubdivide(text string) error {
	steps, err := strconv.Atoi(text)
	if err != nil || steps < 1 || steps > curve.MaxSteps {
		return errors.New("expected a whole number from 1 to " + strconv.Itoa(curve.MaxSteps))
	}
	o.Mesh.Subdivide = steps
	return nil
}

// prepare checks that the flags agree, and opens what they name.
func (o *options) prepare(plan *cli.Plan) (err error) {
	if o.Mesh.All && o.Mesh.Inside {
		return errors.New("--all and --inside cannot be used together")
	}
	o.Coordinates.YUp = o.up != "z"
	plan.CheckFormat = o.checkFormat
	if err := o.Split.Prepare(plan); err != nil {
		return err
	}
	o.Textures, err = levelflags.OpenTextures(plan, o.textureSources)
	return err
}

func (o *options) checkFormat(format cli.Format) error {
	switch {
	case o.Mesh.Lightmap && !format.IsAmong(cli.GLB, cli.GLTF):
		return errors.New("--lightmap-uv needs glb or gltf; " + format.Name + " has no place for a second set of coordinates")
	case o.Mesh.Collision && !format.IsAmong(cli.GLB, cli.GLTF, cli.OBJ):
		return errors.New("--collision needs glb, gltf or obj; " + format.Name + " has no names to tell hulls by")
	}
	return nil
}
