package level

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ByteOrderMark may begin a UTF-8 file.
const ByteOrderMark = "\ufeff"

// NewTextReader returns a reader of r's text without its byte order mark. Text with a UTF-16 mark is decoded to
// UTF-8, and any other text passes through unchanged.
func NewTextReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode returns a file's bytes as UTF-8, and records in the map how they were stored. Quake's gold letters are
// single bytes from 128 up, so text that is not UTF-8 is read as Latin-1, which has a character for each byte.
func (m *Map) Decode(text string) string {
	text, hasBOM := strings.CutPrefix(text, ByteOrderMark)
	m.BOM = m.BOM || hasBOM
	m.Latin1 = !utf8.ValidString(text)
	if m.Latin1 {
		return AsLatin1(text)
	}
	return text
}

// AsLatin1 decodes the bytes of text as Latin-1.
func AsLatin1(text string) string {
	decoded, _ := charmap.ISO8859_1.NewDecoder().String(text) // every byte is valid
	return decoded
}

// Encode turns UTF-8 text back into the bytes that [Map.Decode] made it from.
func (m *Map) Encode(text []byte) ([]byte, error) {
	if !m.Latin1 {
		return text, nil
	}
	encoded, n, err := transform.Bytes(charmap.ISO8859_1.NewEncoder(), text)
	if err != nil {
		r, _ := utf8.DecodeRune(text[n:])
		return nil, fmt.Errorf("the character %q is not in Latin-1, which is this map's encoding", r)
	}
	return encoded, nil
}

// IsASCII reports whether text is all ASCII, and so reads the same in UTF-8 and Latin-1.
func IsASCII[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsASCII reports whether all the strings that [Entity.EachString] visits are ASCII.
func (e *Entity) IsASCII() bool {
	plain := true
	e.EachString(func(text *string) { plain = plain && IsASCII(*text) })
	return plain
}

// EachString visits the entity's keys, values, comments, texture names and connections.
func (e *Entity) EachString(visit func(*string)) {
	pairs := func(pairs []Pair) {
		for i := range pairs {
			visit(&pairs[i].Key)
			visit(&pairs[i].Value)
		}
	}
	pairs(e.Pairs)
	for i := range e.Comments {
		visit(&e.Comments[i])
	}
	for i := range e.Connections {
		c := &e.Connections[i]
		for _, text := range [...]*string{&c.Output, &c.Target, &c.Input, &c.Parameter} {
			visit(text)
		}
	}
	for i := range e.Brushes {
		pairs(e.Brushes[i].Notes)
		for k := range e.Brushes[i].Faces {
			visit(&e.Brushes[i].Faces[k].Texture)
		}
	}
	for i := range e.Patches {
		pairs(e.Patches[i].Notes)
		visit(&e.Patches[i].Texture)
	}
}
