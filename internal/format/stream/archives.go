package stream

import (
	"path"
	"path/filepath"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/vfs"
)

// The most levels in an archive, and the most .bsp files with its props.
const maxLevels, maxBSPs = 1 << 10, 1 << 14

// LevelsIn returns the paths of the compiled levels in an archive, or below a folder or a further archive in it. Props
// are left out. An archive within it that is broken counts as a level, so that it is reported and the rest go on. It is
// an error if there is no level.
func LevelsIn(archivePath, folder string) (levels []string, err error) {
	archive, err := vfs.OpenArchive(archivePath)
	if err != nil {
		return nil, err
	}
	refuse := func(format string, args ...any) error {
		return diag.Errorf(diag.Pos{File: filepath.Join(archivePath, folder)}, format, args...)
	}
	props := 0
	for _, member := range archive.Members(folder) {
		switch {
		case member.Refusal != nil:
			levels = append(levels, member.Name)
		case path.Ext(vfs.Fold(member.Path)) != ".bsp":
		case isProp(member):
			props++
		default:
			levels = append(levels, member.Name)
		}
		if len(levels) > maxLevels || len(levels)+props > maxBSPs {
			return nil, refuse("holds more than the limit of %d levels, or of %d with its props", maxLevels, maxBSPs)
		}
	}
	switch {
	case len(levels) > 0:
		return levels, nil
	case props > 0:
		return nil, refuse("holds no level: its .bsp files have only lights, as the models of items and props do")
	}
	return nil, refuse("holds no compiled level, which is a .bsp file")
}

// isProp reports whether a .bsp file is some entity's model. A broken file counts as a level, so that it is reported.
func isProp(file vfs.File) bool {
	in, err := OpenFile(file)
	if err != nil {
		return false
	}
	compiled, err := in.readBSP()
	if err != nil {
		return false
	}
	m, err := parseEntities(in.Name, compiled.Entities())
	if err != nil {
		return false
	}
	m.Game = compiled.Game()
	m.Compiled = compiled.Level(nil)
	return m.IsProp()
}
