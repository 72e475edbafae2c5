package assemble_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/cli/infile"
	"mappipe/internal/edit/assemble"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
)

// join joins maps, with or without keeping their names apart. It returns the result as it reads back, and the
// messages.
func join(t *testing.T, keepApart bool, texts ...string) (*level.Map, string) {
	t.Helper()
	var maps []*level.Map
	for _, text := range texts {
		maps = append(maps, fixture.Map(t, text))
	}
	var messages fixture.Messages
	resolver := assemble.ClashResolver{
		Catalog:   classes.NewCatalog(nil, nil),
		KeepApart: keepApart,
		Report:    messages.Add,
		Warn:      messages.Add,
	}
	resolver.Resolve(maps)
	return fixture.RoundTrip(t, assemble.Join(maps, messages.Add)), messages.String()
}

func TestJoinGivesOneWorld(t *testing.T) {
	m, messages := join(t, false, fixture.Entities("light"),
		fixture.Entities(`worldspawn wad=gfx\a.wad;b.wad; message=one @0`),
		"// Game: Quake\n"+fixture.Entities("worldspawn wad=GFX/A.wad;c.wad message=two sounds=3 @64\ninfo_null"))
	fixture.SameLines(t, fixture.EntityLines(m), `worldspawn wad=gfx\a.wad;b.wad;c.wad message=one sounds=3 @2
		light
		info_null`)
	if !strings.Contains(messages, `has its own "message"`) || strings.Contains(fixture.Text(t, m), "Game") {
		t.Errorf("got %q and\n%s", messages, fixture.Text(t, m))
	}
}

func TestJoinKeepsTheBytesOfBothEncodings(t *testing.T) {
	for _, values := range [][2]string{{"caf\xe9", "\u20ac"}, {"\u20ac", "caf\xe9"}} {
		first := "// " + values[0] + "\n" + fixture.Entity("worldspawn a="+values[0])
		m, messages := join(t, false, first, fixture.Entity("light b="+values[1]))
		text := fixture.Text(t, m)
		keepsBytes := strings.Count(text, values[0]) == 2 && strings.Contains(text, values[1])
		if !keepsBytes || !strings.Contains(messages, "mixes UTF-8 with Latin-1") {
			t.Errorf("got %q and %q", text, messages)
		}
	}
}

func TestNamesThatClash(t *testing.T) {
	mine := fixture.Entities(`func_button target=gate
		func_door targetname=gate target=lost
		light targetname=test_lamp target=gone`)
	theirs := fixture.Entities(`func_button target=gate killtarget=gone
		func_door targetname=lost target=lightning
		light targetname=lamp`)
	wired, messages := join(t, false, mine, theirs)
	if !strings.Contains(messages, `"gate" and "lost"; --keep-apart`) || wired.Entities[3].Value("target") != "gate" {
		t.Errorf("got %q", messages)
	}
	m, _ := join(t, true, mine, theirs, theirs)
	fixture.SameLines(t, fixture.EntityLines(m.With(m.Entities[3:])), `func_button target=test2_gate killtarget=gone
		func_door targetname=test2_lost target=lightning
		light targetname=lamp
		func_button target=test3_gate killtarget=gone
		func_door targetname=test3_lost target=lightning
		light targetname=test3_lamp`)
}

const layered = `worldspawn wad=a.wad @0
	func_group _tb_type=_tb_layer _tb_name=Roof _tb_id=1 _tb_layer_sort_index=0 @64
	func_group _tb_type=_tb_group _tb_name=Lamp _tb_id=2 _tb_layer=1 _tb_linked_group_id={x} @128
	func_group _tb_type=_tb_group _tb_name=Bulb _tb_id=3 _tb_group=2
	light _tb_group=3
	func_group _tb_type=_tb_layer _tb_name=Notes _tb_id=4 _tb_layer_omit_from_export=1 @192
	monster_dog _tb_layer=4
	func_group _phong=1 _tb_layer=1 @256
	info_null _tb_group=9`

func TestJoinKeepsLayersAndGroupsApart(t *testing.T) {
	m, _ := join(t, false, fixture.Entities(layered), fixture.Entities(layered))
	layers := level.NewLayers(m)
	first := m.Entities[1:9]
	second := m.Entities[9:]
	for i, e := range second {
		layer, groups := layers.Containers(e)
		theirLayer, theirGroups := layers.Containers(first[i])
		sharesLayer := layer != nil && layer == theirLayer
		if sharesLayer || len(groups) != len(theirGroups) || len(groups) > 0 && groups[0] == theirGroups[0] {
			t.Errorf("%s is in %v and %v", e, layer, groups)
		}
	}
	if len(layers) != 8 || second[1].Value(level.KeyLinkedID) == "{x}" ||
		second[0].Value(level.KeyLayerOrder) != "1" || second[7].Value(level.KeyGroup) != "" {
		t.Errorf("got\n%s", fixture.EntityLines(m))
	}
}

