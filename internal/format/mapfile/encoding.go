package mapfile

import (
	"errors"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// ErrMixedEncodings is the warning for a file that gets both UTF-8 maps and Latin-1 maps.
var ErrMixedEncodings = errors.New("the output mixes UTF-8 with Latin-1, so all of it will be read as Latin-1")

// ReinterpretAsLatin1 turns a map into a Latin-1 map that is written with the same bytes.
func ReinterpretAsLatin1(m *level.Map) {
	if m.Latin1 {
		return
	}
	recode := func(text *string) {
		if !level.IsASCII(*text) {
			*text = level.AsLatin1(*text)
		}
	}
	m.Latin1 = true
	m.BOM = false
	EachText(m, recode)
	for _, e := range m.Entities {
		e.EachString(recode)
	}
}

// encodingTracker warns when UTF-8 maps and Latin-1 maps are written to one file.
type encodingTracker struct {
	warn               func(error)
	hasLatin1, hasUTF8 bool // non-ASCII text in that encoding has been written
}

// addText notes the encoding of a map's text. The text is not converted, because the game shows its bytes.
func (t *encodingTracker) addText(m *level.Map, text []byte) {
	seen := &t.hasUTF8
	if m.Latin1 {
		seen = &t.hasLatin1
	}
	if *seen || level.IsASCII(text) {
		return
	}
	*seen = true
	if t.hasLatin1 && t.hasUTF8 {
		t.warn(diag.Errorf(m.Pos(0), "%v", ErrMixedEncodings))
	}
}
