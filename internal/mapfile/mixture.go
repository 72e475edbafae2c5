package mapfile

import (
	"slices"
	"unicode/utf8"

	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// mixture watches for what goes wrong when several maps are written as one file.
type mixture struct {
	warn               func(error)
	hasWorld           bool
	hasLatin1, hasUTF8 bool // beyond ASCII
}

func (x *mixture) addMap(m *level.Map) {
	world := m.World()
	if world != nil && x.hasWorld {
		x.warn(diag.Errorf(m.Pos(world.Line), "the output has more than one worldspawn: maps are written one after another, not merged"))
	}
	x.hasWorld = x.hasWorld || world != nil
}

// addText notes the encoding of a map's text. Its bytes are kept, since those are what the game shows.
func (x *mixture) addText(m *level.Map, text []byte) {
	seen := &x.hasUTF8
	if m.Latin1 {
		seen = &x.hasLatin1
	}
	if *seen || !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }) {
		return
	}
	if *seen = true; x.hasLatin1 && x.hasUTF8 {
		x.warn(diag.Errorf(m.Pos(0), "the output mixes UTF-8 with Latin-1, so all of it will be read as Latin-1"))
	}
}
