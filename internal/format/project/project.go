// Package project decides which other files a map may make the tools read: its script, its external maps and its entity
// definitions. A map and a path go in, and the verdict comes out as an error.
//
// Error messages quote the file that they are about, and maps and streams come from strangers. So a file that is
// reached through a symbolic link, or through the file name in a stream's records, must lie inside the project.
package project

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mappipe/internal/base/paths"
	"mappipe/internal/level"
)

// The reasons why a file is not read. Each completes "the file …".
var (
	ErrLinkEscapes   = errors.New("is reached by a link that leads out of the project")
	ErrStreamEscapes = errors.New("is outside the project, and only a stream's records lead to it")
)

// CheckPath returns nil if a map may make the tools read the file at a path. The file need not exist.
func CheckPath(m *level.Map, path string) error {
	target := paths.Real(path)
	folder := filepath.Dir(m.File)
	if m.Stream != "" && !paths.Contains(Root("."), target) && !paths.Contains(Root(filepath.Dir(m.Stream)), target) {
		return ErrStreamEscapes
	}
	if !hasLink(path, folder) {
		return nil
	}
	if root := Root(folder); !paths.Contains(root, target) || IsHidden(root, target) {
		return ErrLinkEscapes
	}
	return nil
}

// Root returns the real path of the project that a folder belongs to: its git repository,
// or else the game or mod whose maps folder it is in, or else the folder itself.
func Root(folder string) string {
	own := paths.Real(folder)
	above := Ancestors(own)
	// The home folder holds more than any project, though it may be a repository and have a maps folder.
	if home, err := os.UserHomeDir(); err == nil {
		if i := slices.Index(above, paths.Real(home)); i >= 0 {
			above = above[:i]
		}
	}
	for _, candidate := range above {
		if _, err := os.Lstat(filepath.Join(candidate, ".git")); err == nil {
			return candidate
		}
	}
	for i := 0; i+1 < len(above); i++ {
		if strings.EqualFold(filepath.Base(above[i]), "maps") {
			return above[i+1]
		}
	}
	return own
}

// FoldersAbove returns a folder's parent, and the folders above that which are in its project. They are nearest first,
// and are paths from the folder.
func FoldersAbove(folder string) (above []string) {
	root := Root(folder)
	for _, ancestor := range Ancestors(filepath.Dir(paths.Real(folder))) {
		if above == nil || paths.Contains(root, ancestor) {
			folder = filepath.Join(folder, "..")
			above = append(above, folder)
		}
	}
	return above
}

// Ancestors returns a folder and the folders above it, nearest first, without the root of the file system.
func Ancestors(folder string) (folders []string) {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
	}
	return folders
}

// hasLink reports whether a path passes through a symbolic link. Links on the way to the folder that the user has named
// do not count.
func hasLink(path, named string) bool {
	// The path "link/.." leads to the parent of the link's target, and not to the folder that the path suggests.
	if paths.Real(path) != paths.Real(filepath.Clean(path)) {
		return true
	}
	named = filepath.Clean(paths.Absolute(named))
	for _, step := range Ancestors(filepath.Clean(paths.Absolute(path))) {
		if paths.Contains(step, named) {
			return false
		}
		if info, err := os.Lstat(step); err == nil && info.Mode()&(os.ModeSymlink|os.ModeIrregular) != 0 {
			return true
		}
	}
	return false
}

// IsHidden reports whether a path is a dot file such as .git/config or .env, where a project keeps its secrets.
func IsHidden(root, path string) bool {
	within, _ := filepath.Rel(root, path)
	return strings.Contains(string(filepath.Separator)+within, string(filepath.Separator)+".")
}
