// Package outfile writes the tools' outputs, so that a failure never damages a file that exists.
//
// Paths and bytes go in, and whole files come out. Three things hold:
//
//   - A regular file is written under a temporary name, and renamed once it is complete. An interrupt removes the
//     temporary files.
//   - The files of one job form a [Transaction], so an export of several files is there whole or not at all.
//   - An input, or a level's source, is replaced only by a level that has an entity. See protect.go.
package outfile

import (
	"bufio"
	"os"
	"sync"

	"mappipe/internal/base/paths"
	"mappipe/internal/cli/infile"
)

// The formats that matter to the rule on replacing files, besides the level formats of package stream.
// A file may have any other format's name too.
const (
	// SameAsInput stands for the format of an input that has not been opened yet.
	SameAsInput = ""
	// Sidecar is the format of a file that goes with the output: an image, a buffer, a frame or a baseline.
	Sidecar = "other"
	// Script is the format of a map's script, which is written when a name has changed in it.
	Script = "script"
)

const bufferBytes = 64 << 10

// Manager opens the outputs of one run of a tool. Goroutines can share it.
type Manager struct {
	inputs  []os.FileInfo
	inPlace bool
	temps   tempFiles

	resourcesMutex sync.Mutex
	resources      []os.FileInfo
}

// NewManager returns a manager that protects the run's inputs, and the resources: the other files that the run reads.
// With inPlace each output is an input that is being edited, which is left untouched if it does not change.
func NewManager(inputs, resources []string, inPlace bool) *Manager {
	return &Manager{inputs: statAll(inputs), resources: statAll(resources), inPlace: inPlace}
}

// Protect adds to the resources.
func (m *Manager) Protect(resources []string) {
	m.resourcesMutex.Lock()
	defer m.resourcesMutex.Unlock()
	m.resources = append(m.resources, statAll(resources)...)
}

// Open starts an output in a format. The path "" or "-" means standard output. A path that ends in ".gz" is gzipped,
// unless it is edited in place. Open refuses a format that may not replace the file at the path.
func (m *Manager) Open(path, format string) (*File, error) {
	f := &File{name: "standard output"}
	if path != "" && path != infile.Stdio {
		var err error
		f.file, f.temp, err = m.temps.create(path)
		if err != nil {
			return nil, infile.Error(path, "cannot be written", err)
		}
		f.name = path
		if err := checkFormatMayReplace(path, m.protectionOf(path), format); err != nil {
			f.Abandon()
			return nil, err
		}
	}
	f.buffer = bufio.NewWriterSize(f.OSFile(), bufferBytes)
	if _, isGzipped := paths.CutGzip(path); isGzipped && !m.inPlace {
		f.Compress()
	}
	return f, nil
}

// WriteOnInterrupt has a text written to standard error if a signal ends the process.
func (m *Manager) WriteOnInterrupt(text string) {
	m.temps.interruptText.Store(text)
	m.temps.watchSignals.Do(m.temps.removeOnInterrupt)
}
