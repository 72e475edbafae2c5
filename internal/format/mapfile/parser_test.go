package mapfile_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/mapfile"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestDialects(t *testing.T) {
	type summary struct {
		Game    level.Game
		Syntax  level.Syntax
		Texture string
		Extras  []float64
		Patches int
	}
	for name, want := range map[string]summary{
		"valve":     {level.Quake, level.Valve, "{grate", nil, 0},
		"quake2":    {level.Quake2, level.Standard, "base/wall", []float64{1, -2147483648, 0.5}, 0},
		"hexen2":    {level.Hexen2, level.Standard, "wall", []float64{-1}, 0},
		"daikatana": {level.Daikatana, level.Standard, "base/wall", []float64{0, 0, 0, 255, 128, 0}, 0},
		"quark":     {level.Quake, level.QuArK1, "wall", nil, 0},
		"quake3":    {level.Quake3, level.BrushDef, "base/wall", []float64{0, 0, 0}, 1},
		"doom3":     {level.Doom3, level.BrushDef3, "textures/base/wall", []float64{0, 0, 0}, 1},
		"untidy":    {level.Quake, level.Standard, "two words", nil, 0},
	} {
		m := fixture.Map(t, fixture.Dialect(t, name+".map"))
		face := append(m.Entities[0].Brushes, m.Entities[1].Brushes...)[0].Faces[0]
		diff := cmp.Diff(want, summary{m.Game, face.Syntax, face.Texture, face.Extras, len(m.Entities[0].Patches)})
		if diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestUntidyText(t *testing.T) {
	m := fixture.Map(t, fixture.Dialect(t, "untidy.map"))
	world, light := m.Entities[0], m.Entities[1]
	got := []any{
		m.Latin1, world.Value("message"), world.Value("wad"), world.Value("late"),
		world.Brushes[0].Faces[0].Offset, light.Value("light"), light.Line,
	}
	want := []any{true, `Café \"Quake\"`, `C:\wads\`, "after the brush", [2]float64{8, 5}, "200", 18}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestErrorsHaveTheirPosition(t *testing.T) {
	const face = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) wall 0 0 0 1 1\n"
	for text, want := range map[string]string{
		"{\n\"a\" \"b\"\n":                  `2:8: the file ends inside the entity that begins on line 1`,
		"{\n}\n}\n":                         `3:1: this "}" closes nothing`,
		"{\n\"a\"\n\"b\" \"c\"\n}":          `2:1: the key "a" has no quoted value`,
		"{\n\"a\" \"b\n\"c\" \"d\"\n}":      `2:5: `,
		"{\n{\n" + face + "\"a\" \"b\"\n}":  `4:1: found a key inside a brush`,
		"{\n{\n" + face[:36] + "\n" + face:  `3:37: this face stops short`,
		"{\n{\n( 0 nan 0 )" + face[9:]:      `3:5: `,
		"{\n{\n( 0 0,5 0 )" + face[9:]:      `3:5: `,
		"{\r{\r" + face[:30] + "a b 0 0 0 ": `3:33: `,
		"/* never closed\n{\n}":             `1:1: `,
		"hello":                             `1:1: `,
	} {
		if _, err := mapfile.Parse("f", text); err == nil || !strings.HasPrefix(err.Error(), "f:"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTokensAreNotAllocated(t *testing.T) {
	const brushes = 1000
	text := fixture.Entity("worldspawn", strings.Repeat(fixture.Cube(), brushes))
	if allocations := testing.AllocsPerRun(1, func() { fixture.Map(t, text) }); allocations > brushes/10 {
		t.Errorf("%v allocations for %d brushes", allocations, brushes)
	}
}

// checkSeries checks that text gives the same entities, or the same error, as a series of maps and as a whole.
func checkSeries(t *testing.T, text string, whole *level.Map, wholeErr error) {
	t.Helper()
	var entities []*level.Entity
	series := mapfile.Series{File: "f"}
	for rest, toEnd := text, false; rest != ""; {
		known := rest
		if !toEnd {
			known = rest[:len(rest)*2/3]
		}
		m, length, err := series.Next(known, toEnd)
		if err != nil {
			fault, _ := errors.AsType[*diag.Error](wholeErr)
			if fault == nil || !strings.HasPrefix(err.Error(), fault.Brief()) {
				t.Fatalf("as a series %v, and as a whole %v", err, wholeErr)
			}
			return
		}
		rest = rest[length:]
		toEnd = m == nil
		if m != nil {
			entities = append(entities, m.Entities...)
		}
	}
	// Each map of a series has its own encoding.
	if wholeErr != nil || !whole.Latin1 && !reflect.DeepEqual(entities, whole.Entities) {
		t.Fatalf("as a series %v, and as a whole %v, %v", entities, whole, wholeErr)
	}
}

// Any text is either refused with a line, or written back as it was, and can be tidied.
func FuzzParse(f *testing.F) {
	for _, path := range fixture.OwnMaps(f) {
		text := fixture.Read(f, path)
		for end := min(len(text), 2000); end > 0; end -= 137 {
			f.Add(text[:end])
		}
	}
	f.Add("// a\n" + strings.Repeat(fixture.Entities("worldspawn\nlight message=worldspawn")+"// b\n", 3))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := mapfile.Parse("f", text)
		checkSeries(t, text, m, err)
		if err != nil && len(err.Error()) > 1000 {
			t.Fatalf("%v is too long", err)
		}
		if fault, ok := errors.AsType[*diag.Error](err); ok && fault.Line > 0 {
			return
		} else if err != nil {
			t.Fatalf("%v has no line", err)
		}
		if got := fixture.Text(t, m); got != text {
			t.Fatalf("wrote %q", got)
		}
		mapfile.Tidy(m)
		if tidy := fixture.RoundTrip(t, m); fixture.EntityLines(tidy) != fixture.EntityLines(m) && tidy.Latin1 == m.Latin1 {
			t.Fatalf("tidied to %q", fixture.Text(t, tidy))
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := fixture.Text(b, fixture.Demo(b))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		fixture.Map(b, text)
	}
}
