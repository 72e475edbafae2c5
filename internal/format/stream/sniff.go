package stream

import (
	"bytes"
	"strings"

	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
)

func trimBlanks(text []byte) []byte {
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

// sniff detects the format from the start of an input, and reports whether more input could not change the answer. A
// .map file and JSON may both begin with a brace and a string, but only in JSON does a colon follow.
func sniff(start []byte) (format string, sure bool) {
	if len(start) < len(level.ByteOrderMark) {
		return Map, false
	}
	rest := trimBlanks(bytes.TrimPrefix(start, []byte(level.ByteOrderMark)))
	if len(rest) > 0 && rest[0] != '{' {
		// Enough input must have arrived for identify, too.
		isVMF, sure := vmf.Sniff(string(rest))
		if isVMF {
			return VMF, true
		}
		return Map, sure && len(start) >= maxMagicLength
	}
	for _, opening := range []byte(`{"`) {
		if len(rest) == 0 || rest[0] != opening {
			return Map, len(rest) > 0
		}
		rest = trimBlanks(rest[1:])
	}
	_, rest, _ = bytes.Cut(rest, []byte(`"`))
	rest = trimBlanks(rest)
	if len(rest) > 0 && rest[0] == ':' {
		return JSONL, true
	}
	return Map, len(rest) > 0
}

const maxMagicLength = 32

// otherFormats lists the kinds of file that people mistake for maps, with their magic numbers.
//
//nolint:lll // a table
var otherFormats = []struct {
	what   string
	magics []string
}{
	{"a WAD texture archive, not a map", []string{"WAD2", "WAD3"}},
	{"a Doom WAD archive, not a map in any Quake dialect", []string{"IWAD", "PWAD"}},
	{"a PAK archive, which is read only from a file that is not gzipped; give its name", []string{"PACK"}},
	{"a zip or PK3 archive, which is read only from a file that is not gzipped; give its name", []string{"PK\x03\x04"}},
	{"a 7-Zip or RAR archive, of which only zip and PAK are read; unpack it first", []string{"7z\xbc\xaf", "Rar!"}},
	{"a PNG image (a picture), not a map", []string{"\x89PNG"}},
	{"a JPEG image (a picture), not a map", []string{"\xff\xd8\xff"}},
	{"a GIF image (a picture), not a map", []string{"GIF87a", "GIF89a"}},
	{"a BMP image (a picture), not a map", []string{"BM"}},
	{"a PPM image (a picture), not a map", []string{"P6\n", "P6 ", "P3\n"}},
	{"a TIFF image (a picture), not a map", []string{"II*\x00", "MM\x00*"}},
	{"a TGA image (a picture), not a map", []string{"\x00\x00\x02\x00\x00", "\x00\x00\x0a\x00\x00", "\x00\x01\x01\x00\x00"}},
	{"a WebP image (a picture) or a WAV sound, not a map", []string{"RIFF"}},
	{"a model, not a map", []string{"IDPO", "IDP2", "IDP3", "IDST", "glTF"}},
	{"a Worldcraft RMF file; export it from the editor as .map", []string{"\xcd\xcc\x0c\x40RMF", "\x66\x66\xe6\x3fRMF", "\xcd\xcc\xcc\x3fRMF"}},
	{"a J.A.C.K. JMF file; export it from the editor as .map", []string{"JHMF"}},
	{"a Call of Duty iwmap file, which is another format", []string{"iwmap"}},
	{"a JSON array, not JSON lines; jq -c '.[]' puts one record on each line", []string{"[{", "[\n", "[\r\n"}},
}

// identify describes an input that is in one of otherFormats, and returns "" for any other input.
func identify(start []byte) string {
	text := strings.TrimPrefix(string(start[:min(len(start), 256)]), level.ByteOrderMark)
	for _, format := range otherFormats {
		for _, magic := range format.magics {
			if strings.HasPrefix(text, magic) {
				return format.what
			}
		}
	}
	return ""
}
