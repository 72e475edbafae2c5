package stream

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/format/project"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// This file opens the compiled levels that an earlier stage has named. Only their entities come through a pipe.

// maxKeptLevels is the most bytes of compiled levels that an input keeps for further records.
const maxKeptLevels = 256 << 20

// namedLevels holds the levels that an input's maps have named, by their files and checksums.
type namedLevels struct {
	opened map[[2]string]*level.Compiled
	size   int64
}

// openNamedLevel gives a map from an earlier stage the models of the level that it names, if it names one. A level that
// cannot be opened is no error until its models are needed. A part of a map is spared the work if it has no model.
func (in *Input) openNamedLevel(m *level.Map, isPart bool) error {
	isNamedOnly := m.Compiled == nil && m.Stream != "" && paths.Extension(m.File) == ".bsp"
	if isNamedOnly && len(m.Entities) > 0 && !slices.ContainsFunc(m.Entities, (*level.Entity).HasGeometry) {
		m.Compiled = &level.Compiled{File: m.File}
	}
	if m.Compiled == nil || isPart && !m.UsesModels() {
		return nil
	}
	named := m.Compiled
	key := [2]string{named.File, named.Checksum}
	c := in.named.opened[key]
	if c == nil {
		if in.named.opened == nil || in.named.size > maxKeptLevels {
			in.named = namedLevels{opened: map[[2]string]*level.Compiled{}}
		}
		var err error
		c, err = in.readNamedLevel(named)
		if err != nil {
			c = &level.Compiled{File: named.File, Checksum: named.Checksum, Unavailable: in.unavailable(err)}
		}
		in.named.opened[key] = c
		in.named.size += int64(mapStateSize + len(named.File))
	}
	if c.Unavailable != nil && (named.Checksum == "" || strings.EqualFold(filepath.Ext(in.path), ".ent")) {
		// Hand-made records need no level, nor does an .ent file that was saved from a pipe.
		m.Compiled = nil
		return nil
	}
	return giveModels(m, c)
}

func (in *Input) unavailable(cause error) error {
	return diag.Errorf(diag.Pos{File: in.Name}, "holds only the entities of a compiled level, whose models are needed: %v",
		cause)
}

func (in *Input) readNamedLevel(named *level.Compiled) (*level.Compiled, error) {
	refuse := func(format string, args ...any) error {
		return diag.Errorf(diag.Pos{File: named.File}, format, args...)
	}
	switch {
	case strings.HasPrefix(named.File, "<"):
		return nil, errors.New("the first stage read the level from a pipe; give that stage the file's name")
	case len(filepath.VolumeName(named.File)) > len("C:"):
		// A stream must not make Windows contact another machine.
		return nil, refuse("is on a network share")
	}
	// Only someone who has a level knows its checksum. Without one, a stream may not lead out of the project.
	outside := project.CheckPath(&level.Map{File: named.File, Stream: in.Name}, vfs.DiskPathOf(named.File))
	if outside != nil && named.Checksum == "" {
		return nil, refuse("%v", outside)
	}
	c, err := in.readLevelAt(named.File)
	switch {
	case err == nil && (named.Checksum == "" || named.Checksum == c.Checksum):
		return c, nil
	case outside != nil:
		return nil, refuse("is gone, or is not the level that these entities were read from")
	case err == nil:
		return nil, refuse("has been compiled again since these entities were read from it")
	}
	return nil, err
}

func (in *Input) readLevelAt(path string) (*level.Compiled, error) {
	file, err := vfs.Locate(path)
	if err != nil {
		return nil, err
	}
	source, err := OpenFile(file)
	if err != nil {
		return nil, err
	}
	compiled, err := source.readBSP()
	if err != nil {
		return nil, err
	}
	in.named.size += source.size
	// The first stage has warned of the files beside the level.
	return source.levelOf(compiled), nil
}
