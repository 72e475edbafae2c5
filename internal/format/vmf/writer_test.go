package vmf_test

import (
	"io"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func checkBytesAreKept(t *testing.T, text string) {
	t.Helper()
	m, err := vmf.Parse("f", text)
	if err != nil {
		t.Fatal(err)
	}
	if got := fixture.Text(t, m); got != text {
		t.Errorf("wrote %.400q for %.400q", got, text)
	}
}

func TestBytesAreKept(t *testing.T) {
	text := sample(t)
	for _, variant := range []string{
		text,
		"\ufeff" + text,
		strings.ReplaceAll(text, "\n", "\r\n"),
		strings.ReplaceAll(text, "\n", "\r"),
		strings.ToUpper(text),
		strings.ReplaceAll(text, "Spare", "Caf\xe9"),
		strings.ReplaceAll(strings.ReplaceAll(text, "// A", "note{}"+"\n//"), "\n\t", " "),
		`"world"{"classname""worldspawn" "path" "C:\" hidden{} connections{"OnX" "a,b"}}//end`,
	} {
		checkBytesAreKept(t, variant)
	}
}

func TestRealFilesAreKept(t *testing.T) {
	for _, path := range fixture.Corpus(t, "*/*.vmf") {
		checkBytesAreKept(t, fixture.Read(t, path))
	}
}

func TestAnEditChangesOnlyItsLines(t *testing.T) {
	text := strings.ReplaceAll(sample(t), "\n", "\r\n")
	m := fixture.Map(t, text)
	button := m.Entities[1]
	button.Set("wait", "2")
	button.Pairs = slices.Delete(button.Pairs, 2, 3)
	button.Brushes[0].Faces[0].Offset[1] = 5
	m.Entities = slices.Delete(m.Entities, 2, 3)
	hidden := strings.Index(text, "\nhidden") + 1
	rest := strings.Index(text, "entity\r\n{\r\n\t\"id\" \"7\"")
	want := strings.NewReplacer(
		"\t\"movedir\" \"0 90 0\"\r\n", "",
		"\"72 8 40\"\r\n", "\"72 8 40\"\r\n\t\"wait\" \"2\"\r\n",
	).Replace(text[:hidden] + text[rest:])
	at := strings.Index(want, "METAL/BUTTON")
	want = want[:at] + strings.Replace(want[at:], "-4]", "5]", 1)
	if got := fixture.Text(t, m); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsNewGetsIDsOfItsOwn(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("worldspawn @0\nfunc_wall id=3 @0\nfunc_wall id=3 @0"))
	m.VMF = &level.Node{}
	seen := map[string]bool{}
	for line := range strings.Lines(fixture.Text(t, m)) {
		if id, isID := strings.CutPrefix(strings.TrimSpace(line), `"id" `); isID {
			seen[id] = true
		}
	}
	if len(seen) != 3*(1+1+6) {
		t.Errorf("got the ids %v", seen)
	}
}

func TestAValueThatCannotBeWrittenIsRefused(t *testing.T) {
	for _, value := range []string{`a \"b\"`, "a\nb"} {
		m := fixture.Map(t, sample(t))
		m.Entities[3].Set("message", value)
		var out strings.Builder
		err := vmf.NewWriter(&out).Write(m)
		if err == nil || !strings.Contains(err.Error(), `#3 light cannot be written as VMF: "message"`) || out.Len() > 0 {
			t.Errorf("got %v, and %d bytes", err, out.Len())
		}
	}
}

func BenchmarkReadAndWrite(b *testing.B) {
	text := sample(b)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if err := vmf.NewWriter(io.Discard).Write(fixture.Map(b, text)); err != nil {
			b.Fatal(err)
		}
	}
}
