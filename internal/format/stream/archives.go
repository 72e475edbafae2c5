package stream

import (
	"errors"
	"path"
	"slices"
	"strings"

	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// LevelsIn returns the paths of the compiled levels in an archive on the disk, which lead through the archive. Props
// are left out. It is an error if none is left.
func LevelsIn(archivePath string) (levels []string, err error) {
	archive, err := vfs.OpenArchive(archivePath)
	if err != nil {
		return nil, err
	}
	props := 0
	for _, member := range archive.Members() {
		switch {
		case path.Ext(vfs.Fold(member.Path)) != ".bsp":
		case isProp(member):
			props++
		default:
			levels = append(levels, member.Name)
		}
	}
	switch {
	case len(levels) > 0:
		return levels, nil
	case props > 0:
		err = errors.New("holds no level: its .bsp files have no player start, as the models of items and props have none")
	default:
		err = errors.New("holds no compiled level, which is a .bsp file")
	}
	return nil, vfs.DiskFile(archivePath).WrapError(err)
}

// isProp reports whether a .bsp file is some entity's model, such as a box of ammunition. A prop has no entities but
// those that light it, and at most a start that keeps a compiler quiet. A broken file counts as a level, so that it is
// reported.
func isProp(file vfs.File) bool {
	in, err := OpenFile(file)
	if err != nil || in.Format != BSP {
		return false
	}
	m, err := in.readCompiled()
	if err != nil {
		return false
	}
	hasStart := false
	for _, e := range m.Entities {
		switch class := e.Class(); {
		case m.Profile().Starts.Has(class):
			hasStart = true
		case !strings.HasPrefix(class, "light") && !slices.Contains([]string{"worldspawn", "info_null", ""}, class):
			return false
		}
	}
	return !hasStart || !hasRoomForPlayer(m)
}

// hasRoomForPlayer reports whether a start of the level is within the world's box, with room for the player round it.
func hasRoomForPlayer(m *level.Map) bool {
	world := &m.Compiled.Models[0]
	return slices.ContainsFunc(m.Entities, func(e *level.Entity) bool {
		origin, _ := e.Vector("origin")
		// A start may stand above a level that has no ceiling.
		origin[2] = world.Box.Centre()[2]
		isOver := world.Box.Contains(origin) && min(world.Box.Size()[0], world.Box.Size()[1]) > maxPropSize
		return isOver && m.Profile().Starts.Has(e.Class())
	})
}

// maxPropSize is the width of the largest prop that is told from a level although it has a start.
const maxPropSize = 64
