// Entgraph shows and checks the links between a level's entities.
package main

import (
	"slices"

	"mappipe/internal/cli"
)

func main() { cli.Main(newTool) }

func newTool() cli.Tool {
	var o options
	return cli.Tool{
		Name:      "entgraph",
		Arguments: "[FILE...]",
		Summary:   "Show how a level's entities are wired into machines, or lint the level.",
		Notes: `
WHO is a targetname, #ID or a script's function. The wiring is written as text (the default on a
terminal), jsonl (the default elsewhere), dot, svg, mermaid, map or vmf. Findings are written as
text (the default), jsonl, github or sarif, and the exit code is 1 if there is an error among them.
A "_lint_ignore" key on an entity lists rules that are not to report on it.`,
		Examples: `
  entgraph level.map -o wiring.svg
  entgraph --why '#215' --skill 2 level.map
  entgraph --around gate --to map level.map | mapview -o gate.png
  entgraph --episode maps/*.map -o episode.svg
  entgraph --lint maps/*.map
  entgraph --lint --game ../mod --baseline lint.jsonl --to github maps/*.map
  entgraph --lint --pointfile level.pts level.map`,
		Formats: slices.Concat(wiringFormats, []cli.Format{cli.GitHub, cli.SARIF}),
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.Run,
		Options: &o.Options,
	}
}
