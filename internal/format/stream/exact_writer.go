package stream

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// ExactWriter writes one map to a file. Unlike [LevelWriter] it converts nothing, so the map must have been
// converted for the format already.
type ExactWriter struct {
	// Format is [Map], [VMF] or [Ent].
	Format string
	Destination
	// Tidy lays the file out as TrenchBroom does, which may change the map's trivia.
	Tidy bool
	// Sources are the maps from which the written map was joined, so that an error can name the right file.
	Sources []*level.Map
	Warn    func(error)
}

// Write writes a map. If the map is refused, none of it is written.
func (w *ExactWriter) Write(out io.Writer, m *level.Map) error {
	err := w.write(out, m)
	if _, isPositioned := errors.AsType[*diag.Error](err); isPositioned && len(w.Sources) > 1 {
		return cmp.Or(w.findErrorInSources(), err)
	}
	return err
}

// findErrorInSources finds what cannot be written in the map that it came from, which a joined map cannot tell.
// The first map's world has taken in the other worlds, so that map is tried last.
func (w *ExactWriter) findErrorInSources() error {
	for _, m := range slices.Backward(w.Sources) {
		if err := w.write(io.Discard, m); err != nil {
			return err
		}
	}
	return nil
}

func (w *ExactWriter) write(out io.Writer, m *level.Map) error {
	if err := m.CheckFinite(); err != nil {
		return err
	}
	if w.Tidy && w.Format != VMF {
		mapfile.Tidy(m)
		if format := dialect.FormatOf(m); format != "" {
			mapfile.AddHeader(m, format)
		}
	}
	m, err := w.fit(w.Format, m)
	if err != nil {
		return err
	}
	if w.Format == VMF {
		tree := vmf.NewWriter(out)
		tree.Tidy = w.Tidy
		return tree.Write(m)
	}
	text := mapfile.NewWriter(out, w.Warn)
	if err := text.Write(m); err != nil {
		return err
	}
	return text.Close()
}
