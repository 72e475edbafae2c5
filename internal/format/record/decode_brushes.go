package record

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"mappipe/internal/base/decimal"
	"mappipe/internal/base/geom"
	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// This file is a fast path for plain brushes, which are nine tenths of a stream and take three times as long by
// reflection. It gives up on anything else and leaves that to the general decoder, so it never reports an error.

// cutBrushes reads a record's brushes, and returns the record with an empty array in their place.
func cutBrushes(text []byte) (brushes []level.Brush, rest []byte, ok bool) {
	start := findBrushes(text)
	if start < 0 {
		return nil, nil, false
	}
	r := brushReader{text: text, pos: start}
	r.expect(':')
	for more := r.open('[', ']'); more; more = r.more(']') {
		brushes = limit.Append(brushes, r.brush())
	}
	if r.failed {
		return nil, nil, false
	}
	return brushes, slices.Concat(text[:start], []byte(":[]"), text[r.pos:]), true
}

// findBrushes returns the offset after the name "brushes" among a record's own members, or -1.
func findBrushes(text []byte) int {
	const name = `"brushes"`
	if !bytes.Contains(text, []byte(name)) {
		return -1
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for _, err := dec.ReadToken(); err == nil; err = dec.SkipValue() {
		if read, err := dec.ReadValue(); err != nil {
			break
		} else if string(read) == name {
			return int(dec.InputOffset())
		}
	}
	return -1
}

// brushReader reads the brushes of a record from an offset. A failure moves it to the end of the text.
type brushReader struct {
	text   []byte
	pos    int
	failed bool
	counts limit.Counter

	faces   []level.Face // the faces of the current brush
	texture string       // the last texture name, which the next face is likely to share
}

func (r *brushReader) require(holds bool) {
	if !holds {
		r.failed = true
		r.pos = len(r.text)
	}
}

// peek skips blanks, and returns the next byte, or 0 at the end.
func (r *brushReader) peek() byte {
	for ; r.pos < len(r.text); r.pos++ {
		if c := r.text[r.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' {
			return c
		}
	}
	return 0
}

func (r *brushReader) accept(mark byte) bool {
	if r.peek() != mark {
		return false
	}
	r.pos++
	return true
}

func (r *brushReader) expect(mark byte) { r.require(r.accept(mark)) }

// open reads the start of an array or object, and reports whether it has an item. After each item, more reports whether
// another follows.
func (r *brushReader) open(opening, closing byte) bool {
	r.expect(opening)
	return !r.failed && !r.accept(closing)
}

func (r *brushReader) more(closing byte) bool {
	if r.accept(',') {
		return true
	}
	r.expect(closing)
	return false
}

// quoted reads a string up to the next quote, whether or not that is escaped.
func (r *brushReader) quoted() []byte {
	r.expect('"')
	text, _, closed := bytes.Cut(r.text[r.pos:], []byte{'"'})
	r.pos += len(text) + 1
	r.require(closed)
	return text
}

// member reads the name of an object's member, and the colon after it.
func (r *brushReader) member() []byte {
	name := r.quoted()
	r.expect(':')
	return name
}

// number reads a number. It accepts only JSON's syntax, which is stricter than a map's.
func (r *brushReader) number() float64 {
	r.peek()
	text := r.text[r.pos:]
	number, length := decimal.Scan(text)
	r.pos += length
	if length > 0 && text[0] == '-' {
		text = text[1:]
		length--
	}
	isDigit := func(i int) bool { return i < length && text[i]-'0' < 10 }
	whole := 0
	for isDigit(whole) {
		whole++
	}
	r.require(whole > 0 && (whole == 1 || text[0] != '0') && (whole == length || text[whole] != '.' || isDigit(whole+1)))
	return number
}

func (r *brushReader) numbers(list []float64) {
	mark := byte('[')
	for i := range list {
		r.expect(mark)
		list[i] = r.number()
		mark = ','
	}
	r.expect(']')
}

func (r *brushReader) vectors(list []geom.Vec) {
	mark := byte('[')
	for i := range list {
		r.expect(mark)
		r.numbers(list[i][:])
		mark = ','
	}
	r.expect(']')
}

func (r *brushReader) brush() (b level.Brush) {
	r.require(r.counts.Add(limit.Brushes, 1) == nil)
	hasLine, hasFaces := false, false
	for more := r.open('{', '}'); more; more = r.more('}') {
		switch name := r.member(); {
		case string(name) == "line" && !hasLine:
			line := r.number()
			r.require(isInteger[uint32](line))
			b.Line = int(line)
			hasLine = true
		case string(name) == "faces" && !hasFaces:
			r.faces = r.faces[:0]
			for more := r.open('[', ']'); more; more = r.more(']') {
				r.faces = append(r.faces, level.Face{})
				r.face(&r.faces[len(r.faces)-1])
				r.require(r.counts.Add(limit.Faces, 1) == nil && len(r.faces) <= geom.MaxPlanes)
			}
			b.Faces = append(b.Faces, r.faces...)
			hasFaces = true
		default:
			r.require(false)
		}
	}
	return b
}

// The members of a face's object, as bits.
const (
	hasPoints = 1 << iota
	hasPlane
	hasTexture
	hasU
	hasV
	hasMatrix
	hasOffset
	hasRotation
	hasScale
	hasExtras

	hasPlacement = hasPoints | hasTexture | hasOffset | hasRotation | hasScale
)

// face reads a face. It accepts only the sets of members that the encoder writes.
func (r *brushReader) face(f *level.Face) {
	seen := 0
	for more := r.open('{', '}'); more; more = r.more('}') {
		member := r.faceMember(f)
		r.require(member != 0 && seen&member == 0)
		seen |= member
	}
	switch seen &^ hasExtras {
	case hasPlacement:
		f.Syntax = level.Standard
	case hasPlacement | hasU | hasV:
		f.Syntax = level.Valve
	case hasPoints | hasTexture | hasMatrix:
		f.Syntax = level.BrushDef
	case hasPlane | hasTexture | hasMatrix:
		f.Syntax = level.BrushDef3
	default:
		r.require(false)
	}
}

// faceMember reads one member of a face, and returns the member's bit, or 0 for an unknown member.
func (r *brushReader) faceMember(f *level.Face) int {
	switch string(r.member()) {
	case "points":
		r.vectors(f.Points[:])
		return hasPoints
	case "plane":
		r.numbers(f.Equation[:])
		return hasPlane
	case "texture":
		f.Texture = r.readTexture()
		return hasTexture
	case "u":
		r.numbers(f.Axes[0][:])
		return hasU
	case "v":
		r.numbers(f.Axes[1][:])
		return hasV
	case "matrix":
		r.vectors(f.Axes[:])
		return hasMatrix
	case "offset":
		r.numbers(f.Offset[:])
		return hasOffset
	case "rotation":
		f.Rotation = r.number()
		return hasRotation
	case "scale":
		r.numbers(f.Scale[:])
		return hasScale
	case "extras":
		f.Extras = make([]float64, 0, 3)
		for more := r.open('[', ']'); more; more = r.more(']') {
			f.Extras = append(f.Extras, r.number())
			r.require(len(f.Extras) <= limit.MaxItems)
		}
		return hasExtras
	}
	return 0
}

func (r *brushReader) readTexture() string {
	if name := r.quoted(); string(name) != r.texture {
		isSpecial := func(c byte) bool { return c < ' ' || c == '\\' }
		r.require(len(name) <= limit.MaxToken && utf8.Valid(name) && !slices.ContainsFunc(name, isSpecial))
		r.texture = string(name)
	}
	return r.texture
}
