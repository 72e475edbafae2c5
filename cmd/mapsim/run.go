package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli"
	"mappipe/internal/cli/toolflags"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/script/doomscript/code"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/sim/play"
)

// runner plays the maps of one job.
type runner struct {
	*options
	job     *cli.Job
	out     play.Output
	records *record.Encoder
	text    *stream.LevelWriter
	maps    int
	// scripted tells that one of them has had a script.
	scripted bool
}

func (o *options) run(job *cli.Job) (err error) {
	if o.solve {
		return o.runSolver(job)
	}
	r := &runner{options: o, job: job, records: record.NewEncoder(job.Out), text: job.LevelWriter()}
	r.out = play.Output{Event: r.records.Event, Warn: job.Warn, Fail: job.Deny, Track: o.pass}
	switch job.Format {
	case cli.Map.Name, cli.VMF.Name:
		r.out.Event = func(record.Event) error { return nil }
	case cli.Text.Name:
		r.out.Timeline = &play.Timeline{Out: job.Out, Highlight: func(line string) string { return cli.Bold.Paint(line, job.Colour) }}
		r.out.Event = r.out.Timeline.Event
	case cli.Print.Name:
		r.out.Event = r.print
	}
	if o.isEmpty {
		err = r.input(nil)
	} else {
		err = job.EachInput(r.input)
	}
	if err != nil {
		return err
	}
	const sought = "something to run"
	if r.scripted {
		job.Found(sought)
	} else if len(o.sources) == 0 && !stream.IsLevel(job.Format) && !o.pass && !job.Failed() {
		job.WarnNotFound(sought, errors.New("no commands, so no events; try -e 'wait 10' or -e state"))
	}
	return r.text.Close()
}

func (r *runner) print(event record.Event) (err error) {
	if event.Event == record.EventPrint {
		_, err = io.WriteString(r.job.Out, *event.Text)
	}
	return err
}

// input plays the maps of one, or for nil the empty world.
func (r *runner) input(in *stream.Input) (err error) {
	onlyCompiles := r.check || r.disasm
	if onlyCompiles && (in == nil || in.Format != stream.JSONL) {
		// Only records can tell of a script that is not beside the input, so the map need not be read.
		program, err := r.scripts.Compile(in, nil, r.job.Warn)
		if err != nil {
			return err
		}
		return r.list(in, program)
	}
	if in == nil {
		in, err = stream.Open(r.scripts.Files[0], strings.NewReader("{\n\"classname\" \"worldspawn\"\n}\n"), 0)
		if err != nil {
			return err
		}
	}
	return r.scripts.EachMap(in, r.job.Warn, func(doc *record.Document, program *code.Program) error {
		if onlyCompiles {
			return r.list(in, program)
		}
		r.scripted = r.scripted || program != nil
		return r.level(doc, program)
	})
}

// list does what is left of --check and --disasm once an input's scripts are compiled.
func (r *runner) list(in *stream.Input, program *code.Program) error {
	if program == nil {
		return diag.Errorf(diag.Pos{File: in.Name}, "has no script beside it; --script names one")
	}
	r.scripted = true
	if r.disasm {
		return program.Disassemble(r.job.Out)
	}
	return nil
}

func (r *runner) level(doc *record.Document, program *code.Program) (err error) {
	r.maps++
	if r.pass {
		err = r.records.CopyAll(doc)
	} else if r.out.Timeline != nil && (r.maps > 1 || r.job.InputCount() > 1) {
		_, err = fmt.Fprintf(r.job.Out, "%s:\n", diag.Escape(doc.Map.File))
	}
	if err != nil {
		return err
	}
	session, err := play.Start(doc.Map, toolflags.NewGame(program), r.settings, r.out)
	if err == nil {
		err = r.play(r.job, session)
	}
	if err == nil && len(r.sources) == 0 && program != nil && session.World.Logic.Steps() == 0 {
		r.job.Warn(errors.New("the script has no main, and nothing else has run"))
	}
	if err != nil || !stream.IsLevel(r.job.Format) {
		return err
	}
	return r.text.Write(r.job.Format, builtin.ExportMap(session.World))
}

// play runs all the commands on one map.
func (o *options) play(job *cli.Job, session *play.Session) error {
	live := slices.IndexFunc(o.sources, func(s commandSource) bool { return s.live })
	before := commandsOf(o.sources[:max(live, 0)])
	after := commandsOf(o.sources[max(live, 0):])
	all := after
	if len(before) > 0 {
		all = slices.Concat(before, after)
	}
	err := session.Check(all)
	if err == nil && live >= 0 {
		err = session.Do(before, true)
		if err == nil {
			err = runInteractively(job, session, &o.sources[live])
		}
	}
	if err == nil {
		err = session.Do(after, false)
	}
	if err == nil && len(o.sources) == 0 {
		err = session.RunUntilScriptEnds()
	}
	if err != nil {
		return err
	}
	return session.Close()
}

func commandsOf(sources []commandSource) []play.Command {
	if len(sources) == 1 {
		return sources[0].commands
	}
	var lists [][]play.Command
	for _, s := range sources {
		lists = append(lists, s.commands)
	}
	return slices.Concat(lists...)
}

// runInteractively runs commands as they come, and keeps them for any further map in
// the input. A wrong one is reported, and the rest go on.
func runInteractively(job *cli.Job, session *play.Session, s *commandSource) error {
	s.live = false
	dialogue := cli.NewPrompt()
	dialogue.Show("Type commands, or help, or quit.\n")
	for {
		pos, line, err := dialogue.ReadLine(job, fmt.Sprintf("mapsim %.3f> ", sim.Seconds(session.World.Ticks())))
		switch word := strings.TrimSpace(line); {
		case errors.Is(err, io.EOF), word == "quit":
			return nil
		case err != nil:
			return err
		case word == "help" && dialogue.OnTerminal:
			dialogue.Show(play.Help())
			continue
		}
		commands, err := play.Parse(pos, line)
		if err == nil {
			err = session.Check(commands)
		}
		if err != nil {
			job.Fail(err)
			continue
		}
		if err := session.Do(commands, true); err != nil {
			return err
		}
		s.commands = append(s.commands, commands...)
	}
}
