// Mapcat converts, edits, joins, compares and merges maps.
package main

import (
	"strings"

	"mappipe/internal/cli"
	"mappipe/internal/format/dialect"
)

func main() { cli.Main(newTool) }

func newTool() cli.Tool {
	var o options
	return cli.Tool{
		Name:      "mapcat",
		Arguments: "[FILE...]",
		Summary:   "Convert, edit, join, compare and merge maps. The output has the input's format by default.",
		Notes: `
Edits are made in the order given, keep textures locked, and change no other byte. One --where holds
for them all; of several, each holds for those after it. Several inputs become one map, except in
JSON lines. Textures are read only for the sizes that converting a texture matrix needs.
The dialects: ` + strings.Join(dialect.Names(), " ") + ".",
		Examples: `
  mapcat --dialect valve220 --out-dir out maps/*.map
  mapcat --in-place --where func_door --set speed=200 maps/*.map
  entgraph --around gate level.map --to map | mapcat --translate '0 0 512' |
    mapcat --keep-apart mine.map - -o both.map
  mapcat -j level.map | jq -c 'del(.props.wad)' | mapcat -o clean.map
  mapcat --diff --pass old.map new.map | mapview --mode plan -o change.png
  mapcat --where monster_ogre --set health=100 level.bsp -o level.ent
  mapcat --merge base.map ours.map theirs.map -o ours.map`,
		Formats: []cli.Format{cli.Map, cli.VMF, cli.Ent, cli.JSONL},
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.Run,
		Options: &o.Options,
	}
}
