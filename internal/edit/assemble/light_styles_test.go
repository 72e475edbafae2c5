package assemble_test

import (
	"strings"
	"testing"

	"mappipe/internal/edit/assemble"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func TestSwitchedStylesAreKeptApart(t *testing.T) {
	//nolint:lll // a table
	for _, c := range [][3]string{
		{"light targetname=a style=40", "light targetname=b style=40\nlight style=40\nlight style=62", "light targetname=b style=61\nlight style=61\nlight style=62"},
		{"light style=5\nlight targetname=a", "light style=5\nlight targetname=b\nfunc_wall style=32", ""},
		// The compiler would give the light that states no style the number 32.
		{"light targetname=a", "light targetname=b style=32", "light targetname=b style=62"},
		{"light targetname=a style=32", "light targetname=b", "light targetname=b style=62"},
	} {
		for _, keepsApart := range []bool{false, true} {
			maps := []*level.Map{fixture.Map(t, fixture.Entities(c[0])), fixture.Map(t, fixture.Entities(c[1]))}
			var said fixture.Messages
			resolver := assemble.ClashResolver{
				Catalog:   classes.NewCatalog(nil, nil),
				KeepApart: keepsApart,
				Report:    said.Add,
				Warn:      said.Add,
			}
			resolver.Resolve(maps)
			want := c[1]
			if keepsApart && c[2] != "" {
				want = c[2]
			}
			fixture.SameLines(t, fixture.EntityLines(maps[0])+"\n"+fixture.EntityLines(maps[1]), c[0]+"\n"+want)
			if strings.Contains(said.String(), "style") != (c[2] != "") {
				t.Errorf("%s: said %q", c[1], said.String())
			}
		}
	}
}

func TestAJoinShipsWhatItsMapsDid(t *testing.T) {
	const scrap = `worldspawn _tb_layer_omit_from_export=1 @0
		scrap
		func_group _tb_type=_tb_layer _tb_id=1
		real _tb_layer=1`
	for _, pair := range [][2]string{{scrap, "worldspawn @100\nother"}, {"worldspawn @100\nother", scrap}} {
		maps := []*level.Map{fixture.Map(t, fixture.Entities(pair[0])), fixture.Map(t, fixture.Entities(pair[1]))}
		joined := fixture.RoundTrip(t, assemble.Join(maps, func(err error) { t.Error(err) }))
		all := fixture.EntityLines(joined)
		shipped := fixture.EntityLines(joined.Exported())
		if strings.Count(all, "@1") != 2 || !strings.Contains(all, "scrap") || strings.Contains(shipped, "scrap") ||
			!strings.HasPrefix(shipped, "worldspawn @1") ||
			!strings.Contains(shipped, "real") || !strings.Contains(shipped, "other") {
			t.Errorf("of\n%s\nthere ships\n%s", all, shipped)
		}
	}
}
