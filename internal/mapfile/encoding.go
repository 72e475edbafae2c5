package mapfile

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"mappipe/internal/level"
)

const byteOrderMark = "\ufeff"

// decode returns a file's bytes as UTF-8, and notes in m how they were stored.
// Quake's gold letters are single bytes from 128 up, so what is not UTF-8 is
// carried as Latin-1, which has a character for each byte.
func decode(m *level.Map, text string) string {
	text, m.BOM = strings.CutPrefix(text, byteOrderMark)
	if m.Latin1 = !utf8.ValidString(text); m.Latin1 {
		// Every byte decodes.
		text, _ = charmap.ISO8859_1.NewDecoder().String(text)
	}
	return text
}

// toLatin1 turns UTF-8 text back into the bytes that decode made it from.
func toLatin1(text []byte) ([]byte, error) {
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
