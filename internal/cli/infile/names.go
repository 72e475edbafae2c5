package infile

import "mappipe/internal/base/paths"

// BSPExtension is the extension of a compiled level.
const BSPExtension = ".bsp"

// HasLevelName reports whether a path has the extension of a .map or VMF file.
func HasLevelName(path string) bool {
	extension := paths.Extension(path)
	return extension == ".map" || extension == ".vmf"
}
