package fgd

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mappipe/internal/base/diag"
	"mappipe/internal/base/geom"
	"mappipe/internal/testutil/fixture"
)

type files map[string]string

func (f files) read(path string) (string, error) {
	text, found := f[filepath.ToSlash(path)]
	if !found {
		return "", diag.Errorf(diag.Pos{File: path}, "is missing")
	}
	return text, nil
}

const mainFGD = `// A comment with a "quote
@mapsize(-4096, 4096)
@include "parts\base.fgd"
@Main = [ palette(string) : "@not a directive" ]
@POINTCLASS base(Wired, Tinted) size(8 8 16) halfgridsnap
	model({{ spawnflags == 1 -> "a (b).mdl", { "path": "c.mdl" } }}) = trap_dart : "Shoots " + "darts // soon"
[
	colour(Integer) readonly : "Its own" : : "Beats the base's"
	report(string) : "A key named as a modifier" :
	input(string)
	3rd(choices) : "Kind" : "a" = [ "a" : "A" -1 : "B" : "Help" 0.5 : "C" ]
	input Fire(void) : "A port"
	spawnflags(flags) = [ 1 : "On" : 0 ]
]
@SolidClass = func_both [ a(string) ]
@PointClass = func_both [ b(string) ]
@PointClass = replaced [ old(string) ]
@PointClass base(Nowhere) = replaced
@PointClass = light []
@PointClass base(Light) = light_lamp []`

const baseFGD = `@include "../main.fgd"
@BaseClass base(Tinted) = Wired [ next(target_destination) ]
@BaseClass base(Wired) = Tinted [ colour(color255) ]
@BaseClass = Light [ style(integer) ]`

const someDEF = `void() f = { /* no class */ };
/*QUAKED Soft
{ choice "stuff" ( (0,"wool") ); }
*/
/*QUAKED func_rug (0 .5 .8) ? FLAT x ???
{ base("Soft"); }
A lone " and a } do no harm. */
/*QUAKED item_pin (1 0 1)(-1 -2 -3)(1 2 3) */`

