// Brushmesh turns a level's brushes into polygons.
package main

import (
	"errors"

	"github.com/spf13/pflag"

	"mappipe/internal/cli"
	"mappipe/internal/mesh"
	"mappipe/internal/stream"
)

func main() {
	all, frame := false, mesh.Frame{Units: 32, YUp: true}
	cli.Main(cli.Tool{
		Name:      "brushmesh",
		Arguments: "[FILE...]",
		Summary:   "Turn brushes into polygons with texture coordinates: an OBJ mesh, or a record for each brush.",
		Examples: `
  brushmesh level.map -o level.obj
  mapgrep func_door level.map | brushmesh --up z --units 1 -o doors.obj
  brushmesh --all -j level.map | mapgrep -c '@texture=sky*'`,
		Formats: []cli.Format{cli.OBJ, cli.JSONL},
		Flags: func(flags *pflag.FlagSet) {
			flags.BoolVar(&all, "all", false, "keep every face, also of triggers, clip brushes and other tools")
			cli.NumberFlag(flags, &frame.Units, "units", 0.001, 10000, "in OBJ, `N` map units are a metre (default 32)")
			flags.Func("up", "in OBJ, `AXIS` is up: y, or z as in the map (default y)", func(axis string) error {
				if frame.YUp = axis == "y"; !frame.YUp && axis != "z" {
					return errors.New("expected y or z")
				}
				return nil
			})
		},
		Run: func(job *cli.Job) error {
			options := mesh.Options{All: all, Warn: job.Warn}
			records, obj := stream.NewEncoder(job.Out), mesh.NewOBJWriter(job.Out, frame)
			return job.EachMap(func(doc *stream.Document) error {
				if job.Format == cli.OBJ.Name {
					return obj.Write(doc.Map, options)
				}
				return mesh.WriteRecords(records, doc.Map, options)
			})
		},
	})
}
