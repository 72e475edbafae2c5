package edit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/edit"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/script/doomscript/scan"
	"mappipe/internal/testutil/fixture"
)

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
