package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/testutil/fixture"
)

func TestKeyEditsChangeNoOtherByte(t *testing.T) {
	const text = "{\r\n" +
		"\t\"classname\"  \"light\"\r\n" +
		"\t// \"light\" \"100\"\r\n" +
		"\t\"light\" \"200\" // bright\r\n" +
		"\t\"a\" \"1\" \"b\" \"2\"\r\n" +
		"\t\"a\" \"3\"\r\n" +
		"}"
		//nolint:lll // a table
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
		got := fixture.Text(t, m)
		want := strings.NewReplacer(c.changes...).Replace(text)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRetexture(t *testing.T) {
	text := fixture.Dialect(t, "quake3.map")
	m := fixture.Map(t, text)
	retexturing, err := edit.NewRetexturing("base/*", "a b")
	if err != nil || !retexturing.Apply(m.Entities[0]) {
		t.Error("found nothing")
	}
	want := strings.NewReplacer("base/wall", `"a b"`, "base/curve", `"a b"`).Replace(text)
	fixture.SameLines(t, fixture.Text(t, m), want)
}

// rename renames a name in the entities with the picked ids, or in all entities, and returns the warnings.
func rename(m *level.Map, old, name string, picked ...int) string {
	var warnings fixture.Messages
	entities := slices.DeleteFunc(slices.Clone(m.Entities), func(e *level.Entity) bool {
		return picked != nil && !slices.Contains(picked, e.ID)
	})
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
		fixture.SameLines(t, fixture.EntityLines(m), fmt.Sprintf(wiring, c.want...))
		if strings.Contains(warnings, `keeps "a" in its key "owns"`) != (c.want[3] == "b") {
			t.Errorf("%v: got the warnings %q", c.picked, warnings)
		}
	}
	got := rename(fixture.Map(t, fixture.Entities("light targetname=a\nlight targetname=b")), "a", "b")
	if !strings.Contains(got, `#1 light has the name "b" already`) {
		t.Errorf("got %q", got)
	}
}

func TestRenameInOtherGames(t *testing.T) {
	text := fixture.Dialect(t, "source.vmf")
	m := fixture.Map(t, text)
	warnings := rename(m, "LAMP", "bulb") + rename(m, "sign", "notice")
	want := strings.NewReplacer("Lamp", "bulb", "lamp", "bulb", "sign", "notice").Replace(text)
	fixture.SameLines(t, fixture.Text(t, m), want)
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
		fixture.SameLines(t, fixture.EntityLines(fixture.RoundTrip(t, m)), strings.ReplaceAll(wiring, "X", "b"))
	}
}

// repair repairs a map's first entity, and returns the reports and warnings.
func repair(m *level.Map) string {
	var messages fixture.Messages
	edit.Repair(m, m.Entities[0], messages.Add, messages.Add)
	return messages.String()
}

func TestRepairTurnsAnyFacesOfABox(t *testing.T) {
	text := fixture.Entity("worldspawn", fixture.Box("wall", 96, -32, -16, 160, 32, 48))
	for mask := 1; mask < 1<<6; mask++ {
		m := fixture.Map(t, text)
		inward := []int{}
		for i := range 6 {
			if mask>>i&1 == 1 {
				inward = append(inward, i)
				m.Entities[0].Brushes[0].Faces[i].Flip()
			}
		}
		var warnings fixture.Messages
		m.WarnOfInward(warnings.Add)
		got := warnings.String()
		if !strings.Contains(got, level.NameFaces(inward)+" ") || !strings.Contains(got, "--repair") {
			t.Errorf("%v: got the warning %q", inward, warnings.String())
		}
		fixture.SameLines(t, repair(m), "test.map:3:1: brush 0 of #0 worldspawn: turned "+level.NameFaces(inward)+" outward")
		fixture.SameLines(t, fixture.Text(t, m), text)
	}
}

func TestRepairGivesBackTheBrushOrSaysThatItCannot(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		syntax := rapid.SampledFrom([]level.Syntax{level.Standard, level.QuArK1, level.BrushDef3}).Draw(t, "syntax")
		sound := fixture.RandomMap(t, syntax)
		repair(sound)
		m := sound.Clone()
		faces := m.Entities[0].Brushes[0].Faces
		for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(faces)-1), 1, -1, rapid.ID).Draw(t, "inward") {
			faces[i].Flip()
		}
		// With some faces flipped, the brush may be another valid solid, which the compiler accepts and Repair leaves.
		if report := repair(m); strings.Contains(report, ": turned") {
			fixture.CheckTextureLock(t, sound, fixture.RoundTrip(t, m), fixture.Identity())
		}
	})
}

