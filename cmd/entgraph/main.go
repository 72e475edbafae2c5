// Entgraph shows and checks the links between a level's entities.
package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"mappipe/internal/analysis/wiring"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
)

type options struct {
	flags *pflag.FlagSet
	pass  bool
	mode  toolflags.GameMode
	selection
	lintFlags

	definitions levelflags.Definitions
	scripts     toolflags.Scripts
	modes       classes.Modes
}

func main() {
	var o options
	cli.Main(cli.Tool{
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
  entgraph --lint maps/*.map
  entgraph --lint --defs mod.fgd --baseline lint.jsonl --to github maps/*.map
  entgraph --lint --pointfile level.pts level.map`,
		Formats: slices.Concat(wiringFormats, []cli.Format{cli.GitHub, cli.SARIF}),
		Flags:   o.declare,
		Prepare: o.prepare,
		Run:     o.run,
	})
}

var wiringFormats = []cli.Format{cli.JSONL, cli.DOT, cli.SVG, cli.Mermaid, cli.Text, cli.Map, cli.VMF}

func (o *options) declare(flags *pflag.FlagSet) {
	o.flags = flags
	o.selection.declare(flags)
	o.mode.Declare(flags)
	flags.Lookup("skill").Usage = "keep only what is there on skill `N`, from 0 (easy) to 3"
	flags.Lookup("deathmatch").Usage = "keep only what is there in deathmatch"
	o.definitions.Declare(flags)
	o.scripts.Declare(flags)
	o.lintFlags.declare(flags)
	toolflags.DeclarePass(flags, &o.pass)
}

func (o *options) prepare(plan *cli.Plan) error {
	o.modes = classes.AllModes
	if o.flags.Changed("skill") || o.mode.Deathmatch {
		o.modes = classes.ModeFor(o.mode.Skill, o.mode.Deathmatch)
	}
	err := cmp.Or(o.check(o.flags), o.lintFlags.prepare(plan, o.flags, o.modes), o.scripts.Prepare(plan))
	if err != nil {
		return err
	}
	switch {
	case o.pass:
		plan.Formats = []cli.Format{cli.JSONL}
	case o.listRules:
		plan.Formats = []cli.Format{cli.Text, cli.JSONL}
	case o.lint:
		plan.Formats = toolflags.FindingFormats
	case plan.To == cli.GitHub.Name, plan.To == cli.SARIF.Name:
		return fmt.Errorf("--to %s goes with --lint", plan.To)
	default:
		plan.Formats = wiringFormats
		plan.OnTerminal = &cli.Text
		plan.AnyYes = true
	}
	return o.definitions.Prepare(plan)
}

// output takes a job's maps one by one.
type output interface {
	// add takes a map, with the machines that were asked for if any were.
	add(g *wiring.Graph, chosen []wiring.Machine) error
	finish() error
}

func (o *options) run(job *cli.Job) error {
	if o.listRules {
		return o.writeRules(job)
	}
	var out output = o.newWiring(job)
	if o.lint {
		out = o.newFindings(job)
	}
	search := machineFinder{selection: &o.selection, modes: o.modes}
	add := func(doc *record.Document, script *code.Program) error {
		if err := stream.RequireEntities(doc.Map); err != nil && o.lint {
			return err
		}
		if o.pass {
			if err := record.NewEncoder(job.Out).CopyAll(doc); err != nil {
				return err
			}
		}
		g := wiring.NewWithScript(doc.Map, o.definitions.CatalogFor(doc.Map, job.Warn), script)
		chosen, err := search.find(g)
		if err != nil || search.isSet() && len(chosen) == 0 {
			return err
		}
		return out.add(g, chosen)
	}
	err := job.EachInput(func(in *stream.Input) error { return o.scripts.EachMap(in, job.Warn, add) })
	if err != nil {
		return err
	}
	if !job.Failed() && !search.report(job) {
		job.Discard()
		return nil
	}
	return out.finish()
}
