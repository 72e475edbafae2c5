package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// expandsWildcards tells that the shells leave *.map to the program.
const expandsWildcards = runtime.GOOS == "windows"

// hasWildcard does not count the question mark of a \\?\ path.
func hasWildcard(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}

// expandWildcards puts the paths that a word matches in its place, in order. One that matches nothing stays.
func expandWildcards(words []string) (paths []string) {
	for _, word := range words {
		if found := glob(word); len(found) > 0 {
			paths = append(paths, found...)
		} else {
			paths = append(paths, word)
		}
	}
	return paths
}

// glob matches as Windows does: * and ? are the only wildcards, and case plays no part.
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
			if is, _ := filepath.Match(pattern, strings.ToLower(entry.Name())); is {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}
