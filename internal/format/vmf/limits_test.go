package vmf

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

// Reading starts with counters that are nearly full, which saves the test a map of millions of objects.
func TestEachObjectIsCountedOnce(t *testing.T) {
	const text = `world{"classname" "worldspawn" connections{"OnX" "a,b"} solid{side{"plane" "(0 0 0)(0 1 0)(1 0 0)"}}}`
	for kind, count := range map[limit.Kind]int{
		limit.VMFBlocks: 4, limit.VMFPairs: 3, limit.Entities: 1, limit.Keys: 2, limit.Brushes: 1, limit.Faces: 1,
	} {
		for _, room := range []int{count, count - 1} {
			var counts limit.Counter
			counts[kind] = kind.Max() - room
			p := parser{src: text, counts: counts}
			r := reader{Map: new(level.Map), counts: counts}
			claimBlocks(&level.Node{Items: p.items(0)}, isEntity, false, r.entity)
			got := fmt.Sprint(p.err, r.err)
			if strings.Contains(got, "more than the limit") != (room < count) {
				t.Errorf("kind %d with room for %d of %d: got %s", kind, room, count, got)
			}
		}
	}
}

func TestAMapWithTooManyFacesIsNotWritten(t *testing.T) {
	brush := level.Brush{Faces: make([]level.Face, 1000)}
	world := &level.Entity{}
	for range 2501 {
		world.Brushes = append(world.Brushes, brush)
	}
	var out strings.Builder
	err := NewWriter(&out).Write(&level.Map{File: "f", Entities: []*level.Entity{world}})
	const want = "f: cannot be written as VMF: it would have more than the limit of 20000000 pairs"
	if fmt.Sprint(err) != want || out.Len() > 0 {
		t.Errorf("got %v, and %d bytes", err, out.Len())
	}
}
