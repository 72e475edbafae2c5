package assemble

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
	"mappipe/internal/format/project"
	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
)

// This file finds the file that an external map or an instance names.

// locate returns the path of the file that a reference names. The error completes the sentence "the entity …".
func (x *Expander) locate(ref reference) (string, error) {
	slashed := strings.ReplaceAll(ref.name, `\`, "/")
	name := filepath.FromSlash(slashed)
	folders := []string{filepath.Dir(ref.from.File), "."}
	if ref.class == level.InstanceClass {
		// The compiler replaces whatever extension the name has.
		name = strings.TrimSuffix(name, filepath.Ext(name)) + ".vmf"
		// The compiler looks beside the outermost map, and in the folder that holds all the maps.
		top := filepath.Dir(x.top.File)
		folders = slices.Concat([]string{top, folders[0]}, project.FoldersAbove(top))
	}
	// An error message shows a line of the file, so a map must not be able to name any file that it likes.
	switch extension := paths.Extension(name); {
	case name == "":
		return "", errors.New("has no " + diag.Quote(level.ExternalFile))
	case extension != ".map" && extension != ".vmf":
		return "", errors.New("names " + diag.Quote(name) + ", which is not a .map or .vmf file")
	case strings.HasPrefix(slashed, "//"):
		return "", errors.New("names " + diag.Quote(name) + ", which is on another machine")
	case filepath.IsAbs(name):
		folders = []string{""}
	}
	for i, folder := range folders {
		// A map must not learn whether a file outside its project exists, so the path is checked first.
		path := filepath.Join(folder, name)
		err := project.CheckPath(x.top, path)
		if err == nil && !vfs.IsFile(path) {
			path = inAnyCase(folder, name)
			err = project.CheckPath(x.top, path)
		}
		if err != nil && (i == 0 || ref.class != level.InstanceClass) {
			return "", fmt.Errorf("names %s, which %w", diag.Quote(name), err)
		}
		if err == nil && vfs.IsFile(path) {
			return path, nil
		}
	}
	first := diag.Pos{File: filepath.Join(folders[0], name)}
	return "", errors.New("names " + diag.Quote(name) + ", but there is no file " + first.String())
}

// inAnyCase joins a folder and a path below it, each of whose elements is spelled as the file system has it. Maps are
// made on Windows, where case plays no part. An element that is not found stays as it is, so that the path can be
// checked whether or not the file exists.
func inAnyCase(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	for element := range strings.SplitSeq(filepath.Clean(name), string(filepath.Separator)) {
		entries, _ := os.ReadDir(folder)
		isExact := func(entry os.DirEntry) bool { return entry.Name() == element }
		i := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), element) })
		if i >= 0 && !slices.ContainsFunc(entries, isExact) {
			element = entries[i].Name()
		}
		folder = filepath.Join(folder, element)
	}
	return folder
}
