package mapfile_test

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/testutil/fixture"
)

func checkBytesAreKept(t *testing.T, paths []string) {
	t.Helper()
	for _, path := range paths {
		if text := fixture.Read(t, path); fixture.Text(t, fixture.Map(t, text)) != text {
			t.Errorf("%s is not written back as it was", path)
		}
	}
}

func TestBytesAreKept(t *testing.T) { checkBytesAreKept(t, fixture.OwnMaps(t)) }

func TestBytesOfRealMapsAreKept(t *testing.T) { checkBytesAreKept(t, fixture.Corpus(t, "*/*.map")) }

func TestAnEditChangesOnlyItsValue(t *testing.T) {
	text := fixture.Dialect(t, "untidy.map")
	m := fixture.Map(t, text)
	m.Entities[0].Brushes[0].Faces[0].Offset[1] = 7
	m.Entities[1].Set("light", "250")
	m.Entities[1].Set("style", "2")
	want := strings.Replace(text, ".5e1", "7", 1)
	want = strings.Replace(want, "\"200\"\r\n", "\"250\"\r\n\"style\" \"2\"\r\n", 1)
	if diff := cmp.Diff(want, fixture.Text(t, m)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAValueThatCannotBeWrittenIsRefused(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("light"))
	m.Entities[0].Set("message", `say "hello" twice`)
	var out strings.Builder
	err := mapfile.NewWriter(&out, nil).Write(m)
	if err == nil || !strings.Contains(err.Error(), "#0 light cannot be written") || out.Len() > 0 {
		t.Errorf("got %v, and the output %q", err, out.String())
	}
}

func BenchmarkWrite(b *testing.B) {
	m := fixture.Demo(b)
	b.SetBytes(int64(len(fixture.Text(b, m))))
	for b.Loop() {
		if err := mapfile.NewWriter(io.Discard, nil).Write(m); err != nil {
			b.Fatal(err)
		}
	}
}
