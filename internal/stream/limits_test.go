package stream_test

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"mappipe/internal/fixture"
	"mappipe/internal/level"
	"mappipe/internal/stream"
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

func each(r io.Reader, grouping stream.Grouping, use func(*stream.Document) error) error {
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
		err := each(c.input, stream.ByMap, func(*stream.Document) error { return nil })
		if err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 300 {
			t.Errorf("%s: got %.400v, want %s", name, err, c.want)
		}
	}
}

func TestEndlessMapsPassInTurn(t *testing.T) {
	lowerBudget(t)
	// A hundred of these are over the budget.
	long, count := strings.Repeat("x", 170_000), 0
	record := func(file int, class string) string {
		return fmt.Sprintf(`{"file":"%d","props":{"classname":%q,"message":"%s"}}`+"\n", file, class, long[:len(long)/3])
	}
	for name, next := range map[string]func() string{
		"new names": func() string { count++; return record(count, "worldspawn") + record(count, "light") },
		"one name":  func() string { return record(0, "worldspawn") + record(0, "light") },
		"map text":  func() string { return fixture.Entity("worldspawn message="+long) + fixture.Entity("light") },
	} {
		maps, enough := 0, errors.New("enough")
		err := each(&endless{next: next}, stream.InTurn, func(doc *stream.Document) error {
			if len(doc.Map.Entities) != 2 || !doc.Map.Entities[0].IsWorld() || doc.Resumed {
				return fmt.Errorf("map %d is %v", maps, doc.Map.Entities)
			}
			if maps++; maps == 100 {
				return enough
			}
			return nil
		})
		if !errors.Is(err, enough) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMapWaitsAWhileForMoreRecords(t *testing.T) {
	for length, want := range map[int]string{10: "a 2 false,b 1 false,c 1 false,", 5 << 20: "a 1 false,b 1 false,c 1 false,a 1 true,"} {
		got, text := "", `{"file":"a"}`+"\n"+`{"file":"b","x":"`+strings.Repeat("x", length)+`"}`+"\n"+`{"file":"c"}`+"\n"+`{"file":"a"}`
		if err := each(strings.NewReader(text), stream.InTurn, func(doc *stream.Document) error {
			got += fmt.Sprint(doc.Map.File, " ", len(doc.Records), doc.Resumed, ",")
			return nil
		}); err != nil || got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
