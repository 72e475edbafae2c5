package vmf_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/vmf"
	"mappipe/internal/testutil/fixture"
)

func sample(t testing.TB) string { return fixture.Dialect(t, "source.vmf") }

func TestTheModel(t *testing.T) {
	m := fixture.Map(t, sample(t))
	world, button := m.Entities[0], m.Entities[1]
	top := world.Brushes[0].Faces[0]
	fixture.SameLines(t,
		fmt.Sprintln(m.Game, world.Line, world.Brushes[1].Hidden, m.Entities[2].Hidden, m.Entities[3].Hidden),
		"source 15 true true false")
	fixture.SameLines(t, fmt.Sprintln(top.Points, top.Texture, top.Axes, top.Offset, top.Scale),
		"[[0 128 0] [256 128 0] [256 0 0]] NATURE/GRASS [[1 0 0] [0 -1 0]] [8 -4] [0.25 0.5]")
	d := top.Displacement
	fixture.SameLines(t, fmt.Sprintln(d.Power, d.Elevation, d.Rows("distances")[1]), "2 2 [3 4 7 12 19]")
	fixture.SameLines(t, fixture.EntityLines(m.With(m.Entities[1:3])),
		"func_button id=4 movedir=0,90,0 angles=0,0,0 origin=72,8,40 @1\ninfo_target id=6 origin=0,0,128")
	c := button.Connections[1]
	fixture.SameLines(t, strings.Join([]string{c.Output, c.Target, c.Input, c.Parameter, c.Delay, c.Times}, "|"),
		"OnPressed|lamp|AddOutput|OnUser1 sign:Color:1,0,0:0:1|2.5|1")
}

func TestErrorsHaveTheirPosition(t *testing.T) {
	const side = "world{solid{side{\n\"plane\" \"(0 0 0) (0 1 0) (1 0 0)\"\n"
	const displacement = side + "dispinfo{\n\"startposition\" \"[0 0 0]\"\n"
	//nolint:lll // a table
	for text, want := range map[string]string{
		"world\n{\n\"a\" \"b\"\n":                       `3:8: the file ends inside the block "world" that begins on line 1`,
		"world{}\n}":                                    `2:1: this "}" closes nothing`,
		"world{\n\"a\"\n\"b\" \"c\"}":                   `2:1: the key "a" has no quoted value`,
		"world{\n\"a\" \"b\n\"c\" \"d\"\n}":             `2:5: this string has lost its closing quote`,
		"world{\nkey \"b\"}":                            `2:1: expected "{" after "key"`,
		"world{\n{}}":                                   `2:1: expected a quoted key or the name of a block`,
		"world{}\n\"a\" \"b\"":                          `2:1: the key "a" is in no block`,
		"world{\nentity{}}":                             `2:1: the block "entity" does not belong here`,
		"world{solid{\nside{}}}":                        `2:1: this side has no "plane"`,
		"world{solid{side{\n\"plane\" \"(0 0 nan)\"}}}": `2:1: "plane" should be three points`,
		side + `"uaxis" "[1 0 0 0]"}}}`:                 `3:1: "uaxis" should be [x y z offset] scale`,
		displacement + `"power" "30"}}}}`:               `5:1: "power" should be 2, 3 or 4`,
		displacement + "\"power\" \"2\" alphas{\n\"row0\" \"1\"}}}}}": `6:1: this row of "alphas" should be 5 numbers`,
		strings.Repeat("a{", 100000):                                  `1:129: blocks are nested more than the limit of 64 deep`,
	} {
		if _, err := vmf.Parse("f", text); err == nil || !strings.HasPrefix(err.Error(), "f:"+want) {
			t.Errorf("%.80q: got %v, want %s", text, err, want)
		}
	}
}

// Any text is either refused with a line, or written so that it reads back and then stays as it is.
func FuzzParse(f *testing.F) {
	text := sample(f)
	for end := len(text); end > 0; end -= 211 {
		f.Add(text[:end] + "}}")
	}
	f.Add(text)
	f.Add("#a{}b{\n}") // the tools would take this text for a .map that begins with a comment
	f.Fuzz(func(t *testing.T, text string) {
		m, err := vmf.Parse("f", text)
		if fault, ok := errors.AsType[*diag.Error](err); ok && fault.Line > 0 {
			return
		} else if err != nil {
			t.Fatalf("%v has no line", err)
		}
		written := fixture.Text(t, m)
		checkBytesAreKept(t, written)
		again, err := vmf.Parse("f", written)
		if err != nil || !m.Latin1 && fixture.EntityLines(again) != fixture.EntityLines(m) {
			t.Fatalf("%q has other keys, or %v", written, err)
		}
	})
}
