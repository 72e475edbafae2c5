package infile

import "sync"

// pipedTexts holds, by its name, the text that was read from standard input or from another pipe. A pipe belongs to the
// whole process and gives its text only once, but the flag that names it is read again for each set of settings.
var pipedTexts sync.Map

// readOnce returns what read returns. For standard input or a pipe it calls read only the first time.
func readOnce(name string, read func() (string, error)) (string, error) {
	if info, err := Stat(name); name != Stdio && (err != nil || info.Mode().IsRegular()) {
		return read()
	}
	reader, _ := pipedTexts.LoadOrStore(name, sync.OnceValues(read))
	return reader.(func() (string, error))()
}
