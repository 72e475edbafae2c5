package report_test

import (
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/base/diag"
	"mappipe/internal/format/record"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

var stuckRule = finding.Rule{Name: "stuck", Summary: "A door is stuck", MaxSeverity: record.Error}

// doorFinding returns a finding about a door that begins on line 1 of test.map, with its classname on line 2.
func doorFinding(t *testing.T, message string) *finding.Finding {
	t.Helper()
	g := wiring.New(fixture.Map(t, "{\n\"classname\"\t\"func_door\"\n}\n"), classes.NewCatalog(nil, nil))
	return new(finding.New(g, g.Nodes[0], stuckRule, classes.Easy, message))
}

// loadError returns a finding that has neither an entity nor a line.
func loadError() *finding.Finding {
	return finding.FromLoadError(&diag.Error{Pos: diag.Pos{File: "a.map"}, Message: "it is empty"})
}

func check(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func text(t *testing.T, f *finding.Finding) string {
	t.Helper()
	var out strings.Builder
	if err := report.Text(&out, f, func(s record.Severity) string { return "<" + string(s) + ">" }); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextShowsTheSourceLine(t *testing.T) {
	check(t, text(t, doorFinding(t, "it is stuck")),
		"test.map:1:1: <error>: #0 func_door: it is stuck [stuck]\n"+`      2 | "classname" "func_door"`+"\n")
	check(t, text(t, loadError()), "a.map: <error>: it is empty [load-error]\n")
}

func TestTextEscapesControlCharacters(t *testing.T) {
	f := doorFinding(t, "one\ntwo")
	f.File = "a\r.map"
	f.Source.Text = "\x1b[31m"
	check(t, text(t, f), `a\r.map:1:1: <error>: #0 func_door: one\ntwo [stuck]`+"\n"+`      2 | \u001b[31m`+"\n")
}

func TestTextShortensALongSourceLine(t *testing.T) {
	f := doorFinding(t, "it is stuck")
	f.Source.Text = strings.Repeat("x", 1000)
	if shown := strings.Count(text(t, f), "x"); shown < 100 || shown > 120 {
		t.Errorf("%d characters are shown", shown)
	}
}
