package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/classes"
	"mappipe/internal/edit"
	"mappipe/internal/fixture"
	"mappipe/internal/level"
)

func TestKeyEditsChangeNoOtherByte(t *testing.T) {
	const text = "{\r\n\t\"classname\"  \"light\"\r\n\t// \"light\" \"100\"\r\n\t\"light\" \"200\" // bright\r\n\t\"a\" \"1\" \"b\" \"2\"\r\n\t\"a\" \"3\"\r\n}"
	for _, c := range []struct {
		do      func(*level.Map, *level.Entity)
		changes []string
	}{
		{func(m *level.Map, e *level.Entity) { edit.Set(m, e, "a", "x") }, []string{`"1"`, `"x"`, `"3"`, `"x"`}},
		{func(m *level.Map, e *level.Entity) { edit.Set(m, e, "c", "") }, []string{"}", "\t\"c\" \"\"\r\n}"}},
		{func(m *level.Map, e *level.Entity) { edit.Unset(m, e, "light") }, []string{"\t\"light\" \"200\" // bright\r\n", ""}},
		{func(m *level.Map, e *level.Entity) { edit.Unset(m, e, "b") }, []string{` "b" "2"`, ""}},
		{func(m *level.Map, e *level.Entity) { edit.Unset(m, e, "Light") }, nil},
		{func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, 0, 256) }, nil},
		{func(m *level.Map, e *level.Entity) { edit.ChangeFlags(m, e, 7, 0); edit.ChangeFlags(m, e, 0, 2) }, []string{"}", "\t\"spawnflags\" \"5\"\r\n}"}},
	} {
		m := fixture.Map(t, text)
		c.do(m, m.Entities[0])
		if got, want := fixture.Text(t, m), strings.NewReplacer(c.changes...).Replace(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRetexture(t *testing.T) {
	text := fixture.Dialect(t, "quake3.map")
	m := fixture.Map(t, text)
	if !edit.Retexture(m.Entities[0], func(name string) bool { return strings.HasPrefix(name, "base/") }, "a b") {
		t.Error("found nothing")
	}
	fixture.Same(t, fixture.Text(t, m), strings.NewReplacer("base/wall", `"a b"`, "base/curve", `"a b"`).Replace(text))
}

// rename renames in the entities with these numbers, and returns the warnings.
func rename(m *level.Map, old, name string, picked ...int) string {
	var warnings fixture.Messages
	entities := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool { return picked != nil && !slices.Contains(picked, e.ID) })
	edit.Rename(m, classes.NewCatalog(nil, nil).For(m), entities, old, name, warnings.Add)
	return warnings.String()
}

func TestRename(t *testing.T) {
	const wiring = `func_door targetname=%s message=a
		func_door targetname=%s
		func_button target=%s killtarget=A
		trigger_relay target2=%s owns=a`
	for _, c := range []struct {
		picked []int
		want   []any
	}{
		{nil, []any{"b", "b", "b", "b"}},
		{[]int{0, 1}, []any{"b", "b", "b", "b"}},
		{[]int{0, 2}, []any{"b", "a", "b", "a"}},
	} {
		m := fixture.Map(t, fixture.Entities(fmt.Sprintf(wiring, "a", "a", "a", "a")))
		warnings := rename(m, "a", "b", c.picked...)
		fixture.Same(t, fixture.Keys(m), fmt.Sprintf(wiring, c.want...))
		if strings.Contains(warnings, `keeps "a" in its key "owns"`) != (c.want[3] == "b") {
			t.Errorf("%v: got the warnings %q", c.picked, warnings)
		}
	}
	if got := rename(fixture.Map(t, fixture.Entities("light targetname=a\nlight targetname=b")), "a", "b"); !strings.Contains(got, `#1 light has the name "b" already`) {
		t.Errorf("got %q", got)
	}
}

func TestRenameInOtherGames(t *testing.T) {
	text := fixture.Dialect(t, "source.vmf")
	m := fixture.Map(t, text)
	warnings := rename(m, "LAMP", "bulb") + rename(m, "sign", "notice")
	fixture.Same(t, fixture.Text(t, m), strings.NewReplacer("Lamp", "bulb", "lamp", "bulb", "sign", "notice").Replace(text))
	if !strings.Contains(warnings, `the wildcard "si*", which reaches only one of "sign" and "notice"`) {
		t.Errorf("got the warnings %q", warnings)
	}
	for header, wiring := range map[string]string{
		"// Game: Half-Life\n": "multi_manager X=0 X#1=2\nfunc_door targetname=X master=X",
		"// Game: Source\n":    "light targetname=X OnUser1=X\x1bKill\x1b\x1b0\x1b-1",
		"Version 2\n":          "func_door name=X model=X\nlight bind=X target0=X",
	} {
		m = fixture.Map(t, header, fixture.Entities(strings.ReplaceAll(wiring, "X", "a")))
		rename(m, "a", "b")
		fixture.Same(t, fixture.Keys(fixture.Reread(t, m)), strings.ReplaceAll(wiring, "X", "b"))
	}
}

// repair returns what it reports and warns of.
func repair(m *level.Map) string {
	var messages fixture.Messages
	edit.Repair(m, m.Entities[0], messages.Add, messages.Add)
	return messages.String()
}

func TestRepairTurnsAnyFacesOfABox(t *testing.T) {
	text := fixture.Entity("worldspawn", fixture.Box("wall", 96, -32, -16, 160, 32, 48))
	for mask := 1; mask < 1<<6; mask++ {
		m, inward := fixture.Map(t, text), []int{}
		for i := range 6 {
			if mask>>i&1 == 1 {
				inward = append(inward, i)
				m.Entities[0].Brushes[0].Faces[i].Turn()
			}
		}
		var warnings fixture.Messages
		if m.WarnOfInward(warnings.Add); !strings.Contains(warnings.String(), level.NameFaces(inward)+" ") || !strings.Contains(warnings.String(), "--repair") {
			t.Errorf("%v: got the warning %q", inward, warnings.String())
		}
		fixture.Same(t, repair(m), "test.map:3:1: brush 0 of #0 worldspawn: turned "+level.NameFaces(inward)+" outward")
		fixture.Same(t, fixture.Text(t, m), text)
	}
}

func TestRepairGivesBackTheBrushOrSaysThatItCannot(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		sound := fixture.RandomMap(t, rapid.SampledFrom([]level.Syntax{level.Standard, level.QuArK1, level.BrushDef3}).Draw(t, "syntax"))
		repair(sound)
		m := sound.Clone()
		faces := m.Entities[0].Brushes[0].Faces
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(faces)-1), 1, -1, rapid.ID).Draw(t, "inward") {
			faces[i].Turn()
		}
		// With some cuts turned, what is left is another solid, and the compiler takes it so.
		if report := repair(m); strings.Contains(report, ": turned") {
			fixture.CheckLocked(t, sound, fixture.Reread(t, m), fixture.Still())
		}
	})
}

