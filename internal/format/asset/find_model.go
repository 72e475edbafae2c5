package asset

import (
	"strings"

	"mappipe/internal/format/bsp"
	"mappipe/internal/format/mdl"
	"mappipe/internal/format/model"
	"mappipe/internal/format/vfs"
)

// Model returns a frame of an MDL file, or a BSP model, from the game folders and their archives. It returns nil if the
// file is missing or broken, and reports a broken file. The first skin or frame replaces a missing skin or frame.
func (l *Library) Model(name string, skin, frame int) *model.Model {
	file, found := l.games.Find(redecode(l.m, name))
	if !found {
		return nil
	}
	data, err := file.ReadAll()
	var decoded *model.Model
	switch {
	case err != nil:
	case strings.HasSuffix(vfs.Fold(name), ".bsp"):
		decoded, err = bsp.Decode(data, l.palette(quakePalette))
	default:
		decoded, err = mdl.Decode(data, skin, frame, l.palette(quakePalette))
	}
	if err != nil {
		l.report(file.WrapError(err))
		return nil
	}
	return decoded
}
