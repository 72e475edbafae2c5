package stream_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/diff"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func read(text string) (docs []*record.Document, err error) {
	in, err := stream.Open("in", iotest.HalfReader(strings.NewReader(text)), 0)
	if err != nil {
		return nil, err
	}
	err = in.EachMap(func(doc *record.Document) error {
		docs = append(docs, doc)
		return nil
	})
	return docs, err
}

func readOne(t testing.TB, text string) *record.Document {
	t.Helper()
	docs, err := read(text)
	if err != nil || len(docs) != 1 {
		t.Fatalf("got %d maps and the error %v", len(docs), err)
	}
	return docs[0]
}

func records(t testing.TB, doc *record.Document) string {
	t.Helper()
	var out strings.Builder
	if err := record.NewEncoder(&out).CopyAll(doc); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// meaning compares maps apart from their spacing.
var meaning = cmp.Options{
	cmpopts.EquateEmpty(),
	cmpopts.IgnoreUnexported(level.Entity{}),
	cmp.FilterPath(func(path cmp.Path) bool {
		field := path.Last().String()
		return field == ".Text" || field == ".Line" || field == ".After"
	}, cmp.Ignore()),
}

func TestMeaningSurvivesJSON(t *testing.T) {
	for _, path := range fixture.OwnMaps(t) {
		source := readOne(t, fixture.Read(t, path))
		back := readOne(t, fixture.Text(t, readOne(t, records(t, source)).Map))
		if diff := cmp.Diff(source.Map, back.Map, meaning); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestAVMFSurvivesJSON(t *testing.T) {
	text := fixture.Dialect(t, "source.vmf")
	stream := records(t, readOne(t, text))
	for _, field := range []string{
		`"game":"source"`, `"connections":[{"output":"OnPressed","target":"Lamp","input":"TurnOn","parameter":"","delay":"0","times":"-1",`, `"hidden":true`,
		`"displacement":{"power":2,"start":[0,0,0],"elevation":2,"grids":{"normals":[[0,0,1,`, `"vmf":[["id","2"],["editor",[["color","0 180 200"],`,
	} {
		if !strings.Contains(stream, field) {
			t.Errorf("no %s in\n%s", field, stream)
		}
	}
	// Only the order of a block's parts, the layout and the spelling of numbers may differ.
	lines := func(text string) string {
		text = strings.NewReplacer("0.50", "0.5", "\t", "").Replace(text)
		return strings.Join(slices.Sorted(strings.Lines(text)), "")
	}
	back := readOne(t, stream).Map
	fixture.SameLines(t, lines(fixture.Text(t, back)), lines(text))
	changes := diff.Maps(readOne(t, text).Map, fixture.RoundTrip(t, back), classes.NewCatalog(nil, nil))
	if len(changes) > 0 {
		t.Error(changes)
	}
}

func TestSourcesFieldsAreForeignInOtherGames(t *testing.T) {
	const text = `{"type":"entity","file":"a","id":0,"props":{},"connections":3,"hidden":"yes"}` + "\n"
	fixture.SameLines(t, records(t, readOne(t, text)), text)
	_, err := read(strings.Replace(text, `"props"`, `"game":"source","props"`, 1))
	if err == nil || !strings.Contains(err.Error(), "in:1:1: connections should be an array") {
		t.Errorf("got %v", err)
	}
}

func TestEntityRecord(t *testing.T) {
	got := records(t, readOne(t, "// note\n"+fixture.Entity("light b=1 a=<2> b=3")))
	want := `{"type":"entity","file":"in","id":0,"line":2,"comments":["// note"],"props":{"classname":"light","b":"3","a":"<2>"},` +
		`"shadowed":{"b":["1"]},"key_order":["classname","b","a","b"]}` + "\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestUnknownFieldsAndRecordsAreKept(t *testing.T) {
	text := `{"type":"entity","file":"a","id":7,"line":3,"props":{"classname":"light"},"mine":{"x":[1]}}` + "\n" + `{"type":"note","file":"a","n":1.50}` + "\n"
	if got := records(t, readOne(t, text)); got != text {
		t.Errorf("got\n%swant\n%s", got, text)
	}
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

func TestWrappingsAreToldFromTheContent(t *testing.T) {
	want := []level.Pair{{Key: "classname", Value: "light"}, {Key: "message", Value: "é"}}
	for _, text := range []string{
		`{"classname" "light" "message" "é"}`,
		`{"props":{"classname":"light","message":"é"}}`,
		"\r\n{\r\n  \"props\": {\r\n    \"classname\": \"light\",\r\n    \"message\": \"\\u00e9\"\r\n  }\r\n}\r\n",
	} {
		for _, wrapped := range []string{text, "\ufeff" + text, utf16(text, false), zipped(t, text)} {
			if diff := cmp.Diff(want, readOne(t, wrapped).Map.Entities[0].Pairs, meaning); diff != "" {
				t.Errorf("%q (-want +got):\n%s", wrapped, diff)
			}
		}
	}
}

func TestFilesAsPeopleHaveThem(t *testing.T) {
	small := fixture.Entity("worldspawn message=é", fixture.Cube()) + fixture.Entity("light")
	for _, clean := range []string{small, fixture.Dialect(t, "source.vmf"), records(t, readOne(t, small))} {
		all := func(text string, grouping stream.Grouping) string {
			var out strings.Builder
			if err := each(strings.NewReader(text), grouping, record.NewEncoder(&out).CopyAll); err != nil {
				return err.Error()
			}
			return out.String()
		}
		crlf := strings.ReplaceAll(clean, "\n", "\r\n")
		for _, one := range []string{crlf, strings.ReplaceAll(clean, "\n", "\r"), "\ufeff" + crlf, utf16(crlf, false), utf16(crlf, true), zipped(t, utf16(crlf, false))} {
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
		"\x1d\x00\x00\x00data":      "in:1:1: this is a compiled level (BSP)",
		zipped(t, "IBSP&"):          "in:1:1: this is a compiled level (BSP)",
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

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	got := records(t, readOne(t, `{"id":2.0,"line":3e1,"props":{},"brushes":[{"line":4.0}]}`))
	fixture.SameLines(t, got, `{"type":"entity","file":"in","id":2,"line":30,"props":{},"brushes":[{"line":4,"faces":[]}]}`+"\n")
	var event record.Event
	if record := fixture.Records(t, `{"type":"event","id":3.0,"line":7.0}`)[0]; !record.Decode(&event) || event.ID != 3 || event.Line != 7 {
		t.Errorf("got %+v", event)
	}
}

// Records are refused at a place, or can be written as ones that read back the same. The short cut for brushes changes nothing.
func FuzzRecords(f *testing.F) {
	f.Add(records(f, readOne(f, fixture.Dialect(f, "source.vmf"))))
	f.Add("{\r\n \"type\": \"link\", \"to\": [null, 1.5]\r\n}\r\n\n" + `{"props":{"a":[1,2]},"shadowed":{"a":["x"]}}`)
	for _, path := range fixture.OwnMaps(f) {
		if text := fixture.Read(f, path); len(text) < 4000 {
			f.Add(records(f, readOne(f, text)))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		docs, err := read(text)
		if fault, ok := errors.AsType[*diag.Error](err); err != nil && (!ok || len(fault.Message) > 1000) {
			t.Fatalf("%v has no place, or is too long", err)
		}
		if strings.HasPrefix(text, `{"type":`) {
			// The short cut looks for the name as it is usually spelled.
			slowly, slowErr := read(strings.ReplaceAll(text, `,"brushes":[`, `,"\u0062rushes":[`))
			if (err == nil) != (slowErr == nil) || err == nil && !strings.Contains(records(t, slowly[0]), "u0062") && records(t, slowly[0]) != records(t, docs[0]) {
				t.Fatalf("the short cut makes a difference: %v, %v", err, slowErr)
			}
		}
		if err == nil && len(docs) == 1 && len(docs[0].Map.Entities) > 0 {
			once := records(t, docs[0])
			if again, err := read(once); err != nil || len(again) != 1 || !cmp.Equal(again[0].Map.Entities, docs[0].Map.Entities, meaning) {
				t.Fatalf("%s reads back differently: %v", once, err)
			}
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	for doc := readOne(b, fixture.Text(b, fixture.Demo(b))); b.Loop(); {
		b.SetBytes(int64(len(records(b, doc))))
	}
}

func BenchmarkDecode(b *testing.B) {
	text := records(b, readOne(b, fixture.Text(b, fixture.Demo(b))))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		readOne(b, text)
	}
}

func TestCommentsInsideAnEntitySurviveJSON(t *testing.T) {
	brush := strings.Replace(fixture.Cube(), "1 1\n", "1 1 // beside a face\n", 1)
	text := "{ // beside the brace\n\"classname\" \"func_wall\"\n// above a key\n\"a\" \"// no comment\"\n/* above\na brush */\n" + brush + "// at the end\n}\n// after it\n"
	stream := records(t, readOne(t, text))
	first, rest, _ := strings.Cut(strings.TrimPrefix(fixture.Cube(), "{\n"), "\n")
	want := "// entity 0\n{\n// beside the brace\n\"classname\" \"func_wall\"\n// above a key\n\"a\" \"// no comment\"\n/* above\na brush */\n// brush 0\n{\n// beside a face\n" +
		first + "\n" + rest + "// at the end\n}\n// after it"
	fixture.SameLines(t, fixture.Text(t, readOne(t, stream).Map), want)

	// A comment outlives its key, and stays a comment whatever it says.
	edited := `{"props":{"classname":"light"},"inner_comments":[{"key":"gone","text":"// a\n}\n{"},{"brush":7,"text":"plain"}]}`
	fixture.SameLines(t, fixture.Text(t, readOne(t, edited).Map), "// entity 0\n{\n\"classname\" \"light\"\n// a\n// }\n// {\n// plain\n}")

	gold := "{\n\"classname\" \"light\" // \xe1\n}\n"
	if got := fixture.Text(t, readOne(t, records(t, readOne(t, gold))).Map); !strings.Contains(got, "// \xe1\n") {
		t.Errorf("a comment's bytes have changed: %q", got)
	}
}
