package settings

import (
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/paths"
)

// The limits of a glob. The time of a match grows with the product of the sizes of its {a,b} groups.
const (
	maxGlobBytes  = 256
	maxGlobGroups = 2
)

// glob picks maps by their path from the folder of the settings. Letter case plays no part.
type glob struct {
	written string
	pattern string
}

// newGlob reads a glob. An error completes "the glob …".
func newGlob(written string) (glob, error) {
	pattern := strings.ToLower(strings.ReplaceAll(written, `\`, "/"))
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	switch {
	case written == "":
		return glob{}, errors.New("is empty")
	case strings.ContainsFunc(written, diag.IsControl):
		return glob{}, errors.New("has a control character; " + backslashHint)
	case len(written) > maxGlobBytes, strings.Count(written, "{") > maxGlobGroups:
		return glob{}, errors.New("is over the limit of 256 bytes, or of two {a,b} groups")
	case !doublestar.ValidatePattern(pattern):
		return glob{}, errors.New("has a bracket or a brace without its partner")
	case slices.Contains(strings.Split(pattern, "/"), ".."):
		return glob{}, errors.New("leads out of this file's folder, and the settings hold only below it")
	}
	return glob{written, pattern}, nil
}

// matches reports whether the glob matches a path with forward slashes, with or without its extension, or a folder
// that the path is in.
func (g glob) matches(path string) bool {
	path = strings.ToLower(path)
	unzipped, _ := paths.CutGzip(path)
	if strings.HasPrefix(path, g.pattern+"/") {
		return true
	}
	return slices.ContainsFunc([]string{path, unzipped, paths.WithExtension(path, "")}, func(name string) bool {
		return doublestar.MatchUnvalidated(g.pattern, name)
	})
}
