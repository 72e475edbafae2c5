package stream_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"testing"

	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// endless yields what next returns, again and again.
type endless struct {
	next func() string
	rest string
}

func (e *endless) Read(buffer []byte) (int, error) {
	if e.rest == "" {
		e.rest = e.next()
	}
	n := copy(buffer, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

func repeating(start, unit string) io.Reader {
	block := strings.Repeat(unit, 1+4096/len(unit))
	return &endless{func() string { return block }, start}
}

// lowerBudget makes it 32 MiB for one test.
func lowerBudget(t *testing.T) {
	t.Helper()
	old := debug.SetMemoryLimit(80 << 20)
	t.Cleanup(func() { debug.SetMemoryLimit(old) })
}

func each(r io.Reader, grouping stream.Grouping, use func(*record.Document) error) error {
	in, err := stream.Open("in", r, 0)
	if err != nil {
		return err
	}
	return in.Each(grouping, use)
}

func TestLimitsAreNamed(t *testing.T) {
	lowerBudget(t)
	const (
		size, memory = "larger than the limit of 16 MiB", "needs more than the limit of 32 MiB of memory"
		face, entity = "(0 0 0)(0 1 0)(1 0 0)a 0 0 0 1 1\n", `{"type":"entity","props":{},`
	)
	many := func(start, unit string, count int, end string) io.Reader {
		return strings.NewReader(start + strings.Repeat(unit, count) + end)
	}
	for name, c := range map[string]struct {
		input io.Reader
		want  string
	}{
		"blanks":         {repeating("", " "), size},
		"blank lines":    {repeating(`{"props":{}}`, "\n"), size},
		"one record":     {repeating(`{"a":"`, "x"), size},
		"records":        {repeating("", `{"props":{}}`+"\n"), memory},
		"entities":       {many("", "{}", 1e5, ""), memory},
		"keys":           {many("{", `"" ""`, 5e5, "}"), memory},
		"faces":          {many("{{", face, 1e5, "}}"), memory},
		"comments":       {many("", ";\n", 6e5, ""), memory},
		"blocks":         {many("world{", "a{}", 3e5, "}"), memory},
		"values":         {many(`{"a":[`, "0,", 4e5, "0]}"), memory},
		"brushes":        {many(entity+`"brushes":[`, "{},", 2e5, "{}]}"), memory},
		"null faces":     {many(entity+`"brushes":[{"faces":[`, "null,", 1e5, "null]}]}"), memory},
		"a value":        {many(`{"a" "`, "x", level.MaxToken+1, `"}`), "limit of 1 MiB"},
		"a texture":      {many("{{(0 0 0)(0 1 0)(1 0 0)", "x", level.MaxToken+1, " 0 0 0 1 1}}"), "limit of 1 MiB"},
		"a VMF's value":  {many(`world{"a" "`, "x", level.MaxToken+1, `"}`), "limit of 1 MiB"},
		"a prop":         {many(`{"props":{"a":"`, "x", level.MaxToken+1, `"}}`), "limit of 1 MiB"},
		"a patch":        {strings.NewReader("{{patchDef2{a (1025 3 0 0 0)"), "limit of 1023 points"},
		"nested arrays":  {many(`{"a":`, "[", 10001, ""), "limit of 10000 deep"},
		"a long version": {many(`{"version":2.`, "0", 1e5, "}"), "needs a newer mappipe"},
	} {
		err := each(c.input, stream.ByMap, func(*record.Document) error { return nil })
		if err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 300 {
			t.Errorf("%s: got %.400v, want %s", name, err, c.want)
		}
	}
}

func TestManyMapsPassInTurn(t *testing.T) {
	lowerBudget(t)
	// All together are over the budget.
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

func TestMixedMapsAreWholeInTurn(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 8 {
		var text strings.Builder
		for range 40 {
			file := []string{``, `"file":"a",`, `"file":"b",`, `"file":"c",`}[random.IntN(4)]
			kind := []string{`"props":{"classname":"worldspawn"}`, `"props":{}`, `"props":{}`, `"id":7,"props":{}`, `"type":"note"`}[random.IntN(5)]
			// A few of the long ones are more than may wait in memory.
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
