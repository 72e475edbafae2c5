package cli

import (
	"errors"
	"fmt"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
	"mappipe/internal/cli/settings"
	"mappipe/internal/format/project"
	"mappipe/internal/level"
)

// OptionsFor returns a tool's options for one map: the settings of the map's project, with the command line over them.
// The argument own is [Tool.Options], which has the command line alone. It is returned if the map has no settings.
//
// Maps with the same settings share their options, also between goroutines. An error is for [Job.Fail], which reports
// it once however many maps it holds for.
func OptionsFor[Options any](job *Job, m *level.Map, own *Options) (*Options, error) {
	a := job.app
	file, err := a.settingsOf(m)
	switch {
	case errors.Is(err, project.ErrStreamEscapes):
		job.warnShared(diag.Errorf(m.Pos(0), "its %s %v, so the map goes without it", settings.FileName, err))
		return own, nil
	case err != nil:
		return nil, sharedError{err}
	case file == nil:
		return own, nil
	}
	selected := file.Select(m.File, a.settingsRun())
	if len(selected) == 0 {
		return own, nil
	}
	identity := file.Path
	for _, s := range selected {
		identity += fmt.Sprint("\x00", s.Offset)
	}
	prepared, err := a.prepared.Get(identity, func() (preparedOptions, error) { return a.prepareWith(file, selected) })
	for _, warning := range prepared.warnings {
		job.warnShared(warning)
	}
	if err != nil {
		return nil, sharedError{err}
	}
	return prepared.options.(*Options), nil
}

// ConfigArgs returns the arguments that keep a map's settings out of a command that spells out all of its options.
func (j *Job) ConfigArgs(m *level.Map) []string {
	if path, _ := settings.Find(m); path != "" {
		return []string{"--no-config"}
	}
	return nil
}

// preparedOptions is a tool's options under some settings.
type preparedOptions struct {
	options  any
	warnings []error
}

// prepareWith makes new options of some settings and the command line.
func (a *app) prepareWith(file *settings.File, selected []settings.Setting) (prepared preparedOptions, err error) {
	fresh := &app{Tool: a.newTool(), arguments: a.arguments}
	flags := fresh.flagSet()
	warn := func(warning error) { prepared.warnings = append(prepared.warnings, warning) }
	absentGames, err := file.Apply(selected, flags, warn)
	if err == nil {
		err = flags.Parse(a.args)
	}
	if err != nil {
		return prepared, err
	}
	plan := fresh.newPlan()
	plan.AbsentGames = absentGames
	for _, s := range selected {
		plan.FromSettings = append(plan.FromSettings, s.Key)
	}
	err = fresh.Prepare(&plan)
	if _, isPositioned := errors.AsType[*diag.Error](err); err != nil && !isPositioned {
		err = diag.Errorf(diag.Pos{File: file.Path}, "%v", err)
	}
	prepared.options = fresh.Options
	return prepared, err
}

func (a *app) settingsRun() settings.Run {
	return settings.Run{Flags: a.flags, Unused: a.plan.UnusedSettings}
}

// settingsOf returns the settings of a map's project, or nil. The files that they name are protected from then on.
func (a *app) settingsOf(m *level.Map) (*settings.File, error) {
	if a.noConfig {
		return nil, nil
	}
	path, err := settings.Find(m)
	switch {
	case errors.Is(err, project.ErrLinkEscapes):
		return nil, diag.Errorf(diag.Pos{File: path}, "%v, so it is not read; --no-config goes without it", err)
	case err != nil, path == "":
		return nil, err
	}
	return a.settingsFiles.Get(path, func() (*settings.File, error) {
		file, err := settings.Read(path)
		if err != nil {
			return nil, err
		}
		a.outputs.Protect(append(file.NamedFiles(a.plan.NewBaseline), path))
		spare := &app{Tool: a.newTool()}
		return file, file.CheckValues(a.settingsRun(), spare.flagSet())
	})
}

// readSettings reads the settings of the inputs before any output is opened, and returns their first mistake.
// Only a stream's records can lead to further settings.
func (a *app) readSettings() error {
	files := a.plan.Files
	if a.plan.NoInput {
		files = slices.Concat(files, []string{infile.Stdio})
	}
	for _, file := range files {
		if _, err := a.settingsOf(&level.Map{File: file}); err != nil {
			return err
		}
	}
	return nil
}
