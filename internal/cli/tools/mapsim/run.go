package mapsim

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim/mapexport"
	"mappipe/internal/sim/play"
)

// emptyWorld is the map in which a script runs if no map is given.
const emptyWorld = "{\n\"classname\" \"worldspawn\"\n}\n"

// runner plays the maps of one job.
type runner struct {
	// Options are those of the command line alone.
	*Options
	job      *cli.Job
	out      play.Output
	records  *record.Encoder
	levels   *stream.LevelWriter
	mapCount int
	// hasScript tells that at least one of the maps has had a script.
	hasScript bool
}

func (o *Options) playMaps(job *cli.Job) (err error) {
	r := o.newRunner(job)
	if o.NoMap {
		err = r.playInput(nil)
	} else {
		err = job.EachInput(r.playInput)
	}
	if err != nil {
		return err
	}
	const key = "something to run"
	if r.hasScript {
		job.Found(key)
	} else if len(o.Sources) == 0 && !stream.IsLevel(job.Format) && !o.Pass && !job.Failed() {
		job.WarnNotFound(key, errors.New("no commands, so no events; try -e 'wait 10' or -e state"))
	}
	return r.levels.Close()
}

func (o *Options) newRunner(job *cli.Job) *runner {
	r := &runner{Options: o, job: job, records: record.NewEncoder(job.Out), levels: job.LevelWriter()}
	r.out = play.Output{Event: r.records.Event, Warn: job.Warn, Fail: job.Deny, Track: o.Pass}
	switch job.Format {
	case cli.Map.Name, cli.VMF.Name, cli.Ent.Name:
		r.out.Event = func(record.Event) error { return nil }
	case cli.Text.Name:
		bold := func(line string) string { return cli.Bold.Paint(line, job.Colour) }
		r.out.Timeline = &play.Timeline{Out: job.Out, Highlight: bold}
		r.out.Event = r.out.Timeline.Event
	case cli.Print.Name:
		r.out.Event = r.writePrinted
	}
	return r
}

// writePrinted writes the text of a script's print event, and ignores other events.
func (r *runner) writePrinted(event record.Event) (err error) {
	if event.Event == record.EventPrint {
		_, err = io.WriteString(r.job.Out, *event.Text)
	}
	return err
}

// playInput plays the maps of an input, or the empty world if the input is nil.
func (r *runner) playInput(in *stream.Input) (err error) {
	if in == nil {
		in, err = stream.Open(r.Scripts.Files[0], strings.NewReader(emptyWorld), 0)
		if err != nil {
			return err
		}
	}
	return r.eachMap(r.job, in, func(forMap *Options, doc *record.Document, program *code.Program) error {
		r.hasScript = r.hasScript || program != nil
		return r.playMap(forMap, doc, program)
	})
}

func (r *runner) playMap(forMap *Options, doc *record.Document, program *code.Program) (err error) {
	r.mapCount++
	if r.Pass {
		err = r.records.CopyAll(doc)
	} else if r.out.Timeline != nil && (r.mapCount > 1 || r.job.InputCount() > 1) {
		_, err = fmt.Fprintf(r.job.Out, "%s:\n", diag.Escape(doc.Map.File))
	}
	if err != nil {
		return err
	}
	game, gameName, err := r.chooseGame(r.job, &forMap.Game, doc.Map, program)
	if err != nil {
		return err
	}
	if gameName != "" {
		r.out.Timeline.Game(gameName)
	}
	session, err := play.Start(doc.Map, game, forMap.Settings, r.out)
	if err == nil && session.World.Mod() == nil && forMap.Game.LacksRules(doc.Map) {
		session.RefusesExpectations = noRulesFor(doc.Map, "an expectation")
	}
	if err == nil {
		err = runCommands(r.job, session, r.Sources)
	}
	if r.Game.Profile {
		r.job.Show(func(to io.Writer) error { return toolflags.WriteProfile(to, session.World) })
	}
	if err != nil {
		return err
	}
	if len(r.Sources) == 0 && program != nil && session.World.Mod() == nil && session.World.Script().ScriptSteps() == 0 {
		r.job.Warn(errors.New("the script has no main, and nothing else has run"))
	}
	if !stream.IsLevel(r.job.Format) {
		return nil
	}
	played := mapexport.Map(session.World)
	if doc.Unexpanded != nil && !played.Profile().UsesVMF {
		// The faces have come from several files.
		if common := dialect.Common(played); common != nil {
			common.Convert(new(dialect.Losses), nil, played)
		}
	}
	return r.levels.Write(r.job.Format, played)
}
