package profile

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestKeysAreSpelledAsTheyAreLookedUp(t *testing.T) {
	for p := range All() {
		keys := slices.Concat(slices.Collect(maps.Keys(p.Keys().exact)), slices.Collect(maps.Keys(p.Keys().numbered)))
		for _, entry := range p.Keys().open {
			keys = append(keys, entry.key)
		}
		for _, key := range keys {
			if p.FoldKey(key) != key {
				t.Errorf("%s lists %q, which it would never find", p.Title, key)
			}
		}
		if Of(p.Name) != p || !p.IsOnlyDefined && ByHeader(p.Title) != p {
			t.Errorf("%s is not found by its own name", p.Title)
		}
	}
}

func TestNoTelltaleIsTwoGames(t *testing.T) {
	for p := range All() {
		for other := range All() {
			if i := slices.IndexFunc(p.Telltales, other.Telltales.Has); other != p && i >= 0 {
				t.Errorf("%s is a telltale of %s and of %s", p.Telltales[i], p.Title, other.Title)
			}
		}
	}
}

func TestTheFirstRowCounts(t *testing.T) {
	p := Profile{Keys: keyTable([]KeyRow{{Path, "path_*", "target*"}, {Kill, "*", "target#"}, {Fire, "*", "target aim"}})}
	for classAndKey, want := range map[string]Use{
		"path_a target": Path, "path_a targets": Path, "door target": Kill, "door target12": Kill, "door aim": Fire,
		"door aim2": Unlisted, "door Aim": Unlisted,
	} {
		class, key, _ := strings.Cut(classAndKey, " ")
		if got := p.UseOf(class, key); got != want {
			t.Errorf("%s: got use %d, want %d", classAndKey, got, want)
		}
	}
}
