package asset

import (
	"os"
	"path/filepath"
)

// listings holds the names in some folders, each under its folded form.
type listings map[string]map[string]string

// locate follows names down from a folder, in any letter case, and returns what it comes to, or "".
func (known listings) locate(path string, names ...string) string {
	for _, name := range names {
		if _, err := os.Stat(filepath.Join(path, name)); err != nil {
			name = known.of(path)[fold(name)]
			if name == "" {
				return ""
			}
		}
		path = filepath.Join(path, name)
	}
	return path
}

func (known listings) of(dir string) map[string]string {
	if known[dir] == nil {
		known[dir] = map[string]string{}
		entries, _ := os.ReadDir(dir) // what cannot be listed has nothing
		for _, entry := range entries {
			known[dir][fold(entry.Name())] = entry.Name()
		}
	}
	return known[dir]
}
