package outline_test

import (
	"slices"
	"strings"
	"testing"

	"mappipe/internal/edit/outline"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func outlineOf(t *testing.T, m *level.Map) string {
	t.Helper()
	var text strings.Builder
	if err := outline.Write(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEntitiesAreSortedAndSpeltOneWay(t *testing.T) {
	m := fixture.Map(t, fixture.Entities(`light origin=8.0,0,0 wait=1.50 light=200 _tb_layer=4
func_group _tb_type=_tb_layer _tb_name=Lamps _tb_id=4
worldspawn`))
	fixture.SameLines(t, outlineOf(t, m), `worldspawn
layer "Lamps"
  "_tb_name" "Lamps"
  "_tb_type" "_tb_layer"
light at 8 0 0
  in the layer "Lamps"
  "light" "200"
  "wait" "1.5"`)
}

func TestOrderAndDialectPlayNoPart(t *testing.T) {
	m := fixture.Demo(t)
	want := outlineOf(t, m)
	slices.Reverse(m.Entities)
	for _, e := range m.Entities {
		slices.Reverse(e.Brushes)
		slices.Reverse(e.Pairs)
	}
	dialect.ByName("valve220").Convert(new(dialect.Losses), nil, m)
	fixture.SameLines(t, outlineOf(t, m), want)
}

func TestEveryKindOfEditShows(t *testing.T) {
	for _, c := range [][3]string{
		{"quake3.map", "32 32 96", "32 32 99"},
		{"source.vmf", `"3 4 7 12 19"`, `"3 4 8 12 19"`},
		{"source.vmf", `"lightmapscale" "16"`, `"lightmapscale" "4"`},
		{"source.vmf", "[1 0 0 8]", "[1 0 0 9]"},
		{"source.vmf", "TurnOn", "Toggle"},
	} {
		text := fixture.Dialect(t, c[0])
		if outlineOf(t, fixture.Map(t, text)) == outlineOf(t, fixture.Map(t, strings.Replace(text, c[1], c[2], 1))) {
			t.Errorf("the outline of %s is the same with %s for %s", c[0], c[2], c[1])
		}
	}
}
