package mapsim

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"mappipe/internal/cli"
	"mappipe/internal/sim"
	"mappipe/internal/sim/play"
)

// CommandSource is the commands of one -e or --play.
type CommandSource struct {
	Commands []play.Command
	// IsInteractive tells that the commands are still to be read from standard input, one line at a time.
	IsInteractive bool
}

// runCommands runs the commands of all the sources on one map. With no source, it runs until the map's script ends.
func runCommands(job *cli.Job, session *play.Session, sources []CommandSource) error {
	interactive := slices.IndexFunc(sources, func(s CommandSource) bool { return s.IsInteractive })
	before := commandsOf(sources[:max(interactive, 0)])
	after := commandsOf(sources[max(interactive, 0):])
	all := after
	if len(before) > 0 {
		all = slices.Concat(before, after)
	}
	err := session.Check(all)
	if err == nil && interactive >= 0 {
		err = session.Do(before, true)
		if err == nil {
			err = runInteractively(job, session, &sources[interactive])
		}
	}
	if err == nil {
		err = session.Do(after, false)
	}
	if err == nil && len(sources) == 0 {
		err = session.RunUntilScriptEnds()
	}
	if err != nil {
		return err
	}
	return session.Close()
}

// commandsOf joins the commands of some sources. A lone source's commands are not copied, as there may be very many.
func commandsOf(sources []CommandSource) []play.Command {
	if len(sources) == 1 {
		return sources[0].Commands
	}
	var lists [][]play.Command
	for _, s := range sources {
		lists = append(lists, s.Commands)
	}
	return slices.Concat(lists...)
}

// runInteractively runs commands as they are typed, and keeps them in the source for any further map in the input.
// A wrong command is reported, and the run goes on.
func runInteractively(job *cli.Job, session *play.Session, source *CommandSource) error {
	source.IsInteractive = false
	prompt := cli.NewPrompt()
	prompt.Show("Type commands, or help, or quit.\n")
	for {
		pos, line, err := prompt.ReadLine(job, fmt.Sprintf("mapsim %.3f> ", sim.Seconds(session.World.Ticks())))
		switch word := strings.TrimSpace(line); {
		case errors.Is(err, io.EOF), word == "quit":
			return nil
		case err != nil:
			return err
		case word == "help" && prompt.OnTerminal:
			prompt.Show(play.Help())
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
		source.Commands = append(source.Commands, commands...)
	}
}
