package settings

import (
	"os"
	"path/filepath"
	"strings"

	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
	"mappipe/internal/format/project"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// Find returns the path of the settings nearest to a map in the map's project, or "" if there are none. A map that has
// come through a pipe as text counts as being in the current folder.
//
// An error tells that the file exists but may not be read. It is one of package project's.
func Find(m *level.Map) (string, error) {
	owner := &level.Map{File: vfs.DiskPathOf(m.File), Stream: m.Stream}
	if isPiped(m.File) {
		owner = &level.Map{File: infile.StdinName}
	}
	named := filepath.Dir(owner.File)
	root := project.Root(named)
	home, err := os.UserHomeDir()
	hasHome := err == nil
	for _, folder := range project.Ancestors(paths.Real(named)) {
		if !paths.Contains(root, folder) || hasHome && paths.Contains(folder, paths.Real(home)) {
			break
		}
		if _, err := os.Lstat(filepath.Join(folder, FileName)); err == nil {
			path := spell(filepath.Join(named, FileName), folder, FileName)
			return path, project.CheckPath(owner, path)
		}
		named = filepath.Join(named, "..")
	}
	return "", nil
}

// isPiped reports whether a map's file is standard input, or a pipe with a name such as /dev/fd/63.
func isPiped(mapFile string) bool {
	if mapFile == infile.Stdio || strings.HasPrefix(mapFile, infile.StdinName) {
		return true
	}
	info, err := os.Stat(mapFile)
	return mapFile == "/dev/stdin" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// spell returns a path for a name in a real folder. That is the short path, which follows the user's own spelling,
// unless a symbolic link makes its ".." lead elsewhere.
func spell(short, realFolder, name string) string {
	exact := filepath.Join(realFolder, name)
	if paths.Real(short) != paths.Real(exact) {
		return exact
	}
	return short
}

// pathOfMap returns a map's path from the folder of the settings, with forward slashes, or "" if it has none.
func (f *File) pathOfMap(mapFile string) string {
	within, err := filepath.Rel(f.realFolder(), paths.Real(filepath.Dir(mapFile)))
	if err != nil || isPiped(mapFile) {
		return ""
	}
	return filepath.ToSlash(filepath.Join(within, filepath.Base(mapFile)))
}

func (f *File) realFolder() string { return paths.Real(filepath.Dir(f.Path)) }
