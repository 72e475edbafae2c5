package stream_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"mappipe/internal/format/limit"
	"mappipe/internal/format/record"
	"mappipe/internal/format/stream"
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

func each(r io.Reader, grouping stream.Grouping, use func(*record.Document) error) error {
	in, err := stream.Open("in", r, 0)
	if err != nil {
		return err
	}
	return in.Each(grouping, use)
}

// gzipped returns a reader of r's text, compressed.
func gzipped(t *testing.T, r io.Reader) io.Reader {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	if _, err := io.CopyN(w, r, 2*limit.UncheckedGzipSize); err != nil || w.Close() != nil {
		t.Fatal("cannot zip")
	}
	return &out
}

func TestLimitsAreNamed(t *testing.T) {
	const (
		ratio  = "unzips to more than the limit of 100 times its size"
		items  = "more than the limit of 500000 items"
		token  = "limit of 1 MiB"
		entity = `{"type":"entity","props":{},`
		plane  = "(0 0 0)(0 1 0)(1 0 0)"
	)
	many := func(start, unit string, count int, end string) io.Reader {
		return strings.NewReader(start + strings.Repeat(unit, count) + end)
	}
	over := func(kind limit.Kind) int { return kind.Max() + 1 }
	longRecord := `{"type":"note","text":"` + strings.Repeat("x", 1000) + `"}` + "\n"
	//nolint:lll // a table
	for name, c := range map[string]struct {
		input io.Reader
		want  string
	}{
		"a bomb of zeros":    {gzipped(t, repeating("", "\x00")), ratio},
		"a bomb of braces":   {gzipped(t, repeating("", "{}")), ratio},
		"a bomb of records":  {gzipped(t, repeating("", longRecord)), ratio},
		"a bomb of one line": {gzipped(t, repeating(`{"a":"`, "x")), ratio},
		"blank lines":        {repeating(`{"props":{}}`, "\n"), "this record is larger than the limit of 512 MiB"},
		"entities":           {many("", "{}", over(limit.Entities), ""), "in:1:500002: by here the map has more than the limit of 250000 entities"},
		"a VMF's entities":   {many("", "entity{}", over(limit.Entities), ""), "limit of 250000 entities"},
		"entity records":     {repeating("", `{"props":{}}`+"\n"), "in:250001:1: by here the map has more than the limit of 250000 entities"},
		"untyped records":    {repeating(`{"a":1}`, "\n{}"), "limit of 250000 records without a type"},
		"brushes":            {many("{", "{}", over(limit.Brushes), "}"), "limit of 500000 brushes and patches"},
		"comments":           {many("/*", "\n", over(limit.Comments), "*/"), "limit of 4000000 lines of comments"},
		"a face's numbers":   {many("{{"+plane+"a 0 0 0 1 1", " 0", limit.MaxItems+1, "}}"), items},
		"a block's items":    {many("world{", "a{}", limit.MaxItems+1, "}"), items},
		"an array's items":   {many(`{"a":[`, "0,", limit.MaxItems, "0]}"), items},
		"a record's brushes": {many(entity+`"brushes":[`, "{},", limit.MaxItems, "{}]}"), items},
		"null faces":         {many(entity+`"brushes":[{"faces":[`, "null,", limit.MaxItems, "null]}]}"), items},
		"values":             {many(`{"a":[`, "[0,0,0,0,0,0,0,0,0],", limit.Values.Max()/10, "0]}"), "limit of 2000000 values"},
		"a value":            {many(`{"a" "`, "x", limit.MaxToken+1, `"}`), token},
		"a texture":          {many("{{"+plane, "x", limit.MaxToken+1, " 0 0 0 1 1}}"), token},
		"a VMF's value":      {many(`world{"a" "`, "x", limit.MaxToken+1, `"}`), token},
		"a prop":             {many(`{"props":{"a":"`, "x", limit.MaxToken+1, `"}}`), token},
		"a patch":            {strings.NewReader("{{patchDef2{a (1025 3 0 0 0)"), "limit of 1023 points"},
		"nested arrays":      {many(`{"a":`, "[", 10001, ""), "limit of 10000 deep"},
		"a long version":     {many(`{"version":2.`, "0", 1e5, "}"), "needs a newer mappipe"},
	} {
		err := each(c.input, stream.ByMap, func(*record.Document) error { return nil })
		if err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 300 {
			t.Errorf("%s: got %.400v, want %s", name, err, c.want)
		}
	}
}

func TestAFileThatIsTooLargeIsNotRead(t *testing.T) {
	in, err := stream.Open("in", repeating("", "{}"), limit.MaxText+1)
	if err != nil {
		t.Fatal(err)
	}
	_, err = in.OnlyMap()
	fixture.SameLines(t, fmt.Sprint(err), "in: cannot be read: larger than the limit of 512 MiB")
}

func TestRecordsThatPassThroughAreNotCounted(t *testing.T) {
	text := `{"a":1}` + strings.Repeat("\n{}", limit.UntypedRecords.Max())
	if err := each(strings.NewReader(text), stream.ByRecord, func(*record.Document) error { return nil }); err != nil {
		t.Error(err)
	}
}

func TestAStoredRunOpensHoweverWellItZips(t *testing.T) {
	line := `{"type":"event","file":"a.map","t":0,"event":"print","id":0,"text":"` + strings.Repeat("x", 953) + `"}` + "\n"
	count := 0
	err := each(gzipped(t, repeating("", line)), stream.ByRecord, func(doc *record.Document) error {
		count += len(doc.Records)
		return nil
	})
	if want := 2 * limit.UncheckedGzipSize / len(line); err != nil || count != want {
		t.Errorf("got %d of %d records, and the error %v", count, want, err)
	}
}
