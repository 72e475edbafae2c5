package paths

import (
	"path/filepath"
	"strings"
)

// CutGzip takes ".gz" off the end of a file's name.
func CutGzip(name string) (rest string, found bool) {
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".gz") {
		return strings.TrimSuffix(name, extension), true
	}
	return name, false
}

// Extension returns the extension that tells a file's format, in lower case. For "a.MAP.gz" that is ".map".
func Extension(path string) string {
	unzipped, _ := CutGzip(path)
	return strings.ToLower(filepath.Ext(unzipped))
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return WithExtension(filepath.Base(path), "") }

// WithExtension returns the path of the file that has the same folder and stem as path, and another extension.
func WithExtension(path, extension string) string {
	unzipped, _ := CutGzip(path)
	return strings.TrimSuffix(unzipped, filepath.Ext(unzipped)) + extension
}