func TestJoinOfVMFs(t *testing.T) {
	text := fixture.Dialect(t, "source.vmf")
	m, _ := join(t, true, text, text)
	button := m.Entities[5]
	overlay := m.Entities[8]
	joined := fixture.Text(t, m)
	var targets []string
	for _, c := range button.Connections {
		targets = append(targets, c.Target)
	}
	fixture.SameLines(t, fmt.Sprintln(targets, button.Connections[1].Parameter, overlay.Value("parentname")),
		"[test_Lamp test_lamp test_si* !activator] OnUser1 test_sign:Color:1,0,0:0:1 test_lamp,top")
	if side := button.Brushes[0].Faces[0].VMF.Last("id").Value; side == "13" || overlay.Value("sides") != side {
		t.Errorf("the overlay is on the side %s, and not %s", overlay.Value("sides"), side)
	}
	for _, block := range []string{"\tvisgroup\n", "\tgroup\n", "dispinfo"} {
		if strings.Count(joined, block) != 2 {
			t.Errorf("%q is not there twice", block)
		}
	}
}

func TestFlatten(t *testing.T) {
	//nolint:lll // a table
	for keys, want := range map[string]string{
		layered:                    "worldspawn wad=a.wad @3\nlight\nfunc_group _phong=1 @1\ninfo_null",
		"light\nfunc_group a=b @0": "worldspawn @1\nlight",
		"worldspawn _tb_layer_omit_from_export=1 @0\nlight\nfunc_group _tb_type=_tb_layer _tb_id=1 @64\ninfo_null _tb_layer=1": "worldspawn @1\ninfo_null",
	} {
		m := fixture.Map(t, fixture.Entities(keys))
		assemble.Flatten(m, func(error) {})
		fixture.SameLines(t, fixture.EntityLines(fixture.RoundTrip(t, m)), want)
	}
	m := fixture.Map(t, fixture.Dialect(t, "source.vmf"))
	assemble.Flatten(m, nil)
	if strings.Contains(fixture.Text(t, m), "hidden") || len(m.Entities) != 4 {
		t.Errorf("got\n%s", fixture.Text(t, m))
	}
}

func TestSplit(t *testing.T) {
	//nolint:lll // a table
	for by, want := range map[string]string{
		assemble.ByLayer:  "Default Layer:2/1 Roof:6/3 Notes:3/1",
		assemble.ByGroup:  "ungrouped:5/3 Lamp:4/1 group-7:2/1",
		assemble.ByEntity: "0-worldspawn:1/1 1-func_group:2/1 2-func_group:2/1 3-func_group:2/0 4-light:2/0 5-func_group:2/1 6-monster_dog:2/0 7-func_group:2/1 8-info_null:2/0",
	} {
		var got []string
		for _, part := range assemble.Split(fixture.Map(t, fixture.Entities(layered)), by) {
			m := fixture.RoundTrip(t, part.Map)
			brushes := 0
			for _, e := range m.Entities {
				brushes += len(e.Brushes)
			}
			got = append(got, fmt.Sprintf("%s:%d/%d", part.Name, len(m.Entities), brushes))
			if m.Entities[0].Value("wad") != "a.wad" {
				t.Errorf("%s lacks the world's keys", part.Name)
			}
		}
		fixture.SameLines(t, strings.Join(got, " "), want)
	}
}

// expand writes files, given as a name and its entities in turn, and expands the first file.
func expand(t *testing.T, files ...string) (*level.Map, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		text := fixture.Entities(strings.ReplaceAll(files[i+1], "USE ", "misc_external_map _external_map="))
		err := os.MkdirAll(filepath.Dir(files[i]), 0o777)
		if err != nil || os.WriteFile(files[i], []byte(text), 0o666) != nil {
			t.Fatal("cannot write", files[i])
		}
	}
	m, err := infile.ReadMap(files[0])
	if err == nil {
		expander := assemble.Expander{
			Catalog: classes.NewCatalog(nil, nil),
			Read:    infile.ReadMap,
			Losses:  new(dialect.Losses),
			Warn:    func(error) {},
		}
		_, err = expander.Expand(m)
	}
	return m, err
}

func TestExpand(t *testing.T) {
	m, err := expand(t, "maps/main.map", `worldspawn wad=a.wad
		USE parts\gate.map origin=100,0,0 _external_map_angle=90
		USE parts/gate.map origin=0,0,8 _external_map_classname=func_wall targetname=w
		trigger_relay targetname=alarm target=gate2_door`,
		"maps/parts/gate.map", `worldspawn wad=b.wad message=gate @0
		func_detail @64
		func_door targetname=door target=alarm @128
		USE lamp.map origin=8,0,0`,
		"maps/parts/lamp.map", "light origin=1,0,0 targetname=on")
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, fixture.EntityLines(fixture.RoundTrip(t, m)), `worldspawn wad=a.wad;b.wad @1
		func_detail @1
		func_door targetname=gate1_door target=alarm angle=90 @1
		light origin=100,9,0 targetname=gate1_lamp1_on
		func_wall origin=0,0,0 targetname=w @2
		func_door targetname=gate2_door target=alarm @1
		light origin=9,0,8 targetname=gate2_lamp1_on
		trigger_relay targetname=alarm target=gate2_door`)
}