// prism returns a brush with eight sides. Each side's plane is given by a corner and two points, which lie the given
// fraction along the side's edges.
func prism(along float64) string {
	corners := [][2]float64{
		{32, -64}, {64, -32}, {64, 32}, {32, 64}, {-32, 64}, {-64, 32}, {-64, -32}, {-32, -64}, {32, -64},
	}
	text := "{\n"
	for i, a := range corners[:8] {
		b := corners[i+1]
		text += fmt.Sprintf("( %g %g %g ) ( %g %g 0 ) ( %g %g 0 ) a 0 0 0 1 1\n",
			a[0], a[1], 64*along, a[0]+(b[0]-a[0])*along, a[1]+(b[1]-a[1])*along, a[0], a[1])
	}
	text += "( 32 -64 0 ) ( 64 -32 0 ) ( 64 32 0 ) a 0 0 0 1 1\n"
	text += "( 64 32 64 ) ( 64 -32 64 ) ( 32 -64 64 ) a 0 0 0 1 1\n"
	return fixture.Entity("worldspawn", text+"}\n")
}

// A flipped side and its neighbours enclose a wedge beside the prism, and leave the other sides redundant.
func TestASideOfAPrismIsTurnedOrLeftButNeverCutAway(t *testing.T) {
	for side := range 8 {
		m := fixture.Map(t, prism(1))
		m.Entities[0].Brushes[0].Faces[side].Flip()
		var warnings fixture.Messages
		m.WarnOfInward(warnings.Add)
		if !strings.Contains(warnings.String(), fmt.Sprintf("its points outline: face %d is wound inward", side)) {
			t.Errorf("got the warning %q", warnings.String())
		}
		repair(m)
		fixture.SameLines(t, fixture.Text(t, m), prism(1))

		m = fixture.Map(t, prism(2))
		m.Entities[0].Brushes[0].Faces[side].Flip()
		report := repair(m)
		if !strings.Contains(report, "no one sure repair") || len(m.Entities[0].Brushes[0].Faces) != 10 {
			t.Errorf("got %q", report)
		}
	}
}

func TestRepairRemovesSpareFaces(t *testing.T) {
	const spare = "( 0 0 1 ) ( 0 0 0 ) ( 0 1 0 ) again 0 0 0 1 1\n" +
		"( -9 0 1 ) ( -9 0 0 ) ( -9 1 0 ) far 0 0 0 1 1\n" +
		"( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) line 0 0 0 1 1\n"
	want := fixture.Entity("worldspawn", strings.Replace(fixture.Cube(), "}", "// stays\n}", 1))
	m := fixture.Map(t, strings.Replace(want, "// stays\n", "// stays\n"+spare, 1))
	m.Entities[0].Brushes[0].Faces[3].Flip()
	report := strings.ReplaceAll(repair(m), "test.map:3:1: brush 0 of #0 worldspawn: ", "")
	fixture.SameLines(t, report, `turned face 3 outward
		removed face 6, which repeats face 0
		removed face 7, which bounds nothing
		removed face 8, which has no plane`)
	fixture.SameLines(t, fixture.Text(t, m), want)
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
		m := fixture.Map(t, text)
		if !strings.Contains(repair(m), "has no one sure repair") || fixture.Text(t, m) != text {
			t.Errorf("%s\nbecame\n%s", text, fixture.Text(t, m))
		}
	}
}

