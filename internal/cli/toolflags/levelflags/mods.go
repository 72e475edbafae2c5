package levelflags

import (
	"path/filepath"
	"sync"

	"mappipe/internal/base/parallel"
	"mappipe/internal/edit/moddefs"
	"mappipe/internal/format/asset"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/script/quakec/progs"
)

// ModSearch is the flags that say where a mod's code is looked for. Goroutines can share it.
type ModSearch struct {
	// Folders is the search path that the user has named.
	Folders []string
	// Builtin asks for the built-in rules, whatever code there is.
	Builtin bool

	// codes has the code of each file that has been found, by the file's name and stamp.
	codes parallel.Once[string, *ModCode]
}

// ModCode is a progs.dat that has been read.
type ModCode struct {
	Program *progs.Program
	// Definitions analyses the program when it is first called.
	Definitions func() (*moddefs.Definitions, error)
}

// Mod is the code that a level is played by, with the other files of its search path.
type Mod struct {
	*ModCode
	Files *asset.GameFiles
	// IsBaseGame tells that the code is that of a game such as id1, and no mod's.
	IsBaseGame bool
}

// findProgs returns the progs.dat that a map's level is played by, if there is one. Only Quake has such code.
func (s *ModSearch) findProgs(m *level.Map, warn func(error)) (*asset.GameFiles, vfs.File, bool, error) {
	if s.Builtin || !m.Profile().MayRunQuakeC() && len(s.Folders) == 0 {
		return nil, vfs.File{}, false, nil
	}
	files := asset.NewGameFiles(vfs.GameFolders(s.Folders, m))
	file, found, err := files.Progs(warn)
	return files, file, found, err
}

// HasMod reports whether mapsim would play a map by other rules than the built-in ones.
func (s *ModSearch) HasMod(m *level.Map) bool {
	_, _, found, err := s.findProgs(m, func(error) {})
	return found || err != nil
}

// Find returns the code that a map's level is played by, or nil for the built-in rules. Maps of one mod share its code,
// until the file changes. A map whose header names the mod, as if that were a game of its own, becomes a Quake map.
func (s *ModSearch) Find(m *level.Map, warn func(error)) (*Mod, error) {
	files, file, found, err := s.findProgs(m, warn)
	if !found {
		return nil, err
	}
	if m.Profile().IsOnlyDefined {
		m.Game = level.Quake
	}
	code, err := s.codes.Get(file.Name+"\n"+vfs.Stamp(file.DiskPath), func() (*ModCode, error) {
		program, err := ReadProgs(file)
		analyse := func() (*moddefs.Definitions, error) { return moddefs.New(program) }
		return &ModCode{program, sync.OnceValues(analyse)}, err
	})
	if err != nil {
		return nil, err
	}
	return &Mod{code, files, vfs.IsBaseGame(filepath.Dir(file.DiskPath))}, nil
}

// ReadProgs reads and checks a progs.dat.
func ReadProgs(file vfs.File) (*progs.Program, error) {
	data, err := file.ReadAll()
	if err != nil {
		return nil, file.WrapError(err)
	}
	return progs.Decode(file.Name, data)
}
