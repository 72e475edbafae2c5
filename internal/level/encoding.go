package level

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"mappipe/internal/base/diag"
)

// ByteOrderMark may begin a UTF-8 file.
const ByteOrderMark = "\ufeff"

// Decode returns a file's bytes as UTF-8, and notes how they were stored.
// Quake's gold letters are single bytes from 128 up, so what is not UTF-8 is
// carried as Latin-1, which has a character for each byte.
func (m *Map) Decode(text string) string {
	text, marked := strings.CutPrefix(text, ByteOrderMark)
	m.BOM, m.Latin1 = m.BOM || marked, !utf8.ValidString(text)
	if m.Latin1 {
		return AsLatin1(text)
	}
	return text
}

// DecodeWithin is [Map.Decode] for text that counts against a budget. It is an error if that has no room.
func (m *Map) DecodeWithin(budget *Budget, text string) (string, error) {
	// Latin-1 is copied at up to twice its size, which must not be tried with the longest text.
	if budget.Spend(TextCost*len(text)) && (len(text) <= budget.MaxText()/2 || utf8.ValidString(text)) {
		text = m.Decode(text)
		if !m.Latin1 || budget.Spend(len(text)) {
			return text, nil
		}
	}
	return "", diag.Errorf(m.Pos(1), "the map %s", budget.Refusal())
}

func sizeAsLatin1(text string) int {
	size := len(text)
	for i := range len(text) {
		size += int(text[i] / utf8.RuneSelf)
	}
	return size
}

// AsLatin1 returns text with a character for each of its bytes.
func AsLatin1(text string) string {
	var out strings.Builder
	out.Grow(sizeAsLatin1(text))
	for i := range len(text) {
		out.WriteRune(charmap.ISO8859_1.DecodeByte(text[i]))
	}
	return out.String()
}

// Encode turns UTF-8 text back into the bytes that [Map.Decode] made it from.
func (m *Map) Encode(text []byte) ([]byte, error) {
	if !m.Latin1 {
		return text, nil
	}
	bytes := make([]byte, 0, len(text))
	for _, r := range string(text) {
		b, ok := charmap.ISO8859_1.EncodeRune(r)
		if !ok {
			return nil, fmt.Errorf("the character %q is not in Latin-1, which is this map's encoding", r)
		}
		bytes = append(bytes, b)
	}
	return bytes, nil
}

// IsASCII reports whether text reads the same in both encodings.
func IsASCII[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsASCII reports whether all the entity's words are.
func (e *Entity) IsASCII() bool {
	plain := true
	e.EachString(func(text *string) { plain = plain && IsASCII(*text) })
	return plain
}

// EachString visits the words of an entity: its keys, values, comments, texture names and connections.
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
