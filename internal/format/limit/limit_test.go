package limit_test

import (
	"fmt"
	"testing"

	"mappipe/internal/format/limit"
	"mappipe/internal/level"
)

func TestEachKindIsRefusedJustPastItsLimit(t *testing.T) {
	for kind, want := range map[limit.Kind]string{
		limit.Entities:       "250000 entities",
		limit.Brushes:        "500000 brushes and patches",
		limit.Faces:          "3000000 faces",
		limit.Keys:           "4000000 keys",
		limit.Comments:       "4000000 lines of comments",
		limit.VMFBlocks:      "3000000 blocks",
		limit.VMFPairs:       "20000000 pairs",
		limit.Values:         "2000000 values",
		limit.Records:        "25000000 records",
		limit.UntypedRecords: "250000 records without a type",
	} {
		var counts limit.Counter
		if err := counts.Add(kind, kind.Max()); err != nil {
			t.Errorf("%s are refused: %v", want, err)
		}
		if err := counts.Add(kind, 1); fmt.Sprint(err) != "more than the limit of "+want {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}

func TestAnEntityCountsWithAllThatItHolds(t *testing.T) {
	e := &level.Entity{
		Pairs:       make([]level.Pair, 2),
		Connections: make([]level.Connection, 1),
		Brushes:     []level.Brush{{Faces: make([]level.Face, 6), Notes: make([]level.Pair, 1)}},
		Patches:     []level.Patch{{Notes: make([]level.Pair, 1)}},
	}
	var got limit.Counter
	err := got.AddEntities(e, e)
	want := limit.Counter{limit.Entities: 2, limit.Brushes: 4, limit.Faces: 12, limit.Keys: 10}
	if err != nil || got != want {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}
