package stream

import (
	"bytes"
	"errors"
	"io"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// lineReader splits a JSON-lines stream into the texts of its records.
type lineReader struct {
	in   *Input
	line int
	// afterCR is set if the last line ended with a CR, so that an LF would only complete that line end.
	afterCR bool

	record blockList
	size   int // the bytes of the record, with the blank lines before it
}

// next returns the text of the next record, and the line on which it begins. Besides one record on each line, it
// accepts what jq writes without -c, where a record runs from a line "{" to a line "}".
func (r *lineReader) next() (text []byte, line int, err error) {
	for r.size = 0; len(trimBlanks(text)) == 0; {
		_, err = r.addLine()
		if err != nil {
			return nil, 0, err
		}
		text = bytes.TrimPrefix(r.record.take(), []byte(level.ByteOrderMark))
	}
	line = r.line
	if string(bytes.TrimSpace(text)) != "{" {
		return text, line, nil
	}
	r.record.add(text)
	for closed := false; !closed && err == nil; {
		r.record.add([]byte{'\n'})
		closed, err = r.addLine()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, 0, err
	}
	return r.record.take(), line, nil
}

// minLineSize is the fewest bytes that a line counts for, so that an endless run of blank lines is soon refused.
const minLineSize = 16

// addLine adds a line to the record without its LF, CRLF or CR, and reports whether the line is a lone "}". It does not
// wait for any byte beyond the line's end.
func (r *lineReader) addLine() (isClosing bool, err error) {
	r.line++
	for length, reader := 0, r.in.reader; ; {
		switch _, err := reader.Peek(1); {
		case errors.Is(err, io.EOF) && length > 0:
			return isClosing, nil
		case errors.Is(err, io.EOF):
			return false, io.EOF
		case err != nil:
			return false, r.in.readError(err)
		}
		// The chunk is short because the search is for both LF and CR, and most streams never have one of the two.
		chunk, _ := reader.Peek(min(reader.Buffered(), 1024))
		used := len(chunk)
		if r.afterCR && chunk[0] == '\n' {
			chunk = chunk[1:]
		}
		text := untilLineEnd(chunk)
		ends := len(text) < len(chunk)
		r.afterCR = ends && chunk[len(text)] == '\r'
		if ends {
			used -= len(chunk) - len(text) - 1
		}
		length += len(text)
		if len(text) > 0 {
			isClosing = length == 1 && text[0] == '}'
			r.record.add(text)
		}
		_, _ = reader.Discard(used) // cannot fail, since the bytes are buffered
		r.size += max(used, minLineSize)
		if r.size > limit.MaxText {
			return false, diag.Errorf(diag.Pos{File: r.in.Name, Line: r.line}, "this record is %v", limit.ErrText)
		}
		if ends {
			return isClosing, nil
		}
	}
}

func untilLineEnd(text []byte) []byte {
	text, _, _ = bytes.Cut(text, []byte{'\n'})
	text, _, _ = bytes.Cut(text, []byte{'\r'})
	return text
}
