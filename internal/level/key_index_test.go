package level_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestManyKeysAreFoundAsFewAre(t *testing.T) {
	key := rapid.StringMatching(`[abAB]{1,4}`)
	pair := rapid.Custom(func(t *rapid.T) level.Pair {
		return level.Pair{Key: key.Draw(t, "key"), Value: rapid.StringMatching(`[0-9]{3}`).Draw(t, "value")}
	})
	fixture.Check(t, func(t *rapid.T) {
		indexed := &level.Entity{}
		if rapid.Bool().Draw(t, "vmf") {
			indexed.VMF = &level.Node{}
		}
		indexed.SetPairs(rapid.SliceOfN(pair, 60, 90).Draw(t, "pairs"))
		t.Repeat(map[string]func(*rapid.T){
			"set":   func(t *rapid.T) { indexed.Set(key.Draw(t, "key"), "set") },
			"unset": func(t *rapid.T) { indexed.Unset(key.Draw(t, "key")) },
			"clone": func(*rapid.T) { indexed = indexed.Clone() },
			"add":   func(t *rapid.T) { indexed.Pairs = append(indexed.Pairs, pair.Draw(t, "pair")) },
			"plain": func(*rapid.T) { indexed.VMF = nil },
			"": func(t *rapid.T) {
				scanned := &level.Entity{Pairs: slices.Clone(indexed.Pairs), VMF: indexed.VMF}
				asked := key.Draw(t, "asked")
				got := indexed.Value(asked)
				want := scanned.Value(asked)
				if got != want {
					t.Fatalf("%s is %q, want %q", asked, got, want)
				}
			},
		})
	})
}
