package stream_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func read(text string) ([]*record.Document, error) {
	return fixture.Documents(iotest.HalfReader(strings.NewReader(text)))
}

func readOne(t testing.TB, text string) *record.Document {
	t.Helper()
	return fixture.Document(t, iotest.HalfReader(strings.NewReader(text)))
}

func zipped(t *testing.T, text string) string {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
		t.Fatal("cannot zip")
	}
	return out.String()
}

func TestEncodingsAreDetectedFromTheContent(t *testing.T) {
	ignoreText := cmpopts.IgnoreFields(level.Pair{}, "Text")
	want := []level.Pair{{Key: "classname", Value: "light"}, {Key: "message", Value: "é"}}
	for _, text := range []string{
		`{"classname" "light" "message" "é"}`,
		`{"props":{"classname":"light","message":"é"}}`,
		"\r\n{\r\n  \"props\": {\r\n    \"classname\": \"light\",\r\n    \"message\": \"\\u00e9\"\r\n  }\r\n}\r\n",
	} {
		for _, wrapped := range []string{text, "\ufeff" + text, utf16(text, false), zipped(t, text)} {
			if diff := cmp.Diff(want, readOne(t, wrapped).Map.Entities[0].Pairs, ignoreText); diff != "" {
				t.Errorf("%q (-want +got):\n%s", wrapped, diff)
			}
		}
	}
}

func TestFilesAsPeopleHaveThem(t *testing.T) {
	small := fixture.Entity("worldspawn message=é", fixture.Cube()) + fixture.Entity("light")
	for _, clean := range []string{small, fixture.Dialect(t, "source.vmf"), fixture.JSONLines(t, readOne(t, small))} {
		all := func(text string, grouping stream.Grouping) string {
			var out strings.Builder
			if err := each(strings.NewReader(text), grouping, record.NewEncoder(&out).CopyAll); err != nil {
				return err.Error()
			}
			return out.String()
		}
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		variants := []string{
			crlf, strings.ReplaceAll(clean, "\n", "\r"), "\ufeff" + crlf,
			utf16(crlf, false), utf16(crlf, true), zipped(t, utf16(crlf, false)),
		}
		for _, one := range variants {
			for _, grouping := range []stream.Grouping{stream.ByMap, stream.ByMapIncremental} {
				fixture.SameLines(t, all(one, grouping), all(clean, grouping))
				fixture.SameLines(t, all(one+one, grouping), all(clean+clean, grouping))
			}
		}
	}
}

func utf16(text string, isBigEndian bool) string {
	text, _ = unicode.UTF16(unicode.Endianness(!isBigEndian), unicode.UseBOM).NewEncoder().String(text)
	return text
}

func TestBadInputIsNamed(t *testing.T) {
	const good = `{"props":{}}` + "\n"
	for text, want := range map[string]string{
		"\x1d\x00\x00\x00data":      "in: is cut short: it ends within its header",
		zipped(t, "IBSP&"):          "in: is a compiled level of Quake 2 (IBSP 38)",
		"PK\x03\x04":                "in:1:1: this is a zip or PK3 archive, which is read only from a file",
		"\x89PNG\r\n":               "in:1:1: this is a PNG image",
		"\x00\x00\x00\x00":          "in:1:1: this is binary data",
		"WAD2\x01":                  "in:1:1: this is a WAD",
		"recipe\n{\n}":              "in:1:1: this is neither a .map file, nor a VMF",
		"\x7fELF\x00\x00":           "in:1:1: this is binary data",
		zipped(t, good)[:20]:        "in: cannot be read: the gzip data is cut short",
		good + `{"props":{"a":`:     "in:2:15: this record stops short",
		good + "oops":               "in:2:1: expected a record",
		good + `{"version":2}`:      "in:2:12: this record is version 2",
		`{"type":"link"}`:           "in:1:1: this stream has link records but no entities",
		`{"id":"x","props":{}}`:     "in:1:7: id should be a whole number",
		`{"props":{"a":"","a":""}}`: `in:1:18: the name "a" stands twice`,
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
