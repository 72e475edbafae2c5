// Brushmesh turns a level into a mesh for other programs, or into records of polygons.
package main

import (
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/asset"
	"mappipe/internal/level/curve"
	"mappipe/internal/surface/export"
	"mappipe/internal/surface/mesh"
)

type options struct {
	mesh.Options
	frame    export.CoordinateSystem
	skipped  []*regexp.Regexp
	up       string
	split    levelflags.Split
	strict   bool
	sources  asset.Sources
	textures *asset.Cache
}

func main() {
	o := options{frame: export.CoordinateSystem{Units: 32, Brightness: 1}}
	cli.Main(cli.Tool{
		Name:      "brushmesh",
		Arguments: "[FILE...]",
		Summary:   "Export what can be seen of a level, with its textures, entities and lights.",
		Notes: `
Textures are also found by the map's wad key, and in the game whose maps folder it is in. An OBJ or
glTF file gets its images in a folder beside it. In a pipe, glTF holds them and OBJ goes without.`,
		Examples: `
  brushmesh level.map -o level.glb
  brushmesh --inside --collision --lightmap-uv --skip 'sky*' level.map -o level.gltf
  brushmesh --game ~/quake3/baseq3 --split group --to glb --out-dir parts level.map
  mapgrep -j func_door level.map | brushmesh --up z --units 1 -o doors.obj
  brushmesh --all -j level.map | mapgrep -c '@texture=sky*'`,
		Formats: []cli.Format{cli.OBJ, cli.GLB, cli.GLTF, cli.STL, cli.JSONL},
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.run,
	})
}

func (o *options) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&o.All, "all", false, "keep every face: buried ones, triggers, clip brushes and other tools")
	flags.BoolVar(&o.Inside, "inside", false, "in a sealed level, also drop what faces the void")
	flags.Func("skip", "leave out the textures that match `GLOB`", func(glob string) error {
		pattern, err := query.CompileGlob(glob)
		o.skipped = append(o.skipped, pattern)
		return err
	})
	cli.NumberFlag(flags, &o.Smooth, "smooth", 0, 180, "smooth the normals of faces that are up to `DEGREES` apart")
	flags.Func("subdivide", "cut each block of a patch into `N` by N (default 8 where it bends)", func(text string) (err error) {
		o.Subdivide, err = strconv.Atoi(text)
		if err != nil || o.Subdivide < 1 || o.Subdivide > curve.MaxSteps {
			return errors.New("expected a whole number from 1 to " + strconv.Itoa(curve.MaxSteps))
		}
		return nil
	})
	flags.BoolVar(&o.Lightmap, "lightmap-uv", false, "add a second set of coordinates for a light baker (glTF, GLB)")
	flags.BoolVar(&o.Collision, "collision", false, "add a hull for each solid brush, named for Godot (glTF, GLB, OBJ)")
	cli.NumberFlag(flags, &o.frame.Units, "units", 0.001, 10000, "`N` map units are a metre (default 32)")
	cli.NumberFlag(flags, &o.frame.Brightness, "light-scale", 0, 1e6, "multiply the lights by `N`; Blender's default import needs 683")
	cli.ChoiceFlag(flags, &o.up, "up", "`AXIS` is up: y, or z as in the map (default y)", "y", "z")
	levelflags.DeclareTextures(flags, &o.sources)
	o.split.Declare(flags)
	flags.BoolVar(&o.strict, "strict", false, "exit 1 if a brush or a patch is broken")
}

func (o *options) prepare(plan *cli.Plan) (err error) {
	if o.All && o.Inside {
		return errors.New("--all and --inside cannot be used together")
	}
	o.frame.YUp = o.up != "z"
	plan.CheckFormat = func(format cli.Format) error {
		isGLTF := format.Name == cli.GLB.Name || format.Name == cli.GLTF.Name
		switch {
		case o.Lightmap && !isGLTF:
			return errors.New("--lightmap-uv needs glb or gltf; " + format.Name + " has no place for a second set of coordinates")
		case o.Collision && !isGLTF && format.Name != cli.OBJ.Name:
			return errors.New("--collision needs glb, gltf or obj; " + format.Name + " has no names to tell hulls by")
		}
		return nil
	}
	if err := o.split.Prepare(plan); err != nil {
		return err
	}
	o.textures, err = levelflags.OpenTextures(plan, o.sources)
	return err
}

func (o *options) skips(texture string) bool {
	return slices.ContainsFunc(o.skipped, func(pattern *regexp.Regexp) bool { return pattern.MatchString(texture) })
}
