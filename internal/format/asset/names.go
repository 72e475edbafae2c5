package asset

import (
	"bytes"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mappipe/internal/level"
)

// asText reads a name by the rule for maps: as UTF-8 if it is that, and else as Latin-1.
func asText(name string) string { return new(level.Map).Decode(name) }

// fold returns a path as it is compared: in lower case, with forward slashes,
// and with each accent joined to its letter, from which macOS keeps it apart.
func fold(path string) string {
	return norm.NFC.String(strings.ToLower(strings.ReplaceAll(asText(path), `\`, "/")))
}

// meantBy returns a name in a map as it reads by itself. One gold letter makes a whole map Latin-1, even its paths in UTF-8.
func meantBy(m *level.Map, name string) string {
	if written, err := m.Encode([]byte(name)); err == nil {
		return asText(string(written))
	}
	return name
}

// cString returns the text of a field that is padded with zeros, after which may come rubbish.
func cString(field []byte) string {
	name, _, _ := bytes.Cut(field, []byte{0})
	return asText(string(name))
}
