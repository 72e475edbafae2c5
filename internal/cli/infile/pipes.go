package infile

import "mappipe/internal/base/parallel"

// pipedTexts holds, by its name, the text that was read from standard input or from another pipe. A pipe belongs to the
// whole process and gives its text only once, but the flag that names it is read again for each set of settings.
var pipedTexts parallel.Once[string, string]

// readOnce returns what read returns. For standard input or a pipe it calls read only the first time.
func readOnce(name string, read func() (string, error)) (string, error) {
	if info, err := Stat(name); name != Stdio && (err != nil || info.Mode().IsRegular()) {
		return read()
	}
	return pipedTexts.Get(name, read)
}
