package asset

import (
	"path"
	"slices"

	"mappipe/internal/base/geom"
	"mappipe/internal/format/bsp"
	"mappipe/internal/format/mdl"
	"mappipe/internal/format/spr"
	"mappipe/internal/format/vfs"
)

// ProgsName is the name of a game's compiled QuakeC.
const ProgsName = "progs.dat"

// GameFiles finds what a simulation needs on a map's search path: the game's code, and the boxes of its models. It is
// for one goroutine.
type GameFiles struct {
	folders []vfs.GameFolder
	indexes map[string]*vfs.Index
	path    *vfs.SearchPath
}

// NewGameFiles returns the files of a search path.
func NewGameFiles(folders []vfs.GameFolder) *GameFiles {
	f := &GameFiles{folders: folders, indexes: map[string]*vfs.Index{}}
	var paths []string
	for _, folder := range folders {
		paths = append(paths, folder.Path)
	}
	f.path = vfs.NewSearchPath(paths, f.index)
	return f
}

// index lists a folder's own files and its archives. The search path finds loose files in subfolders by itself.
func (f *GameFiles) index(folder string) *vfs.Index {
	if f.indexes[folder] == nil {
		i := slices.IndexFunc(f.folders, func(other vfs.GameFolder) bool { return other.Path == folder })
		f.indexes[folder] = vfs.NewIndex(folder, []string{}, f.folders[i].Order)
	}
	return f.indexes[folder]
}

// Progs returns the first progs.dat in a folder that is not ambient. An archive that cannot be read is an error if it
// may hold the only one of its folder, and else a warning.
func (f *GameFiles) Progs(warn func(error)) (file vfs.File, found bool, err error) {
	for _, folder := range f.folders {
		if folder.IsAmbient {
			continue
		}
		index := f.index(folder.Path)
		file, found = index.Files[ProgsName]
		if !found && len(index.Errors) > 0 {
			return file, false, index.Errors[0]
		}
		for _, err := range index.Errors {
			warn(err)
		}
		if found {
			break
		}
	}
	return file, found, nil
}

// ModelBox returns the box that the engine gives a model: an MDL file, a sprite or a compiled level.
func (f *GameFiles) ModelBox(name string) (box geom.Box, found bool, err error) {
	file, found := f.path.Find(name)
	if !found {
		return box, false, nil
	}
	data, err := file.ReadAll()
	switch extension := path.Ext(vfs.Fold(name)); {
	case err != nil:
	case extension == ".bsp":
		box, err = bsp.Box(data)
	case extension == ".spr":
		box, err = spr.Box(data)
	default:
		box, err = mdl.Box(data)
	}
	if err != nil {
		return box, true, file.WrapError(err)
	}
	return box, true, nil
}