func TestLoad(t *testing.T) {
	all := files{"main.fgd": mainFGD, "parts/base.fgd": baseFGD, "code.qc": someDEF}
	got, err := Load([]string{"main.fgd", "code.qc"}, all.read)
	if err != nil {
		t.Fatal(err)
	}
	text := Key{Type: "string"}
	want := []Class{
		{Name: "func_both", Point: true, Brush: true, Keys: map[string]Key{"a": text, "b": text}},
		{Name: "func_rug", Brush: true, Open: true, Keys: map[string]Key{"stuff": {Type: "choices"}}},
		{Name: "item_pin", Point: true, Open: true, Size: &geom.Box{Min: geom.Vec{-1, -2, -3}, Max: geom.Vec{1, 2, 3}}},
		{Name: "light", Point: true},
		{Name: "light_lamp", Point: true, Keys: map[string]Key{"style": {Type: "integer"}}},
		{Name: "replaced", Point: true, Open: true},
		{
			Name:   "trap_dart",
			Point:  true,
			Inputs: []string{"Fire"},
			Size:   &geom.Box{Min: geom.Vec{-4, -4, -8}, Max: geom.Vec{4, 4, 8}},
			Keys: map[string]Key{
				"colour": {Type: "integer"}, "report": text, "input": text, "next": {Type: "target_destination"},
				"3rd": {"choices", []string{"a", "-1", "0.5"}, "a"}, "spawnflags": {"flags", []string{"1"}, ""},
			},
		},
	}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(Class{}), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestTheDefaultOfAKeyFollowsItsLabel(t *testing.T) {
	for fields, want := range map[string]string{
		``: "", `: "Label"`: "", `: "Label" :`: "", `: "Label" : : "Help"`: "", `: : 5`: "5",
		`: "La" + "bel" : -0.5 : "Help"`: "-0.5", `readonly : "Label" : "Up 0 1"`: "Up 0 1",
	} {
		got, err := Load([]string{"a"}, files{"a": "@PointClass = a [ b(string) " + fields + "\nc(string) ]"}.read)
		if err != nil || len(got[0].Keys) != 2 || got[0].Keys["b"].Default != want {
			t.Errorf("%s: got %+v and %v, want %q", fields, got, err, want)
		}
	}
}

func TestErrorsHaveTheirPosition(t *testing.T) {
	for text, want := range map[string]string{
		"":                                         "a: defines no class",
		"{\n\"classname\" \"worldspawn\"\n}":       "a:1:1: this is a map or a compiled level's entities",
		"versioninfo\n{ \"a\" \"b\" }":             "a:1:1: expected a directive",
		"@PointClass = a : \"open\n":               "a:1:19: this string has no closing quote",
		"@PointClass size(1 2 3 = a []":            "a:1:17: this bracket is never closed",
		"@PointClass = a [\nb(string)\n@Point":     `a:3:1: expected "]" to end the class "a"`,
		"@PointClass = a [\nb : \"B\" ]":           `a:2:3: expected the type of "b"`,
		"@PointClass = a [ b(choices) = [ 0 : ] ":  "a:1:40: expected a key",
		"@PointClass a []":                         `a:1:15: expected "="`,
		"\n@include \"gone.fgd\"":                  "a:2:1: gone.fgd: is missing",
		"\n/*QUAKED a (0 0 0) ?":                   `a:2:1: this comment has no "*/"`,
		"/*QUAKED a (0 0 0) (1 1 1) (2 2\n more*/": "a:1:28: this bracket is never closed",
	} {
		if _, err := Load([]string{"a"}, files{"a": text}.read); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestRealFiles(t *testing.T) {
	counts := map[string]int{
		"Quake.fgd": 100, "Quake2.fgd": 147, "Quoth2.fgd": 226, "HalfLife.fgd": 193, "Rubicon2.def": 123,
	}
	for _, path := range fixture.Corpus(t, "defs/*") {
		classes, err := Load([]string{path}, func(path string) (string, error) { return fixture.Read(t, path), nil })
		if want := counts[filepath.Base(path)]; err != nil || len(classes) != want {
			t.Errorf("%s has %d classes and the error %v, want %d", path, len(classes), err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	lines := func(count int, line func(i int) string) string {
		var text strings.Builder
		for i := range count {
			text.WriteString(line(i) + "\n")
		}
		return text.String()
	}
	deep := lines(300, func(i int) string { return fmt.Sprintf("@PointClass base(c%03d) = c%03d", i+1, i) })
	keys := lines(450, func(i int) string { return fmt.Sprintf("k%d(string)", i) })
	wide := "@BaseClass = b [" + keys + "]@PointClass base(" + strings.Repeat("b,", 5000) + ") = c"
	for want, text := range map[string]string{
		"a:258:12: bases are nested more than the limit of 256 deep": deep,
		"more than the limit of 2000000 keys and choices":            wide,
	} {
		if _, err := Load([]string{"a"}, files{"a": text}.read); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFreeTextInManyClasses(t *testing.T) {
	got, err := Load([]string{"a"}, files{"a": strings.Repeat("/*QUAKED a (0 0 0) ?\n{ \" */\n", 100_000)}.read)
	if err != nil || len(got) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestByteOrderMarksOfJoinedFilesAreBlanks(t *testing.T) {
	got, err := Load([]string{"a"}, files{"a": "@PointClass = a []\r\n\ufeff@PointClass = b []\r"}.read)
	if err != nil || len(got) != 2 {
		t.Errorf("got %v, %v", got, err)
	}
}

// checkLoad checks that text is either refused with a position, or gives the same classes whatever its line ends
// and when read twice.
func checkLoad(t *testing.T, name, text string) {
	t.Helper()
	load := func(text string, paths ...string) ([]Class, error) {
		return Load(paths, files{name: text, "parts/base.fgd": "@BaseClass = Light [ style(integer) ]"}.read)
	}
	text = strings.ReplaceAll(text, "\r", "")
	got, err := load(text, name)
	if located, isDiag := errors.AsType[*diag.Error](err); err != nil {
		if !isDiag || located.Line == 0 && !strings.Contains(located.Message, "defines no class") {
			t.Fatalf("%v has no place", err)
		}
		return
	}
	for i, class := range got {
		if class.Name == "" || !class.Point && !class.Brush || i > 0 && got[i-1].Name >= class.Name {
			t.Fatalf("%+v is out of order, or cannot be placed", class)
		}
	}
	same := cmp.Options{cmpopts.IgnoreUnexported(Class{}), cmpopts.EquateEmpty()}
	// A string may hold a line end, and is kept as it is.
	canCompare := !strings.Contains(fmt.Sprint(got), "\n") && !strings.Contains(text, "@include")
	other, err := load(strings.ReplaceAll(text, "\n", "\r\n"), name)
	if canCompare && (err != nil || !cmp.Equal(got, other, same)) {
		t.Fatalf("with CRLF: %v, %s", err, cmp.Diff(got, other, same))
	}
	if twice, err := load(text, name, name); err != nil || !cmp.Equal(got, twice, same) {
		t.Fatalf("read twice: %v, %s", err, cmp.Diff(got, twice, same))
	}
}

func FuzzFGD(f *testing.F) {
	f.Add(mainFGD)
	f.Add(baseFGD)
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, "main.fgd", text) })
}

func FuzzDEF(f *testing.F) {
	f.Add(someDEF)
	f.Fuzz(func(t *testing.T, text string) { checkLoad(t, "code.qc", text+"\n/*QUAKED last (0 0 0) ? */") })
}

func TestAQuakedLineAfterABanner(t *testing.T) {
	const text = "/*=====\r\n QUAKED banner (0 1 0) ?\r\n=====*/\n/* QUAKED spaced (0 1 0) ? */\n" +
		"/*\n * Fountain\n * QUAKED titled (0 1 0) ?\n */\n" +
		"/*\n=====\n   QUAKED FUNCTIONS\n=====\n*/\n// QUAKED remark (0 1 0) ?\n/*QUAKED plain (0 1 0) ?*/"
	classes, err := Load([]string{"a.def"}, files{"a.def": text}.read)
	var names []string
	for _, class := range classes {
		names = append(names, class.Name)
	}
	if got := strings.Join(names, " "); err != nil || got != "banner plain spaced titled" {
		t.Errorf("got %s and %v", got, err)
	}
}
