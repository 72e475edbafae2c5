package diff_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/edit/diff"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

func changes(before, after *level.Map) (text string) {
	for _, c := range diff.Maps(before, after, classes.NewCatalog(nil, nil)) {
		text += fmt.Sprintf("#%d %s\n", c.ID, c.Message)
	}
	return text
}

func TestOrderAndSpellingPlayNoPart(t *testing.T) {
	demo := fixture.Demo(t)
	fixture.Check(t, func(t *rapid.T) {
		m := demo.Clone()
		copy(m.Entities[1:], rapid.Permutation(m.Entities[1:]).Draw(t, "entities"))
		e := rapid.SampledFrom(m.Entities[:2]).Draw(t, "entity")
		e.Pairs = rapid.Permutation(e.Pairs).Draw(t, "keys")
		e.Brushes = rapid.Permutation(e.Brushes).Draw(t, "brushes")
		for i := range e.Brushes[:min(len(e.Brushes), 3)] {
			b := &e.Brushes[i]
			b.Faces = rapid.Permutation(b.Faces).Draw(t, "faces")
			f := &b.Faces[0]
			f.Points = [3]geom.Vec{f.Points[1], f.Points[2], f.Points[0].Mul(3).Sub(f.Points[1].Mul(2))}
			f.Texture = strings.ToUpper(f.Texture)
		}
		if origin := e.Value("origin"); origin != "" {
			e.Set("origin", strings.ReplaceAll(origin, " ", ".0  "))
		}
		dialect.ByName(rapid.SampledFrom(dialect.Names()).Draw(t, "dialect")).Convert(new(dialect.Losses), nil, m)
		fixture.SameLines(t, changes(demo, fixture.RoundTrip(t, m)), "")
	})
}

func TestEntitiesAndKeys(t *testing.T) {
	//nolint:lll // a table
	for _, c := range [][3]string{
		{"light origin=0,0,0 light=200 a=1", "light origin=0,0,0 light=250 b=2", `#0 removed "a" "1"` + "\n" + `#0 changed "light" from "200" to "250"` + "\n" + `#0 added "b" "2"`},
		{"light origin=0,0,0\nlight origin=100,0,0\nlight origin=200,0,0", "light origin=200,0,0\nlight origin=100,8,0", "#0 removed the entity at 0 0 0\n#1 moved by 0 8 0, to 100 8 0"},
		{"monster_dog origin=1,2,3", "monster_ogre origin=1,2,3", `#0 changed "classname" from "monster_dog" to "monster_ogre"`},
		{"light origin=0,0,0 targetname=a", "light origin=9,0,0 targetname=a style=1", "#0 moved by 9 0 0, to 9 0 0\n" + `#0 added "style" "1"`},
		{"func_door @0", "func_door @0\nfunc_door @0", "#1 added the entity at 32 32 32, with 1 brush"},
		{"light origin=0,0,0", "light origin=-8,0,0 style=1", "#0 moved by -8 0 0, to -8 0 0\n" + `#0 added "style" "1"`},
		{"trigger_relay target=1", "trigger_relay target=01", "#0 removed the entity\n#0 added the entity"},
		{"trigger_once angle=0 wait=1 @0", "trigger_once angle=360 wait=1.0 @0", `#0 changed "angle" from "0" to "360"`},
	} {
		fixture.SameLines(t, changes(fixture.Map(t, fixture.Entities(c[0])), fixture.Map(t, fixture.Entities(c[1]))), c[2])
	}
}

