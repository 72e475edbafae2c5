package mapfile

import (
	"errors"

	"mappipe/internal/base/diag"
	"mappipe/internal/level"
)

// ErrMixedEncodings is the warning for maps in both encodings that share a file.
var ErrMixedEncodings = errors.New("the output mixes UTF-8 with Latin-1, so all of it will be read as Latin-1")

// ReinterpretAsLatin1 makes a map one that is Latin-1, and has the same bytes.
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
	recode(&m.Text.Open)
	recode(&m.Text.Close)
	for _, e := range m.Entities {
		e.EachString(recode)
		eachSource(e, recode)
	}
}

// encodingTracker watches for maps in both encodings that are written as one file.
type encodingTracker struct {
	warn               func(error)
	hasLatin1, hasUTF8 bool // beyond ASCII
}

// addText notes the encoding of a map's text. Its bytes are kept, since those are what the game shows.
func (x *encodingTracker) addText(m *level.Map, text []byte) {
	seen := &x.hasUTF8
	if m.Latin1 {
		seen = &x.hasLatin1
	}
	if *seen || level.IsASCII(text) {
		return
	}
	*seen = true
	if x.hasLatin1 && x.hasUTF8 {
		x.warn(diag.Errorf(m.Pos(0), "%v", ErrMixedEncodings))
	}
}
