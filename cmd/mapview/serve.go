package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/sim"
	"mappipe/internal/view/page"
	"mappipe/internal/view/server"
)

func (o *options) runServer(job *cli.Job) error {
	o.settings.Skill = o.gameMode.Skill
	l := &loader{options: o, job: job, warned: map[string]bool{}}
	server, err := server.New(server.Options{
		Load: l.load, Settings: o.settings, Report: job.Warn,
		Arguments: func(s sim.Settings) []string {
			return slices.Concat(toolflags.SettingsArgs(s), o.scripts.Args(), []string{o.served})
		},
	})
	if err != nil {
		return err
	}
	listener, err := o.address.Listen()
	if err != nil {
		return err
	}
	if !listener.IsLocal {
		job.Warn(errors.New("whoever can reach this machine can see and play the level"))
	}
	// Progress has the last word on an interrupt, unless this takes it away.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	line := listener.URL
	if job.OnTerminal {
		line = fmt.Sprintf("Open %s to play %s. Ctrl+C stops.", line, diag.Escape(l.input.Name))
	}
	_, _ = fmt.Fprintln(job.Out, line) // it serves even if nobody reads this
	job.Flush()
	return server.Serve(ctx, listener)
}

// loader reads the served level, time after time.
type loader struct {
	*options
	job *cli.Job
	// latest is nil at first. Each edition opens with the view of the first.
	latest *page.Level
	view   page.View
	// piped is a map that cannot be read again.
	piped  *record.Document
	input  *stream.Input
	warned map[string]bool
}

func (l *loader) load(watch func(path string)) (_ *server.Revision, err error) {
	doc, err := l.read(watch)
	if err != nil {
		return nil, err
	}
	script, err := l.scripts.Recompile(l.input, doc.Map, watch, l.warn)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(doc.Records, func(r record.Record) bool { return r.Type == "event" }) {
		l.warn(diag.Errorf(doc.Map.Pos(0), "--serve plays the level afresh; -o run.html shows the run that is in the input"))
	}
	l.textures.Refresh()
	s := l.beginRenderJob(l.job, doc)
	s.run = nil
	s.warn = l.warn
	source, err := s.pageSource(script, l.latest == nil)
	if err != nil {
		return nil, err
	}
	if l.latest == nil {
		l.view = source.View
	}
	source.View = l.view
	source.Previous = l.latest
	l.latest = page.New(source)
	return &server.Revision{Map: s.doc.Map, Game: toolflags.NewGame(script), Scene: s.scene, Level: l.latest, Eye: l.view.Eye}, nil
}

// read returns the served map as it is now.
func (l *loader) read(watch func(path string)) (*record.Document, error) {
	if l.piped != nil {
		return l.piped, nil
	}
	info, _ := os.Stat(l.served)
	isPiped := l.served == "-" || info != nil && !info.Mode().IsRegular()
	if !isPiped {
		watch(l.served)
	}
	doc, in, err := onlyMap(func(use func(*stream.Input) error) error { return infile.WithInput(l.served, use) })
	if err != nil {
		return nil, err
	}
	l.input = in
	if isPiped {
		l.piped = doc
	}
	return doc, nil
}

// warn says each thing once, wherever an edit has moved it.
func (l *loader) warn(err error) {
	text := err.Error()
	if fault, placed := errors.AsType[*diag.Error](err); placed {
		text = fault.Message
	}
	if !l.warned[text] {
		l.warned[text] = true
		l.job.Warn(err)
	}
}
