// Package mapview is the job of the tool mapview.
//
// A map goes in, perhaps with findings, changes and a run. Package shot draws it, and this package writes the result: a
// picture, an animation, a page, or the entities that the camera sees. Or else it serves the level until it is
// interrupted.
package mapview

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/cli/toolflags/levelflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/sim"
	"mappipe/internal/view/server"
	"mappipe/internal/view/shot"
)

// Options is what the flags ask for.
type Options struct {
	// Shot says what is drawn. Each job adds its own medium, and its own Warn, Note and Progress.
	Shot shot.Options
	// FramePattern names a file for each frame, or is nil.
	FramePattern *FramePattern
	// Visible writes the entities that the camera sees, in place of a picture.
	Visible bool
	Scripts toolflags.Scripts

	// Serve serves the map ServedFile at Address, and plays it with Settings.
	Serve      bool
	ServedFile string
	Address    server.Address
	Settings   sim.Settings
}

// Run does one job.
func (o *Options) Run(job *cli.Job) error {
	switch {
	case o.Visible:
		return o.writeVisible(job)
	case o.Serve:
		return o.serve(job)
	}
	doc, in, err := readOnlyMap(job.EachInput)
	if err != nil || job.Failed() {
		return err
	}
	forMap, err := cli.OptionsFor(job, doc.Map, o)
	if err != nil {
		return err
	}
	doc, err = levelflags.Expanded(doc, nil, job.Warn)
	if err != nil {
		return err
	}
	return forMap.draw(job, in, doc)
}

// draw writes the picture, the animation or the page of a map.
func (o *Options) draw(job *cli.Job, in *stream.Input, doc *record.Document) error {
	progress := job.Progress()
	defer progress.Clear()
	options := o.shotOptions(job, progress)
	if job.Format == cli.HTML.Name {
		return o.writePage(job, in, doc, options)
	}
	s, err := shot.New(doc, options)
	if err != nil {
		return err
	}
	w := frameWriter{job: job, shot: s, progress: progress, pattern: o.FramePattern, fps: options.FPS}
	return w.write()
}

// shotOptions completes the options of the shot for a job.
func (o *Options) shotOptions(job *cli.Job, progress *cli.Progress) shot.Options {
	options := o.Shot
	options.Medium = shot.Medium{
		IsGIF:      job.Format == cli.GIF.Name,
		IsNumbered: o.FramePattern != nil,
		IsTerminal: isForTerminal(job),
		IsText:     isForTerminal(job) && !newTerminal(job).Protocol.HasPixels(),
	}
	options.Warn = func(err error) {
		progress.Clear()
		job.Warn(err)
	}
	options.Note = job.Note
	options.Progress = progress.Add
	return options
}

func (o *Options) writePage(job *cli.Job, in *stream.Input, doc *record.Document, options shot.Options) error {
	page := shot.NewPage(doc, options)
	script, err := o.Scripts.Compile(in, doc.Map, job.Warn)
	switch {
	case err != nil && page.HasRun() && len(o.Scripts.Files) == 0:
		// The run has been played already, and the script would only add to the page's links and findings.
		job.Warn(err)
	case err != nil:
		return err
	}
	return page.Write(job.Out, script)
}

// readOnlyMap reads the one map of some inputs, and returns it with the input that it is in.
// If an input is bad, and eachInput reports that itself, both may be nil although there is no error.
func readOnlyMap(
	eachInput func(use func(*stream.Input) error) error,
) (only *record.Document, from *stream.Input, err error) {
	var lastInput diag.Pos
	allAreGood := true
	err = eachInput(func(in *stream.Input) error {
		lastInput.File = in.Name
		err := in.EachMap(func(doc *record.Document) error {
			if only != nil {
				return diag.Errorf(doc.Map.Pos(0),
					"a picture shows one map, and this is a second; --out-dir gives each file its own, and mapcat joins them")
			}
			only = doc
			from = in
			return nil
		})
		allAreGood = allAreGood && err == nil
		return err
	})
	if err == nil && allAreGood && lastInput.File != "" && (only == nil || len(only.Map.Entities) == 0) {
		err = diag.Errorf(lastInput, "it has no entities to draw")
	}
	return only, from, err
}
