// Package mapsim is the job of the tool mapsim.
//
// Maps, their scripts and play commands go in. What comes out is the events of each run, or the level as the run leaves
// it. With the solver it is a route, findings, or the list of what the player can reach. A report counts what each
// level holds. Each map gets a new game.
package mapsim

import (
	"time"

	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/edit/query"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
)

// Options is what the flags ask for.
type Options struct {
	Settings sim.Settings
	// Sources hold the commands to run, in order.
	Sources []CommandSource
	// Pass copies the input's records to the output, ahead of the new records.
	Pass bool

	Game toolflags.GameChoice
	// ProgsFiles are compiled QuakeC that is only checked or listed.
	ProgsFiles []string

	Scripts toolflags.Scripts
	// Check only compiles the scripts or reads the mod's code, and Disassemble also lists the bytecode.
	Check, Disassemble bool
	// NoMap runs the scripts in an empty world, or checks code that has been named by itself.
	NoMap bool

	// Solve runs the solver in place of commands. With Reach, the solver lists all that the player can reach.
	// With Stuck it looks for soft-locks, of which Baselines may hold some.
	Solve, Reach, Stuck bool
	Baselines           toolflags.Baselines
	// Goal matches the entities to solve for. If it is nil, the goal is an exit.
	Goal *query.Predicate
	// Timeout is the solver's processor time for one map.
	Timeout time.Duration
	// WritesRouteFile tells that the solver's output is a file, in which a finding must not replace a route.
	WritesRouteFile bool

	// Report counts what each level holds on each of ReportSkills, in place of commands.
	Report       bool
	ReportSkills []int
}

// eachMap calls use for each map of an input, expanded, with the map's options and the program of its scripts or nil.
func (o *Options) eachMap(
	job *cli.Job, in *stream.Input, use func(*Options, *record.Document, *code.Program) error,
) error {
	useExpanded := func(forMap *Options, doc *record.Document, program *code.Program) error {
		expanded, err := levelflags.Expanded(doc, nil, job.Warn)
		if err != nil {
			return err
		}
		return use(forMap, expanded, program)
	}
	return toolflags.EachMap(job, in, o, func(o *Options) *toolflags.Scripts { return &o.Scripts }, useExpanded)
}

// Run does one job.
func (o *Options) Run(job *cli.Job) error {
	switch {
	case o.Report:
		return o.reportMaps(job)
	case o.Solve:
		return o.solveMaps(job)
	case o.Check || o.Disassemble:
		return o.checkCode(job)
	}
	return o.playMaps(job)
}
