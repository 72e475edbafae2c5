package stream_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/testutil/fixture"
)

func TestManyMapsPassIncrementally(t *testing.T) {
	// The maps together are larger than may wait in memory.
	const count = 200
	long := strings.Repeat("x", 100_000)
	rec := func(file int, class string) string {
		return fmt.Sprintf(`{"file":"%d","props":{"classname":%q,"message":"%s"}}`+"\n", file, class, long[:len(long)/2])
	}
	for name, piece := range map[string]func(i int) string{
		"new names": func(i int) string { return rec(i, "worldspawn") + rec(i, "light") },
		"one name":  func(int) string { return rec(0, "worldspawn") + rec(0, "light") },
		"map text":  func(int) string { return fixture.Entity("worldspawn message="+long) + fixture.Entity("light") },
	} {
		var text strings.Builder
		for i := range count {
			text.WriteString(piece(i))
		}
		maps := 0
		err := each(strings.NewReader(text.String()), stream.ByMapIncremental, func(doc *record.Document) error {
			maps++
			if len(doc.Map.Entities) != 2 || !doc.Map.Entities[0].IsWorld() {
				return fmt.Errorf("map %d is %v", maps, doc.Map.Entities)
			}
			return nil
		})
		if err != nil || maps != count {
			t.Errorf("%s: got %d maps, and %v", name, maps, err)
		}
	}
}

func TestInterleavedMapsAreGroupedIncrementally(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 8 {
		var text strings.Builder
		for range 40 {
			file := []string{``, `"file":"a",`, `"file":"b",`, `"file":"c",`}[random.IntN(4)]
			kind := []string{
				`"props":{"classname":"worldspawn"}`, `"props":{}`, `"props":{}`, `"id":7,"props":{}`, `"type":"note"`,
			}[random.IntN(5)]
			// The padded records of the later rounds are larger than may wait in memory.
			padding := strings.Repeat("x", random.IntN(2)*round*100_000)
			gap := strings.Repeat("\n", random.IntN(2))
			fmt.Fprintf(&text, `{%s%s%s,"x":%q%s}`+"\n", gap, file, kind, padding, gap)
		}
		var got [2]string
		for i, grouping := range []stream.Grouping{stream.ByMap, stream.ByMapIncremental} {
			if err := each(strings.NewReader(text.String()), grouping, func(doc *record.Document) error {
				got[i] += "\n" + doc.Map.File
				for _, rec := range doc.Records {
					got[i] += fmt.Sprint(" ", len(rec.Text))
					if rec.Entity != nil {
						got[i] += fmt.Sprint(rec.Entity, ":", rec.Entity.Line)
					}
				}
				return nil
			}); err != nil {
				t.Fatal(err)
			}
		}
		fixture.SameLines(t, got[1], got[0])
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestRecordsAreGroupedIntoMaps(t *testing.T) {
	docs, err := read(`{"file":"a","props":{"classname":"worldspawn"}}
{"file":"b","id":4,"props":{"classname":"light"}}
{"props":{"classname":"info_null"}}
{"file":"a","props":{"classname":"light"}}
{"file":"a","props":{"classname":"worldspawn"}}`)
	var got []string
	for _, doc := range docs {
		got = append(got, fmt.Sprint(doc.Map.File, doc.Map.Entities))
	}
	want := []string{"a[#0 worldspawn #1 light]", "b[#4 light #5 info_null]", "a[#0 worldspawn]"}
	if err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestWhatWasRemovedGoesWithTheNewMap(t *testing.T) {
	const removed = `{"type":"change","file":"old","new_file":"new","change":"removed"}` + "\n"
	const world = `{"file":"new","props":{"classname":"worldspawn"}}` + "\n"
	for _, c := range []struct {
		text     string
		grouping stream.Grouping
		want     string
	}{
		{world + removed, stream.ByMap, "new:2 "},
		{world + removed, stream.ByMapIncremental, "new:2 "},
		{world + removed, stream.ByRecord, "new:1 old:1 "},
		{`{"type":"change","file":"new"}` + "\n" + removed, stream.ByMap, "new:1 old:1 "},
	} {
		got := ""
		err := each(strings.NewReader(c.text), c.grouping, func(doc *record.Document) error {
			got += fmt.Sprintf("%s:%d ", doc.Map.File, len(doc.Records))
			return nil
		})
		if err != nil || got != c.want {
			t.Errorf("grouping %d of %s gives %q, %v; want %q", c.grouping, c.text, got, err, c.want)
		}
	}
}
