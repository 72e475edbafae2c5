package mapfile

import (
	"strings"
	"testing"

	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// The parser starts with a counter that is nearly full, which saves the test a map of millions of objects.
func TestEachObjectIsCountedOnce(t *testing.T) {
	const face = "(0 0 0)(0 1 0)(1 0 0)a 0 0 0 1 1\n"
	const text = "{\n\"a\" \"b\"\n{\n" + face + "// a comment\n" + face + "}\n}\n"
	for kind, count := range map[limit.Kind]int{
		limit.Entities: 1, limit.Keys: 1, limit.Brushes: 1, limit.Faces: 2, limit.Comments: 1,
	} {
		for _, room := range []int{count, count - 1} {
			p := new(Series).parser(text)
			p.counts[kind] = kind.Max() - room
			p.file(new(level.Map))
			isRefused := p.err != nil && strings.Contains(p.err.message, "more than the limit")
			if isRefused != (room < count) {
				t.Errorf("kind %d with room for %d of %d: got %v", kind, room, count, p.err)
			}
		}
	}
}
