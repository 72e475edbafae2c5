// Brushmesh turns a level into a mesh for other programs, or into records of polygons.
package main

import (
	"mappipe/internal/cli"
)

func main() { cli.Main(newTool) }

func newTool() cli.Tool {
	var o options
	return cli.Tool{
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
		Run:     o.Run,
		Options: &o.Options,
	}
}
