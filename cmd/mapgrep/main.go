// Mapgrep keeps the entities, or other records, that match a predicate.
package main

import "mappipe/internal/cli"

const notes = `
Predicates:
  monster_*                     the classname matches the glob
  target=t1?  target!=t1        the value matches the glob, or doesn't; target=* means it is there
  message~'(?i)secret'          the value matches the regular expression; !~ if it doesn't
  wait<0  origin.z>=100         numbers compare so
  spawnflags&256                all those bits are set
  @texture=sky*  @mode=hard     a derived fact matches; the others are @id @line @type @file
                                @game @brushes @patches @layer @group
  near(X Y Z, RADIUS)           the place is there; also within(X Y Z, X Y Z)
  and  or  not  ( )             as usual; "and" may be left out

The exit code is 0 if something matched, 1 if nothing did, and 2 after an error.`

func main() { cli.Main(newTool) }

func newTool() cli.Tool {
	var o options
	return cli.Tool{
		Name:      "mapgrep",
		Arguments: "PREDICATE [FILE...]",
		Summary:   "Keep the entities or other records that match. The output has the input's format unless told otherwise.",
		Notes:     notes,
		Examples: `
  mapgrep --to text 'func_door wait<0' level.map
  mapgrep -c 'monster_* @mode=hard' maps/*.map
  mapgrep -v 'trigger_*' level.map | brushmesh -o level.obj
  mapsim -e 'fire gate' -e 'wait 3' level.map | mapgrep event=move`,
		Formats:     []cli.Format{cli.Map, cli.VMF, cli.Ent, cli.JSONL, cli.Text},
		Flags:       o.declare,
		LeadingArgs: o.leadingArgs,
		Prepare:     o.prepare,
		Run:         o.Run,
		Options:     &o.Options,
	}
}
