package infile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// NeedsWildcardExpansion tells that the system's shells leave *.map to the program.
const NeedsWildcardExpansion = runtime.GOOS == "windows"

// hasWildcard reports whether a path has * or ?. It does not count the question mark of a \\?\ path.
func hasWildcard(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}

// ExpandWildcards replaces each word with the paths that it matches, in order. A word that matches nothing stays.
func ExpandWildcards(words []string) (paths []string) {
	for _, word := range words {
		if found := glob(word); len(found) > 0 {
			paths = append(paths, found...)
		} else {
			paths = append(paths, word)
		}
	}
	return paths
}

// glob returns the paths that a word matches as on Windows: * and ? are the only wildcards, and case is ignored.
func glob(word string) (paths []string) {
	if !hasWildcard(word) {
		return nil
	}
	folder, name := filepath.Split(word)
	folders := []string{folder}
	if hasWildcard(folder) {
		folders = glob(filepath.Dir(word))
	}
	pattern := strings.ReplaceAll(strings.ToLower(name), "[", "[[]")
	for _, folder := range folders {
		if !hasWildcard(name) {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				paths = append(paths, filepath.Join(folder, name))
			}
			continue
		}
		entries, _ := os.ReadDir(filepath.Clean(folder)) // what cannot be listed has no match
		for _, entry := range entries {
			if matches, _ := filepath.Match(pattern, strings.ToLower(entry.Name())); matches {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}