func TestExpandScalesThenRollsPitchesAndYaws(t *testing.T) {
	m, err := expand(t,
		"a.map", "USE b.map origin=1,2,3 _external_map_angles=90,90,90 _external_map_scale=1,2,3",
		"b.map", "worldspawn @64")
	if err != nil {
		t.Fatal(err)
	}
	// Roll takes y to z, pitch takes z to x and x to -z, and yaw takes x to y.
	want := geom.Translation(geom.Vec{1, 2, 3})
	want.Linear = [9]float64{0, 0, -1, 0, 2, 0, 3, 0, 0}
	fixture.CheckTextureLock(t, fixture.Map(t, fixture.Entities("worldspawn @64")), fixture.RoundTrip(t, m), want)
}

func TestExpandRefuses(t *testing.T) {
	var bomb []string
	for i := range 10 {
		bomb = append(bomb, fmt.Sprint(i, ".map"), strings.Repeat(fmt.Sprintf("USE %d.map\n", i+1), 10))
	}
	//nolint:lll // a table
	for want, files := range map[string][]string{
		"b.map:1:1: #0 misc_external_map closes a cycle: a.map -> b.map -> a.map": {"a.map", "USE b.map", "b.map", "USE ./a.map"},
		`names "b.map", but there is no file`:                                     {"a.map", "USE b.map"},
		`names "notes.txt", which is not a .map or .vmf file`:                     {"a.map", "USE notes.txt", "notes.txt", "light"},
		`has no "_external_map"`:                                                  {"a.map", "misc_external_map"},
		"three that are not 0":                                                    {"a.map", "USE b.map _external_map_scale=1,0,1", "b.map", "light"},
		"more than the limit of 1000000":                                          append(bomb, "10.map", "light"),
	} {
		if _, err := expand(t, files...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestExternalMapsAreReadAsTheCompilerDoes(t *testing.T) {
	for keys, want := range map[string]geom.Vec{
		"_external_map_angles=0,0,0 _external_map_angle=90": {0, 128, 64},
		"_external_map_scale=0":                             {128, 64, 64},
		"_external_map_scale=2,5":                           {256, 128, 128},
	} {
		m, err := expand(t, "a.map", "USE b.map _external_map_classname=func_wall "+keys,
			"b.map", "worldspawn @64\nfunc_group _omitbrushes=1 @512")
		if err != nil {
			t.Fatal(err)
		}
		if got := new(level.BrushBuilder).Bounds(m, m.Entities[0]).Max; len(m.Entities) != 1 || got != want {
			t.Errorf("%s: reaches %v, want %v", keys, got, want)
		}
	}
}

func TestAJoinKeepsTheWADsThatCount(t *testing.T) {
	for _, c := range [][3]string{
		{"wad=a", "_wad=b", "wad=a;b"},
		{"_wad=a", "wad=b", "_wad=a;b wad=b"},
		{"wad=a _wad=b", "wad=c _wad=d", "wad=a;c _wad=b;d"},
		{"message=m", "_wad=b", "message=m wad=b"},
	} {
		m, _ := join(t, false, fixture.Entity("worldspawn "+c[0]), fixture.Entity("worldspawn "+c[1]))
		fixture.SameLines(t, fixture.EntityLines(m), "worldspawn "+c[2])
	}
}

func TestTeamsOfAnyClassAreKeptApart(t *testing.T) {
	turret := "// Game: Quake 2\n" + fixture.Entities("turret_base team=gun\nturret_breach team=gun")
	m, _ := join(t, true, turret, turret)
	fixture.SameLines(t, fixture.EntityLines(m.With(m.Entities[1:])),
		"turret_breach team=gun\nturret_base team=test_gun\nturret_breach team=test_gun")
}

func TestAPrefabGoesByItsHostsRules(t *testing.T) {
	m, err := expand(t, "a.map", "multi_manager\nambient_generic\nenv_sprite\nUSE b.map _external_map_angle=90",
		"b.map", "trigger_push angles=0,0,0 targetname=x netname=y @0\nfunc_door angles=0,0,0 netname=x @0")
	if err != nil {
		t.Fatal(err)
	}
	fixture.SameLines(t, fixture.EntityLines(m.With(m.Entities[3:])),
		`trigger_push angles=0,90,0 targetname=b1_x netname=y @1
		func_door angles=0,90,0 netname=b1_x @1`)
}
