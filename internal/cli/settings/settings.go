// Package settings reads mappipe.toml, in which a project keeps the flags that describe it.
//
// A map goes in, and [Find] gives the nearest file in its project. [File.Select] picks the settings that hold for the
// map and that the command line leaves open, and [File.Apply] hands them to the tool's flags. A flag that is set so
// does not count as changed, so [pflag.FlagSet.Changed] still tells what the user has typed.
//
// The file may come from a stranger. So no key names an output or has anything run, and a file that a message may quote
// is read only within the bounds that are set in paths.go. Each error has its place in the file.
package settings

import (
	"errors"
	"os"

	"mappipe/internal/base/diag"
	"mappipe/internal/cli/infile"
)

// FileName is the name of a project's settings.
const FileName = "mappipe.toml"

// maxFileBytes is the size of the largest file of settings.
const maxFileBytes = 256 << 10

// File is a parsed file of settings. Goroutines can share it.
type File struct {
	Path string

	text string
	// tables holds the top level, and then the tables for some maps in the order of the file.
	tables []*table
}

// table is the settings for the maps that match a glob. The top level has no glob.
type table struct {
	glob     glob
	settings []Setting
}

// Setting is one key with its values, each of which is the text of one use of the flag.
type Setting struct {
	Key string
	// Offset is the place of the key in the file, which no other setting has.
	Offset int

	values []word
}

// word is a key or a value, with its offset in the file.
type word struct {
	text   string
	offset int
}

// Read reads and parses a file that [Find] has found.
func Read(path string) (*File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a regular file")
	case info.Size() > maxFileBytes:
		err = errors.New("larger than the limit of 256 KiB")
	}
	if err != nil {
		return nil, infile.Error(path, "cannot be read", err)
	}
	_, text, err := infile.ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

func (f *File) errorAt(offset int, format string, args ...any) *diag.Error {
	return diag.At(f.Path, f.text, offset, format, args...)
}
