package vfs

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mappipe/internal/format/binfile"
)

// Fold returns a path in the form in which paths are compared: in lower case, with forward slashes, and with each
// accent composed with its letter, because macOS stores the two apart.
func Fold(path string) string {
	return norm.NFC.String(strings.ToLower(strings.ReplaceAll(binfile.DecodeText(path), `\`, "/")))
}

// Resolver finds paths on the disk in any letter case. It caches the listing of each folder that it has to search.
type Resolver map[string]map[string]string

// Resolve follows names down from a folder, and returns the path as the disk spells it, or "" if it does not exist.
func (r Resolver) Resolve(folder string, names ...string) string {
	path := folder
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(path, name)); err != nil {
			name = r.List(path)[Fold(name)]
			if name == "" {
				return ""
			}
		}
		path = filepath.Join(path, name)
	}
	return path
}

// List returns the names in a folder, by their folded forms.
func (r Resolver) List(folder string) map[string]string {
	if r[folder] == nil {
		r[folder] = map[string]string{}
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed counts as empty
		for _, entry := range entries {
			r[folder][Fold(entry.Name())] = entry.Name()
		}
	}
	return r[folder]
}
