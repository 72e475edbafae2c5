package stream

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/diag"
	"mappipe/internal/level"
)

// This file splits a JSON-lines stream into records, and gathers them into maps.

// mapState is what is known of the map that a file's records now belong to.
type mapState struct {
	file     string
	doc      *Document // nil once handed on
	nextID   int
	hasWorld bool
}

func (in *Input) readRecords(grouping Grouping, use func(*Document) error) error {
	lines := lineReader{in: in}
	states := map[string]*mapState{}
	var previous *mapState
	var waiting []*Document
	for {
		text, line, err := lines.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		read, err := decodeRecord(text)
		if err != nil {
			return placeFault(err, in.Name, line, text)
		}
		file := read.File
		if file == "" {
			// A hand-made record joins the map before it.
			if file = in.Name; previous != nil {
				file = previous.file
			}
		}
		state := states[file]
		isWorld := read.Entity != nil && read.Entity.IsWorld()
		if state == nil || isWorld && state.hasWorld {
			state = &mapState{file: file}
			states[file] = state
		}
		state.hasWorld = state.hasWorld || isWorld
		if state.doc == nil {
			state.doc = &Document{Map: &level.Map{File: file}}
			waiting = append(waiting, state.doc)
		}
		if e := read.Entity; e != nil && e.Line == 0 && read.File == "" && file == in.Name {
			e.Line = line
		}
		state.add(read, text)
		if previous = state; grouping == ByRecord {
			if err := use(state.doc); err != nil {
				return err
			}
			state.doc, waiting = nil, waiting[:0]
		}
	}
	for _, doc := range waiting {
		if err := use(doc); err != nil {
			return err
		}
	}
	return nil
}

func (s *mapState) add(read decoded, text []byte) {
	// A hand-made entity is written afresh, so that it gains its file, id and line.
	if read.Entity == nil || read.HasID && read.File != "" {
		read.Text = text
	}
	if bytes.IndexByte(read.Text, '\n') >= 0 {
		// It has been read once, so it is valid.
		_ = (*jsontext.Value)(&read.Text).Compact()
	}
	s.doc.Records = append(s.doc.Records, read.Record)
	e, m := read.Entity, s.doc.Map
	if e == nil {
		return
	}
	if !read.HasID {
		e.ID = s.nextID
	}
	s.nextID = max(s.nextID, e.ID+1)
	m.Entities = append(m.Entities, e)
	m.Latin1 = m.Latin1 || read.Latin1
	if m.Game == level.Quake {
		m.Game = read.Game
	}
	m.Version, m.VMF = cmp.Or(m.Version, read.MapVersion), cmp.Or(m.VMF, read.VMF)
}

// placeFault gives a fault in a record, which begins on the given line, its place.
func placeFault(err error, file string, line int, text []byte) error {
	offset, message := describeFault(err)
	placed := diag.At(file, string(text), offset, "%s", message)
	placed.Line += line - 1
	return placed
}

type lineReader struct {
	in   *Input
	line int
}

// next returns the text of the next record, and the line on which it begins.
// Besides one record on each line it takes what jq writes without -c, where a
// record runs from a line "{" to a line "}".
func (r *lineReader) next() (text []byte, line int, err error) {
	for len(trimBlanks(text)) == 0 {
		if text, err = r.appendLine(nil); err != nil {
			return nil, 0, err
		}
		text = bytes.TrimPrefix(text, []byte(level.ByteOrderMark))
	}
	line = r.line
	if string(bytes.TrimSpace(text)) == "{" {
		for err == nil && !bytes.HasSuffix(text, []byte("\n}")) {
			text, err = r.appendLine(append(text, '\n'))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return text, line, err
}

// appendLine adds a line, without its LF or CRLF.
func (r *lineReader) appendLine(text []byte) ([]byte, error) {
	start := len(text)
	r.line++
	for {
		chunk, err := r.in.reader.ReadSlice('\n')
		text = append(text, chunk...)
		switch {
		case len(text) > MaxSize:
			return nil, diag.Errorf(diag.Pos{File: r.in.Name, Line: r.line}, "this record is %v", errTooLarge)
		case errors.Is(err, bufio.ErrBufferFull):
		case err == nil, err == io.EOF && len(text) > start:
			return text[:start+len(bytes.TrimRight(text[start:], "\r\n"))], nil
		case err == io.EOF:
			return text, err
		default:
			return nil, r.in.unreadable(err)
		}
	}
}
