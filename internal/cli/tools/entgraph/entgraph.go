// Package entgraph is the job of the tool entgraph.
//
// Maps and their scripts go in, and each becomes a wiring graph. What comes out is the links, as records, trees, a
// diagram or a map, or else the linter's findings. If a name that was asked for is in none of the maps, the answer is
// no and the output file is left as it was.
package entgraph

import (
	"cmp"

	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
)

// Options is what the flags ask for.
type Options struct {
	Selection wiring.Selection
	// Modes are the game modes whose entities and links are kept.
	Modes classes.Modes
	// GameRules returns a map's classes and its game.
	GameRules toolflags.RulesFunc
	Scripts   toolflags.Scripts
	// Files finds the textures and other files that the linter looks for.
	Files *asset.Cache
	// Pass copies the input's records to the output, ahead of the new records.
	Pass bool
	// Episode shows which map leads to which, in place of the wiring.
	Episode bool

	// Lint writes findings in place of links, and ListRules writes the rules and reads no map.
	Lint, ListRules bool
	// Rules are the linter's options. Each map gets a new game in them.
	Rules lint.Options
	// Strict makes the answer no for a warning too, and not only for an error.
	Strict    bool
	Baselines toolflags.Baselines
	// Pointfile is the path of a further file to write, or "".
	Pointfile string
}

// graphWriter takes the graphs of a job's maps one by one.
type graphWriter interface {
	add(*wiredMap) error
	finish() error
}

// wiredMap is a map's graph, with what goes with it.
type wiredMap struct {
	*wiring.Graph
	// options are the map's own, with its settings.
	options *Options
	// selected lists the selected machines, if there is a selection.
	selected []wiring.Machine
	newGame  func() sim.Game
	warn     func(error)
}

// Run does one job.
func (o *Options) Run(job *cli.Job) error {
	if o.ListRules {
		return o.writeRules(job)
	}
	if o.Episode {
		return o.RunEpisode(job)
	}
	var out graphWriter = o.newLinkWriter(job)
	if o.Lint {
		out = o.newLintWriter(job)
	}
	// The maps of a project share its files, and so the warnings about them.
	warn := job.WarnOnce()
	finder := wiring.NewMachineFinder(o.Selection, o.Modes)
	add := func(forMap *Options, doc *record.Document, script *code.Program) error {
		if err := cmp.Or(doc.Map.RequireModels(), stream.RequireEntities(doc.Map)); err != nil && o.Lint {
			return err
		}
		if o.Pass {
			if err := record.NewEncoder(job.Out).CopyAll(doc); err != nil {
				return err
			}
		}
		catalog, newGame := forMap.GameRules(doc.Map, warn)
		g := wiring.NewWithScript(doc.Map, catalog, script)
		selected, err := finder.Find(g)
		if err != nil || o.Selection.IsSet() && len(selected) == 0 {
			return err
		}
		return out.add(&wiredMap{g, forMap, selected, newGame, warn})
	}
	scriptsOf := func(o *Options) *toolflags.Scripts { return &o.Scripts }
	err := job.EachInput(func(in *stream.Input) error { return toolflags.EachMap(job, in, o, scriptsOf, add) })
	if err != nil {
		return err
	}
	if job.Failed() {
		return out.finish()
	}
	if foundAll := reportLookups(job, finder, o.Selection.Names()); !foundAll {
		job.Discard()
		return nil
	}
	return out.finish()
}

// reportLookups tells the job which of the selected names were in its maps, and returns whether all of them were.
func reportLookups(job *cli.Job, finder *wiring.MachineFinder, names []string) (foundAll bool) {
	foundAll = true
	for _, name := range names {
		if finder.HasFound(name) {
			job.Found(name)
		} else {
			job.DenyNotFound(name, finder.NotFoundError(name))
			foundAll = false
		}
	}
	return foundAll
}
