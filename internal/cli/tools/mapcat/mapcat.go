// Package mapcat is the job of the tool mapcat.
//
// Maps or records go in, and package pipeline edits and converts them. What comes out is one joined map, its parts,
// records, a table of statistics, a list of changes or a merge. A map that would lack one of its inputs is not written,
// and a script in which a name has changed is written together with its map.
package mapcat

import (
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/edit/pipeline"
	"mappipe/internal/level"
)

// Options is what the flags ask for.
type Options struct {
	Pipeline pipeline.Options
	// Tidy lays the output out as TrenchBroom does.
	Tidy  bool
	Split levelflags.Split
	// Stats and Diff describe the maps as the edits leave them, and write no map.
	Stats, Diff bool
	// Pass writes the new map's entities ahead of the changes.
	Pass bool

	// Merge merges three maps. As is then their path, if they are temporary files.
	Merge bool
	As    string
	// ClashesAside writes a merge's clashes to standard output as records, while the map goes to a file.
	ClashesAside bool

	// GitSetup shows how git is set up, or with Install does so.
	GitSetup, Install bool
	// GitDiff is the change to list for git, or nil. GitText is the file to outline for git, or "".
	GitDiff *GitChange
	GitText string
}

// editJob is the state of one job.
type editJob struct {
	*Options
	job      *cli.Job
	pipeline *pipeline.Pipeline
	// scripts are read only if a name may change.
	scripts map[*level.Map]*mapScript
	// settingsErr is the first error in the settings that the pipeline has used. Nothing is written after it.
	settingsErr error
}

// Run does one job.
func (o *Options) Run(job *cli.Job) error {
	j := &editJob{Options: o, job: job, scripts: map[*level.Map]*mapScript{}}
	j.pipeline = pipeline.New(j.pipelineOptions(), job)
	switch {
	case o.Stats:
		return j.writeStats()
	case o.Diff:
		return j.writeDiff()
	case o.Merge:
		return j.writeMerge()
	case o.Install:
		return j.installInGit()
	case o.GitSetup:
		return j.printGitSetup()
	case o.GitDiff != nil:
		return j.writeGitDiff()
	case o.GitText != "":
		return j.writeGitText()
	}
	return j.convert()
}
