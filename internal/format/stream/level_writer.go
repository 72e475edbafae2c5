package stream

import (
	"io"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/dialect"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// IsLevel reports whether a format is .map, VMF or .ent, which editors, compilers and engines read.
func IsLevel(format string) bool { return format == Map || format == VMF || format == Ent }

// LevelWriter writes maps one after another as a .map or a VMF file. Data that the format cannot hold is left out with
// a warning.
type LevelWriter struct {
	Destination

	warn      func(error)
	text      *mapfile.Writer
	tree      *vmf.Writer
	lastFile  string // the file of the latest map that had entities, or ""
	hasWarned bool
}

// NewLevelWriter returns a LevelWriter to out.
func NewLevelWriter(out io.Writer, warn func(error)) *LevelWriter {
	return &LevelWriter{warn: warn, text: mapfile.NewWriter(out, warn), tree: vmf.NewWriter(out)}
}

// Write adds a map to the output. The format must be the same in each call. The map is not changed.
func (w *LevelWriter) Write(format string, m *level.Map) error {
	m, err := w.fit(format, m)
	if err != nil {
		return err
	}
	var losses dialect.Losses
	write := w.text.Write
	switch {
	case format == VMF:
		m = m.Clone()
		write = w.tree.Write
		dialect.VMF.Convert(&losses, nil, m)
	case m.Profile().UsesVMF:
		m = m.Clone()
		dialect.AsMap(m, &losses)
	case m.File != w.lastFile && (m.Compiled == nil || w.IsPipe && format == Map):
		m = mapfile.KeepGame(m)
	}
	for _, loss := range losses {
		w.warn(loss.Warning())
	}
	if err := m.CheckFinite(); err != nil {
		return err
	}
	if len(m.Entities) > 0 {
		w.separate(format, m)
	}
	return write(m)
}

// separate puts a divider between a map and the previous map, or else warns that the two have become one map.
func (w *LevelWriter) separate(format string, m *level.Map) {
	previous := w.lastFile
	w.lastFile = m.File
	// Maps that were concatenated in one text pass through with no byte added.
	wasConcatenated := previous == m.File && m.Stream == "" && m.Entities[0].IsWorld() && m.Entities[0].Text.Open != ""
	switch {
	case previous == "":
	case w.IsPipe && format == Map && !wasConcatenated:
		w.text.Divide()
	case !w.hasWarned:
		w.hasWarned = true
		const message = "the output has the entities of several maps, which are now one map to whatever reads it; " +
			"-j and --out-dir keep them apart, and mapcat joins them"
		w.warn(diag.Errorf(m.Pos(m.Entities[0].Line), message))
	}
}

// Close writes what followed the last entity. It does not close the output.
func (w *LevelWriter) Close() error { return w.text.Close() }