func TestBrushes(t *testing.T) {
	cube := fixture.Cube()
	far := fixture.Box("far", 500, 0, 0, 508, 8, 8)
	inward := strings.Replace(cube, "( 0 0 1 ) ( 0 0 0 ) ( 0 1 0 )", "( 0 1 0 ) ( 0 0 0 ) ( 0 0 1 )", 1)
	for brushes, want := range map[string]string{
		"": "#0 removed brush 0 at 32 32 32",
		cube + fixture.Box("a", 0, 0, 64, 2, 2, 66):        "#0 added brush 1 at 1 1 65",
		fixture.Box("wall", 64, 0, 0, 128, 64, 64):         "#0 moved brush 0 by 64 0 0\n#0 changed brush 0 in alignment",
		fixture.Box("wall", 0, 0, 0, 64, 64, 72):           "#0 changed brush 0 in shape, now from 0 0 0 to 64 64 72",
		fixture.Box("wall", 0, 0, 0, 64, 64, 64.01):        "#0 changed brush 0 in shape, now from 0 0 0 to 64 64 64.01",
		strings.Replace(cube, "wall", "rock", 2):           `#0 changed brush 0 in texture, from "wall" to "rock"`,
		strings.Replace(cube, "wall 0", "wall 1", 1):       "#0 changed brush 0 in alignment",
		strings.Replace(cube, " 1 1\n", " 1 1 0 4 0\n", 1): `#0 changed brush 0 in flags, from "" to "0 4 0"`,
		inward: "#0 changed brush 0 in shape, and encloses nothing",
	} {
		before := fixture.Map(t, fixture.Entity("worldspawn", cube, far))
		after := fixture.Map(t, fixture.Entity("worldspawn", brushes, far))
		fixture.SameLines(t, changes(before, after), want)
	}
}

