package report_test

import (
	"strings"
	"testing"

	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/format/record"
)

func reaches(t *testing.T, file string, records ...record.Reach) string {
	t.Helper()
	var out strings.Builder
	if err := report.Reaches(&out, file, records); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestReachesListsWhatIsMissedAndCountsEachKind(t *testing.T) {
	missed := record.Reach{
		File: "a.map", Line: 7, ID: 3, Classname: "item_key1", Kind: "item", Rule: "unsolved", Message: "it is too high",
	}
	got := reaches(t, "a.map",
		record.Reach{Kind: "exit", Reached: true}, missed, record.Reach{Kind: "item", Reached: true})
	check(t, got, "a.map:7:1: #3 item_key1 is not reached: it is too high [unsolved]\n"+
		"a.map: reached 1 of 2 items and 1 of 1 exit\n")
	check(t, reaches(t, "a.map"), "a.map: reached nothing, as there is nothing to reach\n")
}

func TestReachesEscapesControlCharacters(t *testing.T) {
	missed := record.Reach{File: "a\n", Classname: "b\x1b", Kind: "goal", Rule: "unsolved", Message: "c\r"}
	check(t, reaches(t, "a\n", missed),
		`a\n: #0 b\u001b is not reached: c\r [unsolved]`+"\n"+`a\n: reached 0 of 1 goal`+"\n")
}
