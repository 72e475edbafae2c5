package stream

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/limit"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/format/record"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

// typicalMapSize is the first size of the buffer for a series of maps, in bytes. Most maps are smaller.
const typicalMapSize = 4 << 20

// readLevels reads .map or VMF text, either as one map or as a series of maps.
func (in *Input) readLevels(asSeries bool, use func(*record.Document) error) error {
	start, _ := in.reader.Peek(in.reader.Buffered())
	if what := identify(start); what != "" {
		return diag.Errorf(diag.Pos{File: in.Name, Line: 1}, "this is %s", what)
	}
	looksBinary := bytes.IndexByte(start[:min(len(start), 512)], 0) >= 0
	source := levelText{in: in}
	series := mapfile.Series{File: in.Name}
	switch {
	case asSeries:
		source.buffer.Grow(int(min(in.size, typicalMapSize)) + 1)
	case in.size <= limit.MaxText:
		source.buffer.Grow(int(in.size) + 1)
	default:
		return source.tooLarge()
	}
	for {
		var m *level.Map
		var err error
		length := len(source.text)
		switch {
		case asSeries:
			m, length, err = series.Next(source.text, source.ended)
		case !source.ended:
		case in.Format == VMF:
			m, err = vmf.Parse(in.Name, source.text)
		default:
			m, err = mapfile.Parse(in.Name, source.text)
		}
		// A NUL is a blank in a map, so a file that a crash has zeroed reads as an empty one.
		if looksBinary && (err != nil || m != nil && len(m.Entities) == 0) && !strings.Contains(source.text, `"classname"`) {
			return diag.Errorf(diag.Pos{File: in.Name, Line: 1}, "this is binary data, not a .map file or JSON lines")
		}
		if err == nil && m == nil {
			err = source.readMore(asSeries)
		} else if err == nil {
			source.drop(length)
			err = in.useDivided(m, use)
			if source.ended && source.text == "" {
				return err
			}
		}
		if err != nil {
			return err
		}
	}
}

// useDivided calls use for each of the maps that an earlier stage has written into one text. Each map after the first
// gets a number after the input's name, so that its records stay apart too.
func (in *Input) useDivided(whole *level.Map, use func(*record.Document) error) error {
	maps := mapfile.SplitAtDividers(whole)
	for i, m := range maps {
		if i > 0 {
			in.dividers++
		}
		if in.dividers > 0 {
			m.File = fmt.Sprintf("%s#%d", in.Name, in.dividers+1)
		}
		if len(m.Entities) == 0 && len(maps) > 1 {
			continue
		}
		m.Compiled = mapfile.CutCompiled(m)
		if err := use(record.DocumentOf(m)); err != nil {
			return err
		}
	}
	return nil
}

// levelText is the text that has been read from an input and not yet parsed.
type levelText struct {
	in                *Input
	buffer            strings.Builder // holds the text, or else is empty
	text              string
	ended, hasDropped bool
}

func (t *levelText) tooLarge() error {
	return diag.Errorf(diag.Pos{File: t.in.Name}, "cannot be read: %v", limit.ErrText)
}

func (t *levelText) drop(length int) {
	t.text = t.text[length:]
	t.hasDropped = true
	t.buffer.Reset()
}

// readMore reads the rest of the input, or only enough to double the text.
func (t *levelText) readMore(onlySome bool) error {
	const minRead = 1 << 20
	want := limit.MaxText + 1 - len(t.text)
	if onlySome {
		want = min(want, max(len(t.text), minRead))
	}
	if t.buffer.Len() == 0 {
		t.buffer.WriteString(t.text)
	}
	// A file that is still in its first map most likely holds only that map, so room is made for the whole file.
	size := int(t.in.size)
	isFull := t.buffer.Len()+want > t.buffer.Cap()
	if isFull && !t.hasDropped && size <= min(16*t.buffer.Len(), limit.MaxText) {
		t.reserve(size + 1)
	}
	// Text that does not fit in the buffer waits in blocks, so that the buffer grows only once.
	rest := &io.LimitedReader{R: t.in.reader, N: int64(want)}
	room := int64(t.buffer.Cap() - t.buffer.Len())
	filled, err := io.Copy(&t.buffer, io.LimitReader(rest, room))
	var overflow blockList
	if err == nil && filled == room {
		_, err = io.Copy(&overflow, rest)
	}
	if err != nil {
		return t.in.readError(err)
	}
	if t.buffer.Len()+overflow.size > limit.MaxText {
		return t.tooLarge()
	}
	t.reserve(t.buffer.Len() + overflow.size)
	for _, block := range overflow.blocks {
		t.buffer.Write(block)
	}
	t.text = dropInnerBOMs(t.buffer.String())
	t.ended = rest.N > 0
	return nil
}

// reserve grows the buffer to hold size bytes in all. Grow by itself would double the buffer.
func (t *levelText) reserve(size int) {
	if before := t.buffer.String(); size > t.buffer.Cap() {
		t.buffer.Reset()
		t.buffer.Grow(size)
		t.buffer.WriteString(before)
	}
}

// dropInnerBOMs removes the byte order marks that concatenated files leave in the middle of a text.
func dropInnerBOMs(text string) string {
	if !strings.Contains(strings.TrimPrefix(text, level.ByteOrderMark), level.ByteOrderMark) {
		return text
	}
	// Some editors end a file with Ctrl-Z.
	for _, last := range [...]string{"\n", "\r", "}", "\x1a"} {
		text = strings.ReplaceAll(text, last+level.ByteOrderMark, last)
	}
	return text
}
