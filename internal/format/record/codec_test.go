package record_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mappipe/internal/base/diag"
	"mappipe/internal/edit/diff"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func read(text string) ([]*record.Document, error) {
	return fixture.Documents(strings.NewReader(text))
}

func readOne(t testing.TB, text string) *record.Document {
	t.Helper()
	return fixture.Document(t, strings.NewReader(text))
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
		back := readOne(t, fixture.Text(t, readOne(t, fixture.JSONLines(t, source)).Map))
		if diff := cmp.Diff(source.Map, back.Map, meaning); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestAVMFSurvivesJSON(t *testing.T) {
	text := fixture.Dialect(t, "source.vmf")
	stream := fixture.JSONLines(t, readOne(t, text))
	for _, field := range []string{
		`"game":"source"`,
		`"connections":[{"output":"OnPressed","target":"Lamp","input":"TurnOn","parameter":"","delay":"0","times":"-1",`,
		`"hidden":true`,
		`"displacement":{"power":2,"start":[0,0,0],"elevation":2,"grids":{"normals":[[0,0,1,`,
		`"vmf":[["id","2"],["editor",[["color","0 180 200"],`,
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

func TestSourcesFieldsAreUnknownInOtherGames(t *testing.T) {
	const text = `{"type":"entity","file":"a","id":0,"props":{},"connections":3,"hidden":"yes"}` + "\n"
	fixture.SameLines(t, fixture.JSONLines(t, readOne(t, text)), text)
	_, err := read(strings.Replace(text, `"props"`, `"game":"source","props"`, 1))
	if err == nil || !strings.Contains(err.Error(), "in:1:1: connections should be an array") {
		t.Errorf("got %v", err)
	}
}

func TestEntityRecord(t *testing.T) {
	got := fixture.JSONLines(t, readOne(t, "// note\n"+fixture.Entity("light b=1 a=<2> b=3")))
	want := `{"type":"entity","file":"in","id":0,"line":2,"comments":["// note"],` +
		`"props":{"classname":"light","b":"3","a":"<2>"},` +
		`"shadowed":{"b":["1"]},"key_order":["classname","b","a","b"]}` + "\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestUnknownFieldsAndRecordsAreKept(t *testing.T) {
	text := `{"type":"entity","file":"a","id":7,"line":3,"props":{"classname":"light"},"mine":{"x":[1]}}` + "\n" +
		`{"type":"note","file":"a","n":1.50}` + "\n"
	if got := fixture.JSONLines(t, readOne(t, text)); got != text {
		t.Errorf("got\n%swant\n%s", got, text)
	}
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	got := fixture.JSONLines(t, readOne(t, `{"id":2.0,"line":3e1,"props":{},"brushes":[{"line":4.0}]}`))
	const want = `{"type":"entity","file":"in","id":2,"line":30,"props":{},"brushes":[{"line":4,"faces":[]}]}`
	fixture.SameLines(t, got, want+"\n")
	var event record.Event
	rec := fixture.Records(t, `{"type":"event","id":3.0,"line":7.0}`)[0]
	if !rec.Decode(&event) || event.ID != 3 || event.Line != 7 {
		t.Errorf("got %+v", event)
	}
}

func TestCommentsInsideAnEntitySurviveJSON(t *testing.T) {
	brush := strings.Replace(fixture.Cube(), "1 1\n", "1 1 // beside a face\n", 1)
	text := "{ // beside the brace\n\"classname\" \"func_wall\"\n// above a key\n\"a\" \"// no comment\"\n" +
		"/* above\na brush */\n" + brush + "// at the end\n}\n// after it\n"
	stream := fixture.JSONLines(t, readOne(t, text))
	first, rest, _ := strings.Cut(strings.TrimPrefix(fixture.Cube(), "{\n"), "\n")
	want := "// entity 0\n{\n// beside the brace\n\"classname\" \"func_wall\"\n" +
		"// above a key\n\"a\" \"// no comment\"\n/* above\na brush */\n// brush 0\n{\n// beside a face\n" +
		first + "\n" + rest + "// at the end\n}\n// after it"
	fixture.SameLines(t, fixture.Text(t, readOne(t, stream).Map), want)

	// A comment outlives its key, and stays a comment whatever it says.
	edited := `{"props":{"classname":"light"},` +
		`"inner_comments":[{"key":"gone","text":"// a\n}\n{"},{"brush":7,"text":"plain"}]}`
	want = "// entity 0\n{\n\"classname\" \"light\"\n// a\n// }\n// {\n// plain\n}"
	fixture.SameLines(t, fixture.Text(t, readOne(t, edited).Map), want)

	gold := "{\n\"classname\" \"light\" // \xe1\n}\n"
	goldLines := fixture.JSONLines(t, readOne(t, gold))
	if got := fixture.Text(t, readOne(t, goldLines).Map); !strings.Contains(got, "// \xe1\n") {
		t.Errorf("a comment's bytes have changed: %q", got)
	}
}

// Records are either refused with a position, or written so that they read back the same. The fast path for brushes
// changes nothing.
func FuzzRecords(f *testing.F) {
	f.Add(fixture.JSONLines(f, readOne(f, fixture.Dialect(f, "source.vmf"))))
	f.Add("{\r\n \"type\": \"link\", \"to\": [null, 1.5]\r\n}\r\n\n" + `{"props":{"a":[1,2]},"shadowed":{"a":["x"]}}`)
	for _, path := range fixture.OwnMaps(f) {
		if text := fixture.Read(f, path); len(text) < 4000 {
			f.Add(fixture.JSONLines(f, readOne(f, text)))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		docs, err := read(text)
		if fault, ok := errors.AsType[*diag.Error](err); err != nil && (!ok || len(fault.Message) > 1000) {
			t.Fatalf("%v has no place, or is too long", err)
		}
		if strings.HasPrefix(text, `{"type":`) {
			// The fast path looks for the name "brushes" without escapes.
			slowly, slowErr := read(strings.ReplaceAll(text, `,"brushes":[`, `,"\u0062rushes":[`))
			differs := func() bool {
				slow := fixture.JSONLines(t, slowly[0])
				return !strings.Contains(slow, "u0062") && slow != fixture.JSONLines(t, docs[0])
			}
			if (err == nil) != (slowErr == nil) || err == nil && differs() {
				t.Fatalf("the fast path makes a difference: %v, %v", err, slowErr)
			}
		}
		if err == nil && len(docs) == 1 && len(docs[0].Map.Entities) > 0 {
			once := fixture.JSONLines(t, docs[0])
			again, err := read(once)
			if err != nil || len(again) != 1 || !cmp.Equal(again[0].Map.Entities, docs[0].Map.Entities, meaning) {
				t.Fatalf("%s reads back differently: %v", once, err)
			}
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	for doc := readOne(b, fixture.Text(b, fixture.Demo(b))); b.Loop(); {
		b.SetBytes(int64(len(fixture.JSONLines(b, doc))))
	}
}

func BenchmarkDecode(b *testing.B) {
	text := fixture.JSONLines(b, readOne(b, fixture.Text(b, fixture.Demo(b))))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		readOne(b, text)
	}
}
