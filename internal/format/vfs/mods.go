package vfs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// HasMod reports whether a mod is installed. It looks in the game's folder, and also beside that folder in case the
// folder is itself a mod's. Case is ignored.
func HasMod(gameDir, mod string) bool {
	return slices.ContainsFunc([]string{gameDir, filepath.Join(gameDir, "..")}, func(folder string) bool {
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed has no mod
		return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), mod) })
	})
}