func TestAMoveOfEverythingIsOneLineForEachEntity(t *testing.T) {
	row := fixture.Entity("func_wall", fixture.Box("a", 0, 0, 0, 8, 8, 8), fixture.Box("b", 8, 0.1, 0, 16, 8.1, 8))
	for _, before := range []*level.Map{
		fixture.Map(t, row),
		fixture.Demo(t),
		fixture.Map(t, fixture.Dialect(t, "doom3.map")),
		fixture.Map(t, fixture.Dialect(t, "quake3.map")),
	} {
		after := before.Clone()
		err := (edit.Transform{Affine: geom.Translation(geom.Vec{8, 0.1, 0})}).Apply(after, after.Entities)
		if err != nil {
			t.Fatal(err)
		}
		got := changes(before, after)
		want := len(before.Entities)
		if strings.Count(got, "\n") != want || strings.Count(got, "moved by 8 0.1 0") != want {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestPatchesAndSource(t *testing.T) {
	//nolint:lll // a table
	for _, c := range [][4]string{
		{"quake3.map", "32 32 96", "32 32 99", "#0 changed patch 0 in shape, now from 0 0 80 to 64 64 99; curve"},
		{"source.vmf", `"3 4 7 12 19"`, `"3 4 8 12 19"`, "#0 changed brush 0 in curve"},
		{"source.vmf", "Lamp,TurnOn,,0,-1", "lamp,turnon,,0.0,0", ""},
		{"source.vmf", `"lightmapscale" "16"`, `"lightmapscale" "4"`, `#0 changed brush 0 in flags, from "" to "lightmapscale 4"`},
		{"source.vmf", `"id" "7"`, `"id" "77"`, ""},
		{"source.vmf", "TurnOn", "Toggle", `#1 removed the connection "OnPressed" "Lamp,TurnOn,,0,-1"` + "\n" + `#1 added the connection "OnPressed" "Lamp,Toggle,,0,-1"`},
	} {
		text := fixture.Dialect(t, c[0])
		fixture.SameLines(t, changes(fixture.Map(t, text), fixture.Map(t, strings.Replace(text, c[1], c[2], 1))), c[3])
	}
}

func TestOrderCountsWhereTheGameGoesByIt(t *testing.T) {
	const teleporter, button = "trigger_teleport target=a @500", "func_button target=a @500"
	//nolint:lll // a table
	for _, c := range []struct{ others, first, second, want string }{
		{teleporter, "info_teleport_destination targetname=a origin=0,0,0", "info_teleport_destination targetname=a origin=99,0,0", `is the "a" that a path`},
		{teleporter, "info_teleport_destination targetname=a origin=0,0,0 spawnflags=768", "info_teleport_destination targetname=a origin=99,0,0 spawnflags=3072", ""},
		{"monster_dog target=a", "path_corner targetname=a origin=0,0,0", "path_corner targetname=a origin=99,0,0", `is the "a" that a path`},
		{"light", "info_player_start origin=0,0,0", "info_player_start origin=99,0,0", "that the player starts at"},
		{"light", "info_player_deathmatch origin=0,0,0", "info_player_deathmatch origin=99,0,0", "that the player starts at"},
		{button, "func_door targetname=a @0", "func_door targetname=a @200", ""},
		{button, "func_door targetname=a @0", "func_door @64", ""},
		{button, "func_door targetname=a @0", "func_door targetname=b @64", "another group"},
		{button, "func_door targetname=a spawnflags=32 @0", "func_door spawnflags=32 @64", "another group"},
		{button, "func_door spawnflags=16 @0", "func_door @64", "another group"},
		{button, "light targetname=a origin=0,0,0 spawnflags=1", "light targetname=a origin=99,0,0", "start off"},
		{button, "light targetname=a origin=0,0,0", "light targetname=a origin=99,0,0", ""},
		{button, "trigger_relay targetname=a message=one", "trigger_relay targetname=a message=two", "stays on the screen"},
		{button, "trigger_relay targetname=a target=b", "trigger_relay targetname=a killtarget=b", `first to kill or fire "b"`},
		{button, "trigger_relay targetname=a target=b", "trigger_relay targetname=a target=c", ""},
	} {
		world := fixture.Entities("worldspawn\n" + c.others)
		before := fixture.Map(t, world, fixture.Entities(c.first+"\n"+c.second))
		after := fixture.Map(t, world, fixture.Entities(c.second+"\n"+c.first))
		got := changes(before, after)
		if !strings.Contains(got, c.want) || strings.Count(got, "changed in order") != min(len(c.want), 1) {
			t.Errorf("swapping %s and %s gives %q, want %q", c.first, c.second, got, c.want)
		}
	}
	//nolint:lll // a table
	for _, c := range [][3]string{
		{"worldspawn\nlight", "light\nworldspawn", "#0 changed in order: now it, and not #1 worldspawn, is taken for the world"},
		{"monster_dog angle=90 angles=0,0,0", "monster_dog angles=0,0,0 angle=90", `#0 changed in order: now its "angle", and not its "angles", is the one that counts`},
	} {
		fixture.SameLines(t, changes(fixture.Map(t, fixture.Entities(c[0])), fixture.Map(t, fixture.Entities(c[1]))), c[2])
	}
	vmf := func(first, second string) *level.Map {
		const format = `entity { "classname" "logic_auto"
			connections { "OnMapSpawn" "a,%s,,0,-1" "OnMapSpawn" "a,%s,,0,-1" } }`
		return fixture.Map(t, fmt.Sprintf(format, first, second))
	}
	fixture.SameLines(t, changes(vmf("Enable", "Trigger"), vmf("Trigger", "Enable")),
		`#0 changed in order: "a" now gets the inputs of its "OnMapSpawn" in another order`)
}

func TestBrushesAndMembersAreFollowedBetweenContainers(t *testing.T) {
	const layer = "func_group _tb_type=_tb_layer _tb_name=A _tb_id="
	const group = "func_group _tb_type=_tb_group _tb_name=g _tb_id="
	//nolint:lll // a table
	for _, c := range [][3]string{
		{layer + "1 @0\nlight _tb_layer=1", layer + "7 @0\nlight _tb_layer=7", ""},
		{group + "1 @0\n" + group + "2 @200\nlight _tb_group=1", group + "2 @0\n" + group + "1 @200\nlight _tb_group=1", `#2 changed "_tb_group" from "1" to "1"`},
		{"worldspawn @0", "worldspawn\nfunc_door @0", "#1 added the entity at 32 32 32, with 1 brush\n#1 changed brush 0 in its entity, which was #0 worldspawn"},
	} {
		fixture.SameLines(t, changes(fixture.Map(t, fixture.Entities(c[0])), fixture.Map(t, fixture.Entities(c[1]))), c[2])
	}
}
