package vmf_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/diag"
	"mappipe/internal/format/vmf"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func sample(t testing.TB) string { return fixture.Dialect(t, "source.vmf") }

func TestTheModel(t *testing.T) {
	m := fixture.Map(t, sample(t))
	world, button := m.Entities[0], m.Entities[1]
	top := world.Brushes[0].Faces[0]
	fixture.SameLines(t, fmt.Sprintln(m.Game, world.Line, world.Brushes[1].Hidden, m.Entities[2].Hidden, m.Entities[3].Hidden), "source 15 true true false")
	fixture.SameLines(t, fmt.Sprintln(top.Points, top.Texture, top.Axes, top.Offset, top.Scale), "[[0 128 0] [256 128 0] [256 0 0]] NATURE/GRASS [[1 0 0] [0 -1 0]] [8 -4] [0.25 0.5]")
	fixture.SameLines(t, fmt.Sprintln(top.Displacement.Power, top.Displacement.Elevation, top.Displacement.Rows("distances")[1]), "2 2 [3 4 7 12 19]")
	fixture.SameLines(t, fixture.EntityLines(m.With(m.Entities[1:3])), "func_button id=4 movedir=0,90,0 angles=0,0,0 origin=72,8,40 @1\ninfo_target id=6 origin=0,0,128")
	c := button.Connections[1]
	fixture.SameLines(t, strings.Join([]string{c.Output, c.Target, c.Input, c.Parameter, c.Delay, c.Times}, "|"), "OnPressed|lamp|AddOutput|OnUser1 sign:Color:1,0,0:0:1|2.5|1")
}

func checkBytesAreKept(t *testing.T, text string) {
	t.Helper()
	m, err := vmf.Parse("f", text)
	if err != nil {
		t.Fatal(err)
	}
	if got := fixture.Text(t, m); got != text {
		t.Errorf("wrote %.400q for %.400q", got, text)
	}
}

func TestBytesAreKept(t *testing.T) {
	text := sample(t)
	for _, variant := range []string{
		text, "\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), strings.ToUpper(text),
		strings.ReplaceAll(text, "Spare", "Caf\xe9"), strings.ReplaceAll(strings.ReplaceAll(text, "// A", "note{}"+"\n//"), "\n\t", " "),
		`"world"{"classname""worldspawn" "path" "C:\" hidden{} connections{"OnX" "a,b"}}//end`,
	} {
		checkBytesAreKept(t, variant)
	}
}

func TestRealFilesAreKept(t *testing.T) {
	for _, path := range fixture.Corpus(t, "*/*.vmf") {
		checkBytesAreKept(t, fixture.Read(t, path))
	}
}

func TestAnEditChangesOnlyItsLines(t *testing.T) {
	text := strings.ReplaceAll(sample(t), "\n", "\r\n")
	m := fixture.Map(t, text)
	button := m.Entities[1]
	button.Set("wait", "2")
	button.Pairs = slices.Delete(button.Pairs, 2, 3)
	button.Brushes[0].Faces[0].Offset[1] = 5
	m.Entities = slices.Delete(m.Entities, 2, 3)
	hidden := strings.Index(text, "\nhidden") + 1
	rest := strings.Index(text, "entity\r\n{\r\n\t\"id\" \"7\"")
	want := strings.NewReplacer("\t\"movedir\" \"0 90 0\"\r\n", "", "\"72 8 40\"\r\n", "\"72 8 40\"\r\n\t\"wait\" \"2\"\r\n").Replace(text[:hidden] + text[rest:])
	at := strings.Index(want, "METAL/BUTTON")
	if got, want := fixture.Text(t, m), want[:at]+strings.Replace(want[at:], "-4]", "5]", 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsNewGetsIDsOfItsOwn(t *testing.T) {
	m := fixture.Map(t, fixture.Entities("worldspawn @0\nfunc_wall id=3 @0\nfunc_wall id=3 @0"))
	m.VMF = &level.Node{}
	seen := map[string]bool{}
	for line := range strings.Lines(fixture.Text(t, m)) {
		if id, isID := strings.CutPrefix(strings.TrimSpace(line), `"id" `); isID {
			seen[id] = true
		}
	}
	if len(seen) != 3*(1+1+6) {
		t.Errorf("got the ids %v", seen)
	}
}

func TestAValueThatCannotBeWrittenIsRefused(t *testing.T) {
	for _, value := range []string{`a \"b\"`, "a\nb"} {
		m := fixture.Map(t, sample(t))
		m.Entities[3].Set("message", value)
		var out strings.Builder
		err := vmf.NewWriter(&out).Write(m)
		if err == nil || !strings.Contains(err.Error(), `#3 light cannot be written as VMF: "message"`) || out.Len() > 0 {
			t.Errorf("got %v, and %d bytes", err, out.Len())
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	const side = "world{solid{side{\n\"plane\" \"(0 0 0) (0 1 0) (1 0 0)\"\n"
	const displacement = side + "dispinfo{\n\"startposition\" \"[0 0 0]\"\n"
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
	f.Add("#a{}b{\n}") // which the tools would take for a .map that begins with a comment
	f.Fuzz(func(t *testing.T, text string) {
		m, err := vmf.Parse("f", text)
		if fault, ok := errors.AsType[*diag.Error](err); ok && fault.Line > 0 {
			return
		} else if err != nil {
			t.Fatalf("%v has no line", err)
		}
		written := fixture.Text(t, m)
		checkBytesAreKept(t, written)
		if again, err := vmf.Parse("f", written); err != nil || !m.Latin1 && fixture.EntityLines(again) != fixture.EntityLines(m) {
			t.Fatalf("%q has other keys, or %v", written, err)
		}
	})
}

func BenchmarkReadAndWrite(b *testing.B) {
	text := sample(b)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if err := vmf.NewWriter(io.Discard).Write(fixture.Map(b, text)); err != nil {
			b.Fatal(err)
		}
	}
}
