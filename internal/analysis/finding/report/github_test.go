package report_test

import (
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/finding/report"
)

func annotation(t *testing.T, f *finding.Finding) string {
	t.Helper()
	var out strings.Builder
	if err := report.GitHub(&out, f); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAnAnnotationSpansToTheLineAtFault(t *testing.T) {
	check(t, annotation(t, doorFinding(t, "it is stuck")),
		"::error file=test.map,line=1,endLine=2,title=stuck::#0 func_door: it is stuck\n")
	check(t, annotation(t, loadError()), "::error file=a.map,title=load-error::it is empty\n")
}

func TestTextInAnAnnotationAddsNoCommandOrProperty(t *testing.T) {
	f := doorFinding(t, "50%0A\n::notice::hello")
	f.File = "./a,line=9::%\n.map"
	check(t, annotation(t, f), `::error file=a%2Cline=9%3A%3A%25\n.map,line=1,endLine=2,title=stuck`+
		`::#0 func_door: 50%250A\n::notice::hello`+"\n")
}
