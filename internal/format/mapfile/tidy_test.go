package mapfile_test

import (
	"strings"
	"testing"

	"mappipe/internal/edit/diff"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func tidied(t *testing.T, text string) string {
	t.Helper()
	m := fixture.Map(t, text)
	mapfile.Tidy(m)
	return fixture.Text(t, m)
}

func TestTidyKeepsComments(t *testing.T) {
	const text = "\ufeff; head\r\n{ \"a\"\t\"b\" // why\r\n// Brush 7\r\n" +
		"{ /* two\r\nlines */ (0 0 0)(1.0 0 0)(0 +1 0) a//b 0 0 0 1 1 //TX1\r\n}\r\n\"late\" \"//\" } # end"
	const want = "// head\n// entity 0\n{\n// why\n\"a\" \"b\"\n\"late\" \"//\"\n// brush 0\n" +
		"{\n// two\n// lines\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a//b 0 0 0 1 1 //TX1\n}\n// end\n}\n"
	if got := tidied(t, text); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTidyKeepsMeaningAndThenChangesNothing(t *testing.T) {
	for _, path := range fixture.OwnMaps(t) {
		text := fixture.Read(t, path)
		once := tidied(t, text)
		changes := diff.Maps(fixture.Map(t, text), fixture.Map(t, once), classes.NewCatalog(nil, nil))
		if len(changes) > 0 || tidied(t, once) != once || strings.Contains(once, "\r") {
			t.Errorf("%s: got %v and\n%s", path, changes, once)
		}
	}
}
