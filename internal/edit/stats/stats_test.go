package stats_test

import (
	"strings"
	"testing"

	"mappipe/internal/edit/stats"
	"mappipe/internal/testutil/fixture"
)

func TestTable(t *testing.T) {
	m := fixture.Map(t,
		fixture.Entity("worldspawn", fixture.Box("wall", 0, 0, 0, 64, 64, 8), fixture.Box("WALL", 0, 0, 8, 8, 8, 16)),
		fixture.Entity("func_door", fixture.Box("door", -16, 0, 0, 0, 32, 32.5)),
		fixture.Entities("light origin=900,0,0\nlight origin=0,0,0"))
	const want = `file      test.map
entities  4
brushes   3
faces     18
textures  2 (most used: wall, door)
bounds    -16 0 0 to 64 64 32.5 (80 x 64 x 32.5)

class       entities  brushes
light              2
func_door          1        1
worldspawn         1        2
`
	if got := stats.Table(m, func(err error) { t.Error(err) }); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWithoutSolidBrushesTheOriginsGiveTheBounds(t *testing.T) {
	m := fixture.Map(t,
		fixture.Entity("worldspawn", fixture.Box("flat", 0, 0, 0, 64, 64, 0)),
		fixture.Entities("light origin=1,2,3\nlight origin=5,2,0"))
	var warnings fixture.Messages
	got := stats.Table(m, warnings.Add)
	if !strings.Contains(got, "1 2 0 to 5 2 3 (4 x 0 x 3)") || warnings.String() == "" {
		t.Errorf("got the warnings %q and\n%s", warnings.String(), got)
	}
}

func TestAClassnameIsEscapedOrSaidToBeMissing(t *testing.T) {
	got := stats.Table(fixture.Map(t, "{\n\"classname\" \"a\x1b\"\n}\n{\n}\n"), func(err error) { t.Error(err) })
	if !strings.Contains(got, `a\u001b`) || !strings.Contains(got, "(no classname)") {
		t.Errorf("got %q", got)
	}
}
