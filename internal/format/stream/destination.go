package stream

import (
	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
)

// Destination is what a writer of maps knows of where they go.
type Destination struct {
	// IsPipe is set if the reader is probably another mappipe tool. Maps in .map text are then separated by dividers,
	// and name the compiled level that they are from.
	IsPipe bool
	// IsForEditor is set if the user has asked for a file that an editor opens.
	IsForEditor bool
}

// fit returns a map as it is to be written in a format. It refuses a map whose shapes the format cannot hold.
func (d Destination) fit(format string, m *level.Map) (*level.Map, error) {
	for _, e := range m.Entities {
		switch {
		case format == Ent && len(e.Brushes)+len(e.Patches) > 0:
			const message = "%s has brushes, which an .ent file cannot hold; that is written from the compiled level"
			return nil, diag.Errorf(m.Pos(e.Line), message, e)
		case m.Compiled != nil && (format == VMF || format == Map && d.IsForEditor) && e.WantsModel():
			const message = "%s has no brushes to put in a .%s file, since its level is compiled; " +
				"write an .ent file or JSON lines, or its faces with brushmesh"
			return nil, diag.Errorf(m.Pos(e.Line), message, e, format)
		}
	}
	if m.Compiled != nil && format == Map && d.IsPipe && len(m.Entities) > 0 {
		return mapfile.NameCompiled(m), nil
	}
	return m, nil
}
