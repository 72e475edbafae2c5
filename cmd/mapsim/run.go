package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/cli"
	"mappipe/internal/diag"
	"mappipe/internal/game"
	"mappipe/internal/play"
	"mappipe/internal/sim"
	"mappipe/internal/stream"
)

func (o *options) run(job *cli.Job) error {
	records, text := stream.NewEncoder(job.Out), stream.NewLevelWriter(job.Out, job.Warn)
	out := play.Output{Event: records.Event, Warn: job.Warn, Fail: job.Deny, Track: o.pass}
	switch job.Format {
	case cli.Map.Name, cli.VMF.Name:
		out.Event = func(stream.Event) error { return nil }
	case cli.Text.Name:
		out.Timeline = &play.Timeline{Out: job.Out, Stress: func(line string) string { return cli.Bold.Paint(line, job.Colour) }}
		out.Event = out.Timeline.Event
	}
	maps := 0
	err := job.EachMap(func(doc *stream.Document) (err error) {
		if maps++; o.pass {
			err = records.CopyAll(doc)
		} else if out.Timeline != nil && (maps > 1 || job.Inputs() > 1) {
			_, err = fmt.Fprintf(job.Out, "%s:\n", diag.Escape(doc.Map.File))
		}
		if err != nil {
			return err
		}
		session, err := play.Start(doc.Map, game.Quake{}, o.settings, out)
		if err == nil {
			err = o.play(job, session)
		}
		if err != nil || !stream.IsLevel(job.Format) {
			return err
		}
		return text.Write(job.Format, game.Snapshot(session.World))
	})
	if err != nil {
		return err
	}
	if len(o.scripts) == 0 && !stream.IsLevel(job.Format) && !o.pass && !job.Failed() {
		job.Warn(errors.New("no commands, so no events; try -e 'wait 10' or -e state"))
	}
	return text.Close()
}

// play runs all the scripts on one map.
func (o *options) play(job *cli.Job, session *play.Session) error {
	live := slices.IndexFunc(o.scripts, func(s script) bool { return s.live })
	var before, after []play.Command
	for i, s := range o.scripts {
		if i < live {
			before = append(before, s.commands...)
		} else {
			after = append(after, s.commands...)
		}
	}
	err := session.Check(slices.Concat(before, after))
	if err == nil && live >= 0 {
		if err = session.Do(before, true); err == nil {
			err = converse(job, session, &o.scripts[live])
		}
	}
	if err == nil {
		err = session.Do(after, false)
	}
	if err != nil {
		return err
	}
	return session.Close()
}

// converse runs commands as they come, and keeps them for any further map in
// the input. A wrong one is reported, and the rest go on.
func converse(job *cli.Job, session *play.Session, s *script) error {
	s.live = false
	dialogue := cli.NewDialogue()
	dialogue.Say("Type commands, or help, or quit.\n")
	for {
		pos, line, err := dialogue.Ask(job, fmt.Sprintf("mapsim %.3f> ", sim.Seconds(session.World.Ticks())))
		switch word := strings.TrimSpace(line); {
		case errors.Is(err, io.EOF), word == "quit":
			return nil
		case err != nil:
			return err
		case word == "help" && dialogue.OnTerminal:
			dialogue.Say(play.Help())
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
