package baseline_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/baseline"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/testutil/fixture"
)

const line = `{"type":"baseline","version":1,"file":"a.map","rule":"leak","subject":"hole",` +
	`"severity":"warning","modes":["easy"],"at":[0,0,8]}` + "\n"

func leakFinding(severity record.Severity) finding.Finding {
	return finding.Finding{
		Finding: record.Finding{File: "a.map", Rule: "leak", Severity: severity, Modes: []string{"easy"}},
		Subject: "hole",
	}
}

func text(t *testing.T, b *baseline.Baseline) string {
	t.Helper()
	var out strings.Builder
	if err := b.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEachEntryCoversOneOfManyAlike(t *testing.T) {
	const n = 20_000
	b := baseline.New("lint.jsonl")
	warnings := slices.Repeat([]finding.Finding{leakFinding(record.Warning)}, n)
	errs := slices.Repeat([]finding.Finding{leakFinding(record.Error)}, n)
	b.Add(slices.Concat(warnings, errs[:10]))
	left := b.Filter(slices.Concat(errs, warnings))
	if len(left) != n-10 || left[len(left)-1].Severity != record.Error {
		t.Errorf("%d findings are left, want %d errors", len(left), n-10)
	}
}

func TestBlankLinesAndCRLFChangeNothing(t *testing.T) {
	b, err := baseline.Parse("lint.jsonl", strings.ReplaceAll("\n"+line+" \n\n"+line+"\n", "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, text(t, b), line+line)
}

// FuzzParse checks that a baseline is refused with a position, or else survives being written and read again.
func FuzzParse(f *testing.F) {
	seeds := []string{"", line, line + "\r\n" + line, `{"type":"baseline","rule":"leak"}`, `{"version":2}`, "[", "null"}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		b, err := baseline.Parse("lint.jsonl", input)
		if err != nil {
			if placed, ok := errors.AsType[*diag.Error](err); !ok || placed.Line < 1 {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		again, err := baseline.Parse("lint.jsonl", text(t, b))
		if err != nil {
			t.Fatal(err)
		}
		fixture.SameLines(t, text(t, again), text(t, b))
		left := func(b *baseline.Baseline) int {
			return len(b.Filter([]finding.Finding{leakFinding(record.Warning), leakFinding(record.Error)}))
		}
		if left(again) != left(b) {
			t.Errorf("it leaves %d findings, and %d once read again", left(b), left(again))
		}
	})
}
