package solve

import (
	"slices"
	"strings"
	"testing"

	"mappipe/internal/level"
)

func TestAMapIsRefusedJustPastEachLimit(t *testing.T) {
	for _, test := range []struct {
		brushes, facesEach int
		want               string
	}{
		{100_000, 6, ""},
		{100_001, 6, "has 100001 brushes, and the solver's limit is 100000"},
		{750, 1000, ""},
		{751, 1000, "has 751000 faces, and the solver's limit is 750000"},
	} {
		brushes := slices.Repeat([]level.Brush{{Faces: make([]level.Face, test.facesEach)}}, test.brushes)
		err := checkMapSize(&level.Map{Entities: []*level.Entity{{Brushes: brushes[:1]}, {Brushes: brushes[1:]}}})
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%d brushes of %d faces: got %v, want %q", test.brushes, test.facesEach, err, test.want)
		}
	}
}

func TestALargeMapLeavesLessRoomForTheGraph(t *testing.T) {
	for _, test := range []struct{ brushes, entities, want int }{
		{1000, 500, 1_500_000},
		{50_000, 2000, 1_500_000},
		{50_000, 20_000, 1_150_000},
		{100_000, 30_000, 500_000},
	} {
		m := &level.Map{Entities: slices.Repeat([]*level.Entity{{}}, test.entities)}
		m.Entities[0] = &level.Entity{Brushes: slices.Repeat([]level.Brush{{Faces: make([]level.Face, 6)}}, test.brushes)}
		if got := maxNodesFor(m); got != test.want {
			t.Errorf("%d brushes and %d entities leave %d nodes, want %d", test.brushes, test.entities, got, test.want)
		}
	}
}