// prism returns a brush of eight sides, each stated by a corner and two points so far along it.
func prism(along float64) string {
	corners, text := [][2]float64{{32, -64}, {64, -32}, {64, 32}, {32, 64}, {-32, 64}, {-64, 32}, {-64, -32}, {-32, -64}, {32, -64}}, "{\n"
	for i, a := range corners[:8] {
		b := corners[i+1]
		text += fmt.Sprintf("( %g %g %g ) ( %g %g 0 ) ( %g %g 0 ) a 0 0 0 1 1\n", a[0], a[1], 64*along, a[0]+(b[0]-a[0])*along, a[1]+(b[1]-a[1])*along, a[0], a[1])
	}
	return fixture.Entity("worldspawn", text+"( 32 -64 0 ) ( 64 -32 0 ) ( 64 32 0 ) a 0 0 0 1 1\n( 64 32 64 ) ( 64 -32 64 ) ( 32 -64 64 ) a 0 0 0 1 1\n}\n")
}

// Such a side and its neighbours enclose a wedge beside the prism, and leave the other sides spare.
func TestASideOfAPrismIsTurnedOrLeftButNeverCutAway(t *testing.T) {
	for side := range 8 {
		m := fixture.Map(t, prism(1))
		m.Entities[0].Brushes[0].Faces[side].Turn()
		var warnings fixture.Messages
		if m.WarnOfInward(warnings.Add); !strings.Contains(warnings.String(), fmt.Sprintf("its points outline: face %d is wound inward", side)) {
			t.Errorf("got the warning %q", warnings.String())
		}
		repair(m)
		fixture.Same(t, fixture.Text(t, m), prism(1))

		m = fixture.Map(t, prism(2))
		m.Entities[0].Brushes[0].Faces[side].Turn()
		if report := repair(m); !strings.Contains(report, "no one sure repair") || len(m.Entities[0].Brushes[0].Faces) != 10 {
			t.Errorf("got %q", report)
		}
	}
}

func TestRepairRemovesSpareFaces(t *testing.T) {
	const spare = "( 0 0 1 ) ( 0 0 0 ) ( 0 1 0 ) again 0 0 0 1 1\n( -9 0 1 ) ( -9 0 0 ) ( -9 1 0 ) far 0 0 0 1 1\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) line 0 0 0 1 1\n"
	want := fixture.Entity("worldspawn", strings.Replace(fixture.Cube(), "}", "// stays\n}", 1))
	m := fixture.Map(t, strings.Replace(want, "// stays\n", "// stays\n"+spare, 1))
	m.Entities[0].Brushes[0].Faces[3].Turn()
	fixture.Same(t, strings.ReplaceAll(repair(m), "test.map:3:1: brush 0 of #0 worldspawn: ", ""), `turned face 3 outward
		removed face 6, which repeats face 0
		removed face 7, which bounds nothing
		removed face 8, which has no plane`)
	fixture.Same(t, fixture.Text(t, m), want)
}

func TestRepairDoesNotGuess(t *testing.T) {
	const stump = `{
		( 64 64 0 ) ( 64 -64 0 ) ( 32 32 64 ) a 0 0 0 1 1
		( -64 64 0 ) ( 64 64 0 ) ( -32 32 64 ) a 0 0 0 1 1
		( -64 -64 0 ) ( -64 64 0 ) ( -32 -32 64 ) a 0 0 0 1 1
		( 64 -64 0 ) ( -64 -64 0 ) ( 32 -32 64 ) a 0 0 0 1 1
		( -32 32 64 ) ( 32 32 64 ) ( 32 -32 64 ) a 0 0 0 1 1
		}`
	lidless := strings.Join(strings.Split(fixture.Cube(), "\n")[:6], "\n") + "\n}"
	for _, brush := range []string{stump, lidless, fixture.Box("flat", 0, 0, 0, 64, 64, 0)} {
		text := fixture.Entity("worldspawn", brush)
		if m := fixture.Map(t, text); !strings.Contains(repair(m), "has no one sure repair") || fixture.Text(t, m) != text {
			t.Errorf("%s\nbecame\n%s", text, fixture.Text(t, m))
		}
	}
}