func TestAStarInTheNewTextureStandsForWhatMatched(t *testing.T) {
	for _, c := range [][4]string{
		{"tek_*", "base_*", "TEK_Floor", "base_Floor"},
		{"*_old*", "new/*-*", "a_old2", "new/a-2"},
		{`\*water*`, "*slime0", "*water1", "*slime0"},
		{`\*water*`, "*slime*", "*water1", "*slime1"},
		{"*water*", "*slime*", "*water1", "*slime1"},
		{"a*", `b\*$1*`, "a2", "b*$12"},
		{"tek_*", "base_*", "wall", "wall"},
	} {
		e := fixture.Map(t, fixture.Entity("func_wall", fixture.Box(c[2], 0, 0, 0, 8, 8, 8))).Entities[0]
		retexturing, err := edit.NewRetexturing(c[0], c[1])
		if err != nil {
			t.Fatal(err)
		}
		found := retexturing.Apply(e)
		if got := e.Brushes[0].Faces[5].Texture; got != c[3] || found != (c[2] != c[3]) {
			t.Errorf("%s=%s makes %s into %s, want %s", c[0], c[1], c[2], got, c[3])
		}
	}
	if _, err := edit.NewRetexturing("wall", "base_*"); err == nil {
		t.Error("a star that stands for nothing is taken")
	}
}

func TestRenameFollowsANameIntoTheScript(t *testing.T) {
	const door = "func_door targetname=gate"
	//nolint:lll // a table
	for name, c := range map[string]struct {
		entities, script, included, to string
		isReadOnly                     bool
		wantKeys, wantScript, wantSaid string
	}{
		"each kind of use": {
			entities: door, to: "hatch", wantKeys: "func_door targetname=hatch", wantSaid: "in 5 places",
			script:     `$gate.open(); $"gate"; sys.getEntity( "gate" ); e.getName() == "gate"; sys.setSpawnArg( "target", "gate" ); gate; $gates; sys.print( "gate" ); // $gate`,
			wantScript: `$hatch.open(); $"hatch"; sys.getEntity( "hatch" ); e.getName() == "hatch"; sys.setSpawnArg( "target", "hatch" ); gate; $gates; sys.print( "gate" ); // $gate`,
		},
		"a name that is no word": {entities: door, script: "$gate", to: "a-b", wantKeys: "func_door targetname=a-b", wantScript: `$"a-b"`},
		"a script's own name":    {entities: "func_wall name=gate", script: "$gate", to: "b", wantKeys: "func_wall name=b", wantScript: "$b"},
		"another entity's name":  {entities: "func_door targetname=gate name=door1", script: "$door1", to: "b", wantKeys: "func_door targetname=b name=door1", wantScript: "$door1"},
		"a key that it reads": {
			entities: door + "\nlever partner=gate", script: `e.getEntityKey( "partner" )`, to: "b",
			wantKeys: "func_door targetname=b\nlever partner=b", wantScript: `e.getEntityKey( "partner" )`,
		},
		"no place to write it": {entities: door, script: "$gate", isReadOnly: true, to: "b", wantKeys: "func_door targetname=b name=gate", wantScript: "$gate", wantSaid: "keeps"},
		"an included file": {
			entities: door, script: "#include \"more\"\n$gate", included: "$gate", to: "b",
			wantKeys: "func_door targetname=b name=gate", wantScript: "#include \"more\"\n$gate",
		},
		"a name that is put together": {
			entities: door, script: `sys.getEntity( "ga" + x )`, to: "b", wantKeys: "func_door targetname=b name=gate", wantScript: `sys.getEntity( "ga" + x )`,
		},
		"neither way": {
			entities: "func_door targetname=gate name=gate", script: "\n$gate", isReadOnly: true, to: "b",
			wantKeys: "func_door targetname=b name=b", wantScript: "$gate", wantSaid: `own:2:1: the script still has "gate"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			include := func(_ scan.Source, path string) (scan.Source, error) {
				return scan.Source{Name: path, ID: path, Text: c.included}, nil
			}
			script, err := edit.NewScript(scan.Source{Name: "own", ID: "own", Text: c.script}, include)
			if err != nil {
				t.Fatal(err)
			}
			script.IsWritable = !c.isReadOnly
			m := fixture.Map(t, fixture.Entities(c.entities))
			var said fixture.Messages
			found, err := script.Rename(m, classes.NewCatalog(nil, nil).For(m), m.Entities, "gate", c.to, said.Add, said.Add)
			if !found || err != nil || !strings.Contains(said.String(), c.wantSaid) {
				t.Errorf("got %v, %v and %q, want %q", found, err, said.String(), c.wantSaid)
			}
			fixture.SameLines(t, fixture.EntityLines(m), c.wantKeys)
			fixture.SameLines(t, script.Text(), c.wantScript)
		})
	}
}
