package mapfile

import (
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Series reads concatenated maps from a text, without needing the whole text at once. Each map after the first begins
// with its worldspawn. Entity ids and line numbers continue from map to map, and writing the maps in order gives the
// same text.
type Series struct {
	File string

	// header holds what the first map says about the whole file. It is nil until the first map has been read.
	header          *level.Map
	lines, entities int // the totals of the maps so far
}

// Next reads the map at the start of text, and returns the length of the map's text. ToEnd tells whether text runs to
// the end of the file. If it does not, the map is nil when more text is needed. An error is a [*diag.Error].
func (s *Series) Next(text string, toEnd bool) (m *level.Map, length int, err error) {
	const world = `"worldspawn"`
	length = len(text)
	if _, rest, _ := strings.Cut(text, world); strings.Contains(rest, world) {
		// A map's encoding depends on where it ends, so the end is found in the undecoded bytes.
		p := s.parser(text)
		m = s.begin()
		p.stopsAtWorld = true
		if first, marked := strings.CutPrefix(text, level.ByteOrderMark); marked {
			p.src = first
			m.BOM = true
		}
		p.file(m)
		switch {
		case p.err == errNextMap:
			length -= len(p.src) - p.ended
		case !toEnd && (p.err == nil || len(p.src)-p.reached <= limit.MaxToken):
			return nil, 0, nil
		}
		// The map is parsed again if it has an error, whose position is needed, or if it is Latin-1.
		if p.err != nil && p.err != errNextMap || !utf8.ValidString(text[:length]) {
			m = nil
		}
	} else if !toEnd {
		return nil, 0, nil
	}
	if m == nil {
		m, err = s.parse(text[:length])
		if err != nil {
			return nil, 0, err
		}
	}
	m.Game = DetectGame(m)
	if s.header == nil {
		header := level.Trivia{Open: strings.Clone(m.Text.Open)}
		s.header = &level.Map{File: s.File, Version: m.Version, BOM: m.BOM, Text: header}
	}
	if !toEnd || length < len(text) {
		s.lines += diag.CountLines(text[:length])
		s.entities += len(m.Entities)
	}
	return m, length, nil
}

// errNextMap stops a parser that has come to a second worldspawn.
var errNextMap = &syntaxError{}

func (s *Series) begin() *level.Map {
	if s.header == nil {
		return &level.Map{File: s.File}
	}
	return s.header.With(nil)
}

func (s *Series) parser(text string) *parser {
	return &parser{scanner: scanner{src: text, counts: new(limit.Counter)}, line: 1 + s.lines, firstID: s.entities}
}

// parse reads all of a text as one map.
func (s *Series) parse(text string) (*level.Map, error) {
	m := s.begin()
	p := s.parser(m.Decode(text))
	p.file(m)
	if p.err != nil {
		err := diag.At(s.File, p.src, p.err.offset, "%s", p.err.message)
		err.Line += s.lines
		return nil, err
	}
	return m, nil
}
