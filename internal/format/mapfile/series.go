package mapfile

import (
	"strings"
	"unicode/utf8"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Series reads maps that stand one after another in a text, as cat leaves them,
// without needing all of it at once. Each but the first begins with its worldspawn.
// Ids and lines run on, and written in turn the maps give the text again.
type Series struct {
	File string

	// header is what the first map says of the whole file, or nil before that has been read.
	header          *level.Map
	lines, entities int // how many the maps so far have had
}

// Next reads the map with which text begins, and returns its length. Unless the text
// runs to the end of the file, there may be no map yet. A fault is a [*diag.Error].
func (s *Series) Next(text string, toEnd bool) (m *level.Map, length int, err error) {
	const world = `"worldspawn"`
	length = len(text)
	if _, rest, _ := strings.Cut(text, world); strings.Contains(rest, world) {
		// Where a map ends decides its encoding, so that is found in the bytes as they are.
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
		// The map is parsed again if it has an error, whose place is needed, or if it is Latin-1.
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
		s.header = &level.Map{File: s.File, Version: m.Version, BOM: m.BOM, Text: level.Trivia{Open: strings.Clone(m.Text.Open)}}
	}
	if !toEnd || length < len(text) {
		s.lines = s.lines + diag.CountLines(text[:length])
		s.entities = s.entities + len(m.Entities)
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
		fault := diag.At(s.File, p.src, p.err.offset, "%s", p.err.message)
		fault.Line += s.lines
		return nil, fault
	}
	return m, nil
}
