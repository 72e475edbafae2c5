package infile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestWildcardsMatchAsOnWindows(t *testing.T) {
	files := fstest.MapFS{}
	const names = "b.map|A.MAP|a.map.bak|[old] é.map|m1/x.map|m2/x.map|m2/y.Map|m3/z.txt|[v2]/w.map"
	for name := range strings.SplitSeq(names, "|") {
		files[name] = &fstest.MapFile{}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	for words, want := range map[string]string{
		"*.map":         "A.MAP|[old] é.map|b.map",
		"?.map|-|b.map": "A.MAP|b.map|-|b.map",
		"[old] É*":      "[old] é.map",
		"[ab].map":      "[ab].map",
		"[v2]/*":        "[v2]/w.map",
		"M*/*.map":      "m1/x.map|m2/x.map|m2/y.Map",
		"m?/x.map":      "m1/x.map|m2/x.map",
		"*.vmf|none/*":  "*.vmf|none/*",
	} {
		got := ExpandWildcards(strings.Split(filepath.FromSlash(words), "|"))
		if diff := cmp.Diff(want, filepath.ToSlash(strings.Join(got, "|"))); diff != "" {
			t.Errorf("%s: %s", words, diff)
		}
	}
}
