package mapfile_test

import (
	"strings"
	"testing"

	"mappipe/internal/format/mapfile"
	"mappipe/internal/testutil/fixture"
)

// Each pair and face is on the line that its excerpt names.
func TestSourceLines(t *testing.T) {
	texts := []string{
		"// entity 0\r\n{\r\n\r\n// why\r\n\"a\" \"two\r\nlines\"\r\n\"b\" \"1\" // so\r\n// brush 0\r\n" +
			fixture.Cube() + "\n\"after\" \"2\" }",
	}
	for _, path := range fixture.OwnMaps(t) {
		texts = append(texts, fixture.Read(t, path))
	}
	for _, text := range texts {
		lines := strings.Split(text, "\n")
		expect := func(source mapfile.Excerpt, part string) {
			if source.Line > 0 && !strings.Contains(lines[source.Line-1], part) || !strings.Contains(source.Text, part) {
				t.Errorf("%q is not at %+v", part, source)
			}
		}
		for _, e := range fixture.Map(t, text).Entities {
			for i, pair := range e.Pairs {
				expect(mapfile.PairSource(e, i), `"`+pair.Key+`"`)
				if len(e.Patches) == 0 && mapfile.PairSource(e, i).Line == 0 {
					t.Errorf("the key %s has no line", pair.Key)
				}
			}
			for _, brush := range e.Brushes {
				for i := range brush.Faces {
					source := mapfile.FaceSource(&brush, i)
					expect(source, source.Text)
					expect(source, brush.Faces[i].Texture)
				}
			}
		}
	}
}
