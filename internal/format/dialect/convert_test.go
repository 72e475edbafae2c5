package dialect_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// converted converts a copy of a map, writes it and reads it back. It also returns the refusals for the losses.
func converted(t rapid.TB, m *level.Map, name string) (*level.Map, string) {
	t.Helper()
	var losses dialect.Losses
	var refusals fixture.Messages
	m, d := m.Clone(), dialect.ByName(name)
	if d == nil {
		d = dialect.VMF
		m.VMF = &level.Node{}
	}
	d.Convert(&losses, nil, m)
	d.AdoptGame(m, func(error) {})
	for _, loss := range losses {
		refusals.Add(loss.Refusal())
	}
	return fixture.RoundTrip(t, m), refusals.String()
}

func TestThereAndBackKeepsShapesAndTextures(t *testing.T) {
	for _, name := range append(dialect.Names(), "vmf") {
		t.Run(name, func(t *testing.T) {
			fixture.Check(t, func(t *rapid.T) {
				m := fixture.RandomMap(t, level.Standard)
				there, lost := converted(t, m, name)
				back, lostToo := converted(t, there, "quake")
				if lost+lostToo != "" {
					t.Fatal(lost, lostToo)
				}
				fixture.CheckTextureLock(t, m, there, fixture.Identity())
				fixture.SameLines(t, faceLines(t, back), faceLines(t, m))
			})
		})
	}
}

func faceLines(t rapid.TB, m *level.Map) string {
	_, lines, _ := strings.Cut(fixture.Text(t, m), "// brush 0")
	return lines
}

func TestAConversionIsExactOrCounted(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		syntax := level.Syntax(rapid.IntRange(0, int(level.BrushDef3)).Draw(t, "syntax"))
		name := rapid.SampledFrom(dialect.Names()).Draw(t, "dialect")
		m := fixture.RandomMap(t, syntax)
		there, lost := converted(t, m, name)
		skewed := strings.Contains(lost, "skewed")
		losesMatrices := syntax.HasMatrix() && name != "quake3"
		if skewed && dialect.ByName(name).HasAxes || strings.Contains(lost, "matri") != losesMatrices {
			t.Fatal(lost)
		} else if !skewed {
			// Both maps assume that an image is 64 x 64.
			fixture.CheckTextureLock(t, m, there, fixture.Identity())
		}
	})
}

func TestWhatIsLostIsCounted(t *testing.T) {
	//nolint:lll // a table
	for line := range strings.Lines(`valve.map quake:
		quark.map valve220:
		hexen2.map quake:
		quake2.map quake3:
		quake3.map quake3:
		quake2.map valve220: 6 faces with contents or surface flags
		quake2.map hexen2: 6 faces with contents or surface flags
		daikatana.map quake2: 6 faces with a colour or other extra numbers
		quake3.map valve220: 6 texture matrices whose image sizes are unknown, 1 patch
		quake3.map vmf: 6 texture matrices whose image sizes are unknown, 1 patch
		doom3.map quake3: 1 patch with fixed subdivisions
		source.vmf valve220: 1 visgroup, 1 group of Hammer's, 1 displacement, 2 hidden entities or solids, 4 connections, 1 list of sides, as an overlay has`) {
		file, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, _, _ := strings.Cut(rest, ":")
		_, refusals := converted(t, fixture.Map(t, fixture.Dialect(t, file)), name)
		var lost []string
		for refusal := range strings.Lines(refusals) {
			_, what, _ := strings.Cut(refusal, "cannot hold ")
			lost = append(lost, strings.Split(what, ";")[0])
		}
		fixture.SameLines(t, fmt.Sprintf("%s %s: %s", file, name, strings.Join(lost, ", ")), line)
	}
}

func TestAFileSaysWhatItHasBecome(t *testing.T) {
	//nolint:lll // a table
	for _, c := range [][3]string{
		{"valve.map", "quake", "// Game: Quake\n// Format: Standard\n// entity 0\n{\n\"classname\" \"worldspawn\"\n// brush 0\n"},
		{"valve.map", "quake", "{grate 8 4 53.130102354"},
		{"valve.map", "hexen2", "{grate 8 4 0 0.5 -2 0\n"},
		{"valve.map", "quake2", "{grate 8 4 0 0.5 -2\n"},
		{"valve.map", "quake3", "{grate 8 4 0 0.5 -2 0 0 0\n"},
		{"quake2.map", "quake2-valve", "\"mapversion\" \"220\"\n"},
		{"quake2.map", "quake2-valve", " ] 30 1 1 1 -2147483648 0.5\n"},
		{"doom3.map", "quake3", "patchDef2\n{\nbase/curve\n"},
		{"source.vmf", "valve220", "\"OnPressed\" \"Lamp,TurnOn,,0,-1\"\n"},
	} {
		m, _ := converted(t, fixture.Map(t, fixture.Dialect(t, c[0])), c[1])
		if text := fixture.Text(t, m); !strings.Contains(text, c[2]) || strings.Contains(text, "Version") {
			t.Errorf("%s as %s lacks %q:\n%s", c[0], c[1], c[2], text)
		}
	}
}

func TestCommon(t *testing.T) {
	for files, want := range map[string]string{
		"untidy valve":     "valve220",
		"quark untidy":     "valve220",
		"hexen2 untidy":    "hexen2",
		"hexen2 valve":     "valve220",
		"quake2 valve":     "quake2-valve",
		"daikatana quake2": "daikatana",
		"quake3 doom3":     "quake3",
		"quake3 valve":     "quake3-valve",
		"doom3 doom3":      "",
		"quark quark":      "",
	} {
		var maps []*level.Map
		for file := range strings.FieldsSeq(files) {
			maps = append(maps, fixture.Map(t, fixture.Dialect(t, file+".map")))
		}
		if got := dialect.Common(maps...); got != dialect.ByName(want) {
			t.Errorf("%s: got %v, want %q", files, got, want)
		}
	}
}
