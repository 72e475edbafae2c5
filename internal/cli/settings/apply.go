package settings

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"mappipe/internal/base/diag"
)

// Run is the run of a tool that settings are chosen for.
type Run struct {
	// Flags are the tool's flags, with the command line parsed. The set has the tool's name.
	Flags *pflag.FlagSet
	// Unused lists the keys that belong to other modes of the tool.
	Unused []string
}

// uses reports whether the run has a use for a key.
func (r Run) uses(name string) bool {
	tool := keys[name].tool
	return r.Flags.Lookup(name) != nil && (tool == "" || tool == r.Flags.Name()) && !slices.Contains(r.Unused, name)
}

// overrides reports whether the command line leaves no room for a key.
func (r Run) overrides(name string) bool {
	k := keys[name]
	return r.Flags.Changed(name) && !k.accumulates || slices.ContainsFunc(k.yieldsTo, r.Flags.Changed)
}

// Select returns the settings that hold for a map in a run, in the order in which they are to be applied.
func (f *File) Select(mapFile string, run Run) (selected []Setting) {
	path := f.pathOfMap(mapFile)
	for i, t := range f.tables {
		if i > 0 && (path == "" || !t.glob.matches(path)) {
			continue
		}
		for _, s := range t.settings {
			if !keys[s.Key].accumulates {
				selected = without(selected, s.Key)
			}
			if run.uses(s.Key) && !run.overrides(s.Key) {
				selected = append(selected, s)
			}
		}
	}
	if playsBuiltin(selected, run) {
		selected = without(selected, cvarKey)
	}
	return selected
}

func without(settings []Setting, key string) []Setting {
	return slices.DeleteFunc(settings, func(s Setting) bool { return s.Key == key })
}

// playsBuiltin reports whether the settings or the command line ask for the built-in rules, which have no cvars.
func playsBuiltin(selected []Setting, run Run) bool {
	if run.Flags.Changed(builtinKey) {
		return run.Flags.Lookup(builtinKey).Value.String() == "true"
	}
	return slices.ContainsFunc(selected, func(s Setting) bool { return s.Key == builtinKey && s.values[0].text == "true" })
}

// Apply gives selected settings to flags that have not yet parsed the command line. It returns the game folders that
// are left out because this machine lacks them, with forward slashes.
func (f *File) Apply(selected []Setting, flags *pflag.FlagSet, warn func(error)) (absentGames []string, err error) {
	for _, s := range selected {
		written := s.values
		if keys[s.Key].path != nil {
			s.values, err = f.resolveAll(s, warn)
		}
		if err == nil {
			err = f.set(s, flags)
		}
		if err != nil {
			return nil, err
		}
		for _, path := range written {
			isKept := slices.ContainsFunc(s.values, func(kept word) bool { return kept.offset == path.offset })
			if s.Key == gameKey && !isKept {
				absentGames = append(absentGames, strings.ReplaceAll(path.text, `\`, "/"))
			}
		}
	}
	return absentGames, nil
}

// CheckValues tries the values of all tables on spare flags, so that a bad one shows whichever map is read.
// It does not look for files.
func (f *File) CheckValues(run Run, spare *pflag.FlagSet) error {
	for _, t := range f.tables {
		for _, s := range t.settings {
			if !run.uses(s.Key) {
				continue
			}
			if err := f.set(s, spare); err != nil {
				return err
			}
		}
	}
	return nil
}

// set goes round [pflag.FlagSet.Set], which would mark the flag as changed.
func (f *File) set(s Setting, flags *pflag.FlagSet) error {
	for _, value := range s.values {
		if err := flags.Lookup(s.Key).Value.Set(value.text); err != nil {
			return f.errorAt(value.offset, "%s cannot be %s: %s", s.Key, diag.Quote(value.text), diag.WithoutPos(err))
		}
	}
	return nil
}
