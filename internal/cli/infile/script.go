package infile

import (
	"os"
	"strings"

	"mappipe/internal/base/paths"
	"mappipe/internal/format/project"
	"mappipe/internal/level"
)

// ScriptExtension is the extension of a Doom 3 script.
const ScriptExtension = ".script"

// FindScript returns the path of the script that goes with a map of the named input, or "" if there is none.
// It looks beside the input, and then beside the file that the map's records name. The map may be nil.
// Unless watch is nil, it is told of each path that is tried and may be read.
//
// An error tells that the script exists but may not be read. Its text completes "the file …".
func FindScript(input string, m *level.Map, watch func(path string)) (string, error) {
	owners := []*level.Map{{File: input}}
	if m != nil && m.Stream != "" {
		owners = append(owners, m)
	}
	for _, owner := range owners {
		if owner.File == StdinName {
			continue
		}
		for _, extension := range []string{ScriptExtension, strings.ToUpper(ScriptExtension)} {
			path := paths.WithExtension(owner.File, extension)
			refusal := project.CheckPath(owner, path)
			if refusal == nil && watch != nil {
				watch(path)
			}
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				return path, refusal
			}
		}
	}
	return "", nil
}
