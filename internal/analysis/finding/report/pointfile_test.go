package report_test

import (
	"strings"
	"testing"

	"mappipe/internal/analysis/finding/report"
	"mappipe/internal/base/geom"
)

func pointfile(t *testing.T, path ...geom.Vec) string {
	t.Helper()
	var out strings.Builder
	if err := report.Pointfile(&out, path); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAPointfileHasAPointEveryFourUnits(t *testing.T) {
	check(t, pointfile(t), "")
	check(t, pointfile(t, geom.Vec{}, geom.Vec{8, 0, 0}, geom.Vec{8, 0, 2.5}), "0 0 0\n4 0 0\n8 0 0\n8 0 2.5\n")
}

func TestALongSegmentHasALimitedNumberOfPoints(t *testing.T) {
	got := pointfile(t, geom.Vec{}, geom.Vec{1e6, 0, 0})
	if points := strings.Count(got, "\n"); points != 513 || !strings.HasSuffix(got, "\n1000000 0 0\n") {
		t.Errorf("got %d points, which end in %q", points, got[max(len(got)-30, 0):])
	}
}
