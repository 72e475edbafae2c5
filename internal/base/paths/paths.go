// Package paths takes file names apart, and resolves symbolic links, so that paths can be compared and confined.
package paths

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Absolute joins the current folder and a path. Unlike [filepath.Abs] it keeps each "..", whose meaning depends on
// links.
func Absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	current, err := os.Getwd()
	if err == nil {
		current, err = filepath.EvalSymlinks(current)
	}
	switch {
	case err != nil:
		return path
	case filepath.VolumeName(path) != "", path != "" && os.IsPathSeparator(path[0]):
		// Windows has paths that are neither absolute nor relative to the current folder.
		path, _ = filepath.Abs(path)
		return path
	}
	return current + string(filepath.Separator) + path
}

// maxMissing is the most trailing elements of a path that Real allows not to exist.
const maxMissing = 64

// Real returns an absolute path with the links resolved in the part that exists, or "" if it cannot be resolved.
func Real(path string) string {
	path = Absolute(path)
	rest := ""
	for range maxMissing {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return filepath.Join(resolved, rest)
		}
		folder, last := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
		path = folder
		rest = filepath.Join(last, rest)
	}
	return ""
}

// Contains reports whether a path is in a folder or below it, going by their names alone.
func Contains(folder, path string) bool {
	within, err := filepath.Rel(folder, path)
	return err == nil && path != "" && filepath.IsLocal(within)
}

// Canonical returns a file's absolute path with symbolic links resolved, or else the path as it is.
func Canonical(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(resolved, path)
}
