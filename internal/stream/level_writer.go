package stream

import (
	"io"

	"mappipe/internal/dialect"
	"mappipe/internal/level"
	"mappipe/internal/mapfile"
	"mappipe/internal/vmf"
)

// IsLevel reports whether a format is one that editors and compilers read.
func IsLevel(format string) bool { return format == Map || format == VMF }

// LevelWriter writes maps one after another as a .map or a VMF file. What that
// cannot hold is left out with a warning.
type LevelWriter struct {
	warn func(error)
	text *mapfile.Writer
	tree *vmf.Writer
}

// NewLevelWriter returns a LevelWriter to out.
func NewLevelWriter(out io.Writer, warn func(error)) *LevelWriter {
	return &LevelWriter{warn, mapfile.NewWriter(out, warn), vmf.NewWriter(out, warn)}
}

// Write adds a map in a format, which is the same each time. The map is not changed.
func (w *LevelWriter) Write(format string, m *level.Map) error {
	var losses dialect.Losses
	write := w.text.Write
	switch {
	case format == VMF:
		m, write = m.Clone(), w.tree.Write
		dialect.VMF.Convert(&losses, nil, m)
	case m.Game == level.Source:
		m = m.Clone()
		dialect.AsMap(m, &losses)
	}
	for _, loss := range losses {
		w.warn(loss.Warning())
	}
	if err := m.CheckFinite(); err != nil {
		return err
	}
	return write(m)
}

// Close writes what followed the last entity. It does not close the output.
func (w *LevelWriter) Close() error { return w.text.Close() }
