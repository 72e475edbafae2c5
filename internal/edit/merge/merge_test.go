package merge_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit"
	"mappipe/internal/format/dialect"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// summary returns the entities that ship, in the notation of [fixture.Entities], and then the clashes and warnings.
func (o outcome) summary() string {
	lines := strings.Split(strings.TrimSpace(fixture.EntityLines(o.m.Exported())), "\n")
	for _, c := range o.clashes {
		lines = append(lines, "clash: "+c.Message)
	}
	for _, warning := range o.warnings {
		_, message, _ := strings.Cut(warning.Error(), ": #")
		lines = append(lines, "warning: #"+message)
	}
	return strings.Join(lines, "\n")
}

func TestEntities(t *testing.T) {
	const group, layer = "func_group _tb_type=_tb_group _tb_name=", "func_group _tb_type=_tb_layer _tb_name="
	//nolint:lll // a table
	for name, c := range map[string]struct{ base, ours, theirs, want string }{
		"keys":                         {"light origin=0,0,0 a=1 b=1 c=1", "light origin=8,0,0 a=2 b=1 c=1", "light origin=0,0,0 a=1.0 d=4 c=3", "light origin=8,0,0 a=2 d=4 c=3"},
		"a repeated key":               {"light origin=0,0,0 a=1 a=2", "light origin=0,0,0 a=1 b=1 a=2", "light origin=0,0,0 a=0 a=2 a=3", "light origin=0,0,0 a=0 b=1 a=2 a=3"},
		"two values":                   {"light origin=0,0,0 a=1", "light origin=0,0,0 a=2", "light origin=0,0,0 a=3 b=1", "light origin=0,0,0 a=2 b=1\n" + `clash: "a" is "2" in ours, and "3" in theirs; it was "1"`},
		"a removed key":                {"light origin=0,0,0 a=1", "light origin=0,0,0", "light origin=0,0,0 a=3", "light origin=0,0,0\n" + `clash: "a" is removed in ours, and "3" in theirs; it was "1"`},
		"flags":                        {"light origin=0,0,0 spawnflags=3", "light origin=0,0,0 spawnflags=259", "light origin=0,0,0 spawnflags=2", "light origin=0,0,0 spawnflags=258"},
		"WADs":                         {"worldspawn wad=a;b", "worldspawn wad=a;b;c", "worldspawn wad=b;d", "worldspawn wad=b;c;d"},
		"a WAD that both replaced":     {"worldspawn wad=a", "worldspawn wad=c", "worldspawn wad=d", "worldspawn wad=c\n" + `clash: "wad" is "c" in ours, and "d" in theirs; it was "a"`},
		"both move":                    {"light origin=0,0,0", "light origin=8,0,0", "light origin=0,8,0", "light origin=8,0,0\n" + `clash: "origin" is "8 0 0" in ours, and "0 8 0" in theirs; it was "0 0 0"`},
		"both add it":                  {"worldspawn", "worldspawn\nlight origin=0,0,0", "worldspawn\nlight origin=0.0,0,0", "worldspawn\nlight origin=0,0,0"},
		"both add one in one place":    {"worldspawn", "worldspawn\nlight origin=0,0,0 a=1", "worldspawn\nlight origin=0,0,0 b=1", "worldspawn\nlight origin=0,0,0 a=1\nclash: both added it, but not alike"},
		"both add alike ones":          {"worldspawn", "worldspawn\nlight origin=0,0,0", "worldspawn\nlight origin=8,0,0", "worldspawn\nlight origin=0,0,0\nlight origin=8,0,0"},
		"both remove it":               {"worldspawn\nlight origin=0,0,0", "worldspawn\nitem origin=0,0,9", "worldspawn", "worldspawn\nitem origin=0,0,9"},
		"removed, or moved and turned": {"worldspawn\nogre origin=0,0,0", "worldspawn", "worldspawn\nogre origin=5000,0,0 angle=90", "worldspawn\nclash: ours removed it, and theirs may have changed it"},
		"a like class":                 {"item_a origin=0,0,0", "item_b origin=0,0,0", "item_a origin=8,0,0", "item_b origin=8,0,0"},
		"another thing in its place":   {"item_a origin=0,0,0", "monster_b origin=0,0,0", "item_a origin=8,0,0", "monster_b origin=0,0,0\nclash: theirs changed it, and it is not certain what it has become in ours"},
		"flags of another class":       {"item_a origin=0,0,0", "item_b origin=0,0,0", "item_a origin=0,0,0 spawnflags=2", "item_b origin=0,0,0\n" + `clash: "spawnflags" is removed in ours, and "2" in theirs`},
		"no flags":                     {"light origin=0,0,0 spawnflags=1", "light origin=0,0,0", "light origin=0,0,0 spawnflags=257", "light origin=0,0,0 spawnflags=256"},
		"a code":                       {"pad origin=0,0,0 code=0451", "pad origin=0,0,0 code=0451", "pad origin=0,0,0 code=451", "pad origin=0,0,0 code=451"},
		"they remove what we change":   {"worldspawn\nfunc_door @0", "worldspawn\nfunc_door a=1 @0", "worldspawn", "worldspawn\nfunc_door a=1 @1\nclash: theirs removed it, and ours changed it"},
		"we remove what they move":     {"worldspawn\nfunc_door @0", "worldspawn", "worldspawn\nfunc_door @8", "worldspawn\nclash: ours removed it, and theirs changed its brushes"},
		"both move a door":             {"func_door @0", "func_door @8", "func_door @16", "func_door @1\nclash: ours moved it by 8 0 0, and theirs by 16 0 0"},
		"we move a door that they set": {"func_door @0", "func_door @800", "func_door a=1 @0", "func_door a=1 @1"},

		"alike lights are nudged":                   {"light origin=0,0,0\nlight origin=500,0,0", "light origin=8,0,0\nlight origin=500,8,0", "light origin=0,0,0\nlight origin=500,0,0 a=1", "light origin=8,0,0\nlight origin=500,8,0 a=1"},
		"alike lights are scattered":                {"light origin=0,0,0\nlight origin=500,0,0", "light origin=200,900,0\nlight origin=300,-900,0", "light origin=0,0,0\nlight origin=500,0,0 a=1", "light origin=200,900,0\nlight origin=300,-900,0\nclash: theirs changed it, and it is not certain what it has become in ours"},
		"scattered lights that nobody else touches": {"light origin=0,0,0\nlight origin=500,0,0", "light origin=0,0,0\nlight origin=500,0,0", "light origin=200,900,0\nlight origin=300,-900,0", "light origin=200,900,0\nlight origin=300,-900,0"},
		"two swap places":                           {"light origin=0,0,0 a=1\nlight origin=500,0,0 a=2", "light origin=500,0,0 a=1\nlight origin=0,0,0 a=2", "light origin=0,0,0 a=1 b=1\nlight origin=500,0,0 a=2", "light origin=500,0,0 a=1\nlight origin=0,0,0 a=2\nclash: theirs changed it, and it is not certain what it has become in ours"},
		"both move it far and change it":            {"light origin=0,0,0 a=1", "light origin=5000,0,0 a=1 b=1", "light origin=-5000,0,0 a=1 c=1", "light origin=5000,0,0 a=1 b=1\nclash: both changed or replaced it, and it is not certain what it has become"},
		"one of two twins":                          {"light origin=0,0,0\nlight origin=0,0,0", "light origin=0,0,0\nlight origin=0,0,0 a=1", "light origin=0,0,0 b=1\nlight origin=0,0,0", "light origin=0,0,0\nlight origin=0,0,0 a=1\nclash: both changed or replaced it, and it is not certain what it has become"},
		"a row moves by its own spacing": {
			"a origin=0,9,0\nb origin=0,99,0\nlight origin=0,0,0\nlight origin=64,0,0\nlight origin=128,0,0",
			"a origin=64,9,0\nb origin=64,99,0\nlight origin=64,0,0\nlight origin=128,0,0\nlight origin=192,0,0",
			"a origin=0,9,0\nb origin=0,99,0\nlight origin=0,0,0\nlight origin=64,0,0 k=1\nlight origin=128,0,0",
			"a origin=64,9,0\nb origin=64,99,0\nlight origin=64,0,0\nlight origin=128,0,0 k=1\nlight origin=192,0,0"},

		"one name for two machines": {"worldspawn\nfunc_button @0", "worldspawn\nfunc_button @0\nfunc_door targetname=t1 @100", "worldspawn\nfunc_button target=t1 @0\nfunc_door targetname=t1 @200",
			"worldspawn\nfunc_button @1\nfunc_door targetname=t1 @1" + strings.Repeat("\nclash: both gave the name \"t1\" to different things, which would be fired together", 2)},
		"one name for one thing":   {"func_door @0", "func_door targetname=t1 @0", "func_door targetname=t1 @0\nlight targetname=t1", "func_door targetname=t1 @1\nlight targetname=t1"},
		"a link to a changed name": {"func_door targetname=a @0", "func_door targetname=b @0", "func_door targetname=a @0\ntrigger_relay target=a", "func_door targetname=b @1\ntrigger_relay target=a\n" + `warning: #1 trigger_relay: its "target" leads to "a", a name that the other side has changed or removed`},
		"a new bearer of a changed name": {"func_button target=a @0\nfunc_door targetname=a @100", "func_button target=b @0\nfunc_door targetname=b @100", "func_button target=a @0\nfunc_door targetname=a @100\nlight targetname=a",
			"func_button target=b @1\nfunc_door targetname=b @1\nlight targetname=a\n" + `warning: #2 light: the other side has changed or removed what led to its name "a"`},
		"an order that counts": {"worldspawn\ninfo_player_start origin=0,0,0\ninfo_player_start origin=99,0,0", "worldspawn\ninfo_player_start origin=0,0,0\ninfo_player_start origin=99,0,0", "worldspawn\ninfo_player_start origin=99,0,0\ninfo_player_start origin=0,0,0",
			"worldspawn\ninfo_player_start origin=0,0,0\ninfo_player_start origin=99,0,0\nwarning: #2 info_player_start: it keeps our order, and not theirs, where now it, and not #2 info_player_start, is the info_player_start that the player starts at"},

		"two layers with one number": {"worldspawn", "worldspawn\n" + layer + "A _tb_id=1 _tb_layer_sort_index=0", "worldspawn\n" + layer + "B _tb_id=1 _tb_layer_sort_index=0\nlight _tb_layer=1",
			"worldspawn\n" + layer + "A _tb_id=1 _tb_layer_sort_index=0\n" + layer + "B _tb_id=2 _tb_layer_sort_index=1\nlight _tb_layer=2"},
		"two groups with one name":           {"worldspawn", "worldspawn\n" + group + "g _tb_id=1 @0", "worldspawn\n" + group + "g _tb_id=1 @200", "worldspawn\n" + group + "g _tb_id=1 @1\n" + group + "g _tb_id=2 @1"},
		"a renamed layer":                    {layer + "A _tb_id=1 @0", layer + "B _tb_id=1 @0", layer + "A _tb_id=7 @0\nlight _tb_layer=7", layer + "B _tb_id=1 @1\nlight _tb_layer=1"},
		"the editor's state":                 {group + "g _tb_id=1 @0", group + "g _tb_id=1 _tb_linked_group_id=x @0", group + "g _tb_id=1 _tb_linked_group_id=y @0", group + "g _tb_id=1 _tb_linked_group_id=x @1"},
		"they add to a layer that we remove": {"worldspawn\n" + layer + "A _tb_id=1", "worldspawn", "worldspawn\n" + layer + "A _tb_id=1\nlight _tb_layer=1", "worldspawn\n" + `clash: theirs put it into the layer "A", which ours removed`},
		"we add to a layer that they remove": {"worldspawn\n" + layer + "A _tb_id=1", "worldspawn\n" + layer + "A _tb_id=1\nlight _tb_layer=1", "worldspawn", "worldspawn\n" + layer + "A _tb_id=1\nlight _tb_layer=1\n" + `clash: the layer "A": theirs removed it, and ours has changed what is in it`},
		"they add to a group that we move":   {group + "g _tb_id=1 @0", group + "g _tb_id=1 @200", group + "g _tb_id=1 @0\nlight _tb_group=1", group + "g _tb_id=1 @1\nlight _tb_group=1\n" + `clash: the group "g": ours moved it by 200 0 0, and what theirs added to it has been left behind`},
		"each takes half a group":            {"worldspawn\n" + group + "g _tb_id=1 @0\nlight _tb_group=1", "worldspawn\n" + group + "g _tb_id=1 @0", "worldspawn\n" + group + "g _tb_id=1\nlight _tb_group=1", "worldspawn"},
		"two orders of layers": {layer + "A _tb_id=1 _tb_layer_sort_index=0\n" + layer + "B _tb_id=2 _tb_layer_sort_index=1", layer + "A _tb_id=1 _tb_layer_sort_index=2\n" + layer + "B _tb_id=2 _tb_layer_sort_index=1", layer + "A _tb_id=1 _tb_layer_sort_index=0\n" + layer + "B _tb_id=2 _tb_layer_sort_index=2",
			layer + "A _tb_id=1 _tb_layer_sort_index=2\n" + layer + "B _tb_id=2 _tb_layer_sort_index=1"},
		"each puts a group into the other": {group + "a _tb_id=1 @0\n" + group + "b _tb_id=2 @200", group + "a _tb_id=1 _tb_group=2 @0\n" + group + "b _tb_id=2 @200", group + "a _tb_id=1 @0\n" + group + "b _tb_id=2 _tb_group=1 @200",
			group + "a _tb_id=1 _tb_group=2 @1\n" + group + "b _tb_id=2 @1\n" + `clash: the group "b": theirs put it into the group "a", which ours put into it`},

		"no base":             {"", "worldspawn a=1 @0\nlight origin=0,0,0\nitem_health", "worldspawn b=1 @0\nlight origin=0,0,0\nitem_shells", "worldspawn a=1 b=1 @1\nlight origin=0,0,0\nitem_health\nitem_shells"},
		"no base, and a move": {"", "light origin=0,0,0", "light origin=8,0,0", "light origin=0,0,0\nclash: both added it, but not alike"},
	} {
		t.Run(name, func(t *testing.T) {
			base := ""
			if c.base != "" {
				base = fixture.Entities(c.base)
			}
			fixture.SameLines(t, merged(t, base, fixture.Entities(c.ours), fixture.Entities(c.theirs)).summary(), c.want)
		})
	}
}

func TestBrushes(t *testing.T) {
	box := func(texture string, x, width, height float64) string {
		return fixture.Box(texture, x, 0, 0, x+width, 64, height)
	}
	world := func(brushes ...string) string { return fixture.Entity("worldspawn", brushes...) }
	door := func(brushes ...string) string { return world() + fixture.Entity("func_door", brushes...) }
	cube, small := box("a", 0, 64, 64), box("a", 500, 8, 8)
	flagged := func(extras string) string { return strings.ReplaceAll(cube, " 1 1\n", " 1 1 "+extras+"\n") }
	shifted := func(brush, offset string) string { return strings.ReplaceAll(brush, " a 0 0", " a "+offset+" 0") }
	//nolint:lll // a table
	for name, c := range map[string]struct{ base, ours, theirs, want, clash string }{
		"moved and retextured":               {world(cube), world(box("a", 200, 64, 64)), world(box("b", 0, 64, 64)), world(box("b", 200, 64, 64)), ""},
		"moved unlocked, aligned":            {world(cube), world(box("a", 200, 64, 64)), world(shifted(cube, "5")), world(shifted(box("a", 200, 64, 64), "5")), ""},
		"wider and taller":                   {world(cube), world(box("a", 0, 96, 64)), world(box("a", 0, 64, 80)), world(box("a", 0, 96, 80)), ""},
		"resized and retextured":             {world(cube), world(box("a", 0, 96, 80)), world(box("b", 0, 64, 64)), world(box("b", 0, 96, 80)), ""},
		"moved and taller":                   {world(cube), world(box("a", 200, 64, 64)), world(box("a", 0, 64, 80)), world(box("a", 200, 64, 80)), ""},
		"made a door, retextured":            {world(cube), door(cube), world(box("b", 0, 64, 64)), door(box("b", 0, 64, 64)), ""},
		"made structural, resized":           {door(cube), world(cube), door(box("a", 0, 64, 80)), world(box("a", 0, 64, 80)), ""},
		"two heights":                        {world(cube), world(box("a", 0, 64, 96)), world(box("a", 0, 64, 80)), "", "both changed its shape"},
		"shrunk to nothing":                  {world(cube), world(box("a", 40, 24, 64)), world(box("a", 0, 24, 64)), "", "both changed its shape"},
		"two places":                         {world(cube, small), world(box("a", 8, 64, 64), small), world(box("a", 200, 64, 64), small), "", "moved it by"},
		"two alignments":                     {world(cube), world(shifted(cube, "4")), world(shifted(cube, "5")), "", "both aligned"},
		"cut in two, retextured":             {world(cube), world(box("a", 0, 32, 64), box("a", 32, 32, 64)), world(box("b", 0, 64, 64)), "", "not certain"},
		"copied, and both moved":             {world(cube), world(box("a", 200, 64, 64), box("a", -200, 64, 64)), world(box("b", 0, 64, 64)), "", "what it has become"},
		"two walls turned":                   {world(box("a", 0, 8, 64), fixture.Box("a", 100, 0, 0, 164, 8, 64)), world(fixture.Box("a", 0, 200, 0, 64, 208, 64), box("a", 300, 8, 64)), world(box("b", 0, 8, 64), fixture.Box("a", 100, 0, 0, 164, 8, 64)), "", "what it has become"},
		"cut in two, removed":                {world(cube, small), world(box("a", 0, 32, 64), box("a", 32, 32, 64), small), world(small), "", "may have changed"},
		"joined, retextured":                 {world(cube, box("a", 64, 8, 64)), world(box("a", 0, 72, 64)), world(cube, box("b", 64, 8, 64)), "", "removed it"},
		"contents and a value":               {world(flagged("0 0 0")), world(flagged("8 0 0")), world(flagged("0 1 300")), world(flagged("8 1 300")), ""},
		"a door is set, and made structural": {door(cube), world() + fixture.Entity("func_door a=1", cube), world(cube), "", "removed it"},
		"each takes half a door":             {door(cube, small), door(cube), door(small), "", "taken all its brushes"},
		"a door moves, and grows":            {door(cube), door(box("a", 8, 64, 64)), door(cube, small), "", "added a brush to it"},
		"a door of a removed wall":           {world(cube, small), world(small), world(small) + fixture.Entity("func_door", cube), "", "removed"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, sides := range [][2]string{{c.ours, c.theirs}, {c.theirs, c.ours}} {
				o := merged(t, c.base, sides[0], sides[1])
				if (len(o.clashes) > 0) != (c.clash != "") || !strings.Contains(o.summary(), c.clash) {
					t.Errorf("got\n%s\nwant the clash %q", o.summary(), c.clash)
				}
				// Beside a clash, their other edits are made.
				if c.want != "" || !strings.Contains(c.clash, "has become") {
					fixture.SameLines(t, differences(fixture.Map(t, cmp.Or(c.want, sides[0])), o.m.Exported()), "")
				}
			}
		})
	}
}

func TestAnAlignmentFollowsALockedMove(t *testing.T) {
	base := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()))
	align := change{apply: func(m *level.Map) { m.Entities[0].Brushes[0].Faces[0].Scale[0] = 0.5 }}
	move := change{apply: func(m *level.Map) { edit.Move(m, m.Entities[0], geom.Vec{200, 200, 0}) }}
	// TrenchBroom keeps an offset within the size of the texture.
	wrap := change{apply: func(m *level.Map) { m.Entities[0].Brushes[0].Faces[0].Offset[0] += 128 }}
	edited := func(changes ...change) string { return textOf(t, applyAll(base, changes)) }
	o := merged(t, edited(), edited(move, wrap), edited(align))
	fixture.SameLines(t, o.summary(), "worldspawn @1")
	fixture.SameLines(t, differences(applyAll(base, []change{align, move, wrap}), o.m), "")
}

func TestAFaceOfATurnedBrushIsNotTakenForAnother(t *testing.T) {
	for _, name := range []string{"valve.map", "quake2.map", "source.vmf"} {
		base := fixture.Map(t, fixture.Dialect(t, name))
		at := slices.IndexFunc(base.Entities, func(e *level.Entity) bool {
			return len(e.Brushes) > 0 && !e.Brushes[0].IsDisplaced()
		})
		paint := change{apply: func(m *level.Map) { m.Entities[at].Brushes[0].Faces[2].Texture = "sign" }}
		turn := change{apply: func(m *level.Map) {
			centre := new(level.BrushBuilder).Bounds(m, m.Entities[at]).Centre()
			edit.TurnBrushes(m, m.Entities[at], centre, geom.Vec{0, 180, 0})
		}}
		edited := func(changes ...change) string { return textOf(t, applyAll(base, changes)) }
		if o := merged(t, edited(), edited(paint), edited(turn)); !strings.Contains(o.summary(), "theirs turned it") {
			t.Errorf("%s gives\n%s", name, o.summary())
		}
		fixture.SameLines(t, differences(fixture.Map(t, edited(turn)), merged(t, edited(), edited(), edited(turn)).m), "")
	}
}

func TestTheCaseOfATextureCountsOnlyIfItIsAFile(t *testing.T) {
	for keys, want := range map[string]string{"worldspawn": "WALL", "worldspawn wad=a.wad": "wall"} {
		base := fixture.Entity(keys, fixture.Cube())
		o := merged(t, base, base, strings.ReplaceAll(base, "wall", "WALL"))
		fixture.SameLines(t, o.text, strings.ReplaceAll(base, "wall", want))
	}
}

func TestAutomaticNamesAreRenumbered(t *testing.T) {
	base := "Version 2\n" + fixture.Entities("worldspawn\nlight name=light_2 origin=0,0,0")
	added := func(x string) string { return base + fixture.Entities("light name=light_1 origin="+x+",0,0") }
	o := merged(t, base, added("100"), added("200"))
	if len(o.clashes) > 0 || len(o.warnings) != 1 || o.m.Entities[3].Value("name") != "light_3" {
		t.Errorf("got\n%s", o.summary())
	}
}

func TestPatches(t *testing.T) {
	base := fixture.Dialect(t, "quake3.map")
	raise := func(text, z string) string { return strings.Replace(text, "32 32 96", "32 32 "+z, 1) }
	name := fixture.Map(t, base).Entities[0].Patches[0].Texture
	painted := strings.Replace(base, name, "other", 1)
	if o := merged(t, base, raise(base, "99"), painted); o.text != raise(painted, "99") {
		t.Errorf("got\n%s", o.text)
	}
	moved := func(text string) string {
		m := fixture.Map(t, text)
		edit.Move(m, m.Entities[0], geom.Vec{8, 0, 0})
		return textOf(t, m)
	}
	fixture.SameLines(t, merged(t, base, raise(base, "99"), moved(base)).text, moved(raise(base, "99")))
	o := merged(t, base, raise(base, "99"), raise(base, "111"))
	if len(o.clashes) != 1 || o.clashes[0].What != "patch" || !strings.Contains(o.text, "32 32 111") {
		t.Errorf("got %+v in\n%s", o.clashes, o.text)
	}
}

func TestOnlyTheBytesThatMustChangeDo(t *testing.T) {
	const format = "// Game: Quake\n{\n\"classname\" \"worldspawn\"\n%s}\n" +
		"%s{\n  \"classname\"   \"light\" // a lamp\n\"origin\" \"0 0 0\"\n  \"a\" \"%s\"\n%s}\n"
	spaced := strings.ReplaceAll(fixture.Cube(), " 64 ", "  64.00 ")
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	base := fmt.Sprintf(format, fixture.Cube(), "", "1", "")
	ours := crlf(fmt.Sprintf(format, spaced, "", "1.0", ""))
	theirs := fmt.Sprintf(format, strings.Replace(fixture.Cube(), "wall", "rock", 1), "// note\n", "1", "\"b\" \"\xe9\"\n")
	want := crlf(fmt.Sprintf(format, strings.Replace(spaced, "wall", "rock", 1), "// note\n", "1.0", "\"b\" \"\xe9\"\n"))
	fixture.SameLines(t, merged(t, base, ours, theirs).text, want)
}

func TestOneSideConvertsTheDialect(t *testing.T) {
	base := fixture.Demo(t)
	converted := base.Clone()
	dialect.ByName("valve220").Convert(new(dialect.Losses), nil, converted)
	edited := base.Clone()
	edited.Entities[0].Brushes = append(edited.Entities[0].Brushes, movedBrush(base.Entities[0], 0, geom.Vec{2: 4096}))
	edited.Entities[0].Brushes[1].Faces[0].Rotation = 30
	for _, sides := range [][2]*level.Map{{converted, edited}, {edited, converted}} {
		o := merged(t, textOf(t, base), textOf(t, sides[0]), textOf(t, sides[1]))
		fixture.SameLines(t, differences(edited, o.m), "")
		if format := dialect.FormatOf(o.m); format != "Valve" || o.m.World().Value("mapversion") != "220" {
			t.Errorf("the merged map has the format %q", format)
		}
	}
}

func TestASecondMergeUsesTheSameLayer(t *testing.T) {
	light := func(value string) string { return fixture.Entities("worldspawn\nlight origin=0,0,0 a=" + value) }
	first := merged(t, light("1"), light("2"), light("3"))
	second := merged(t, light("1"), first.text, light("4"))
	if strings.Count(second.text, level.ConflictLayer) != 1 || len(second.m.Conflicts()) != 2 {
		t.Errorf("got\n%s", second.text)
	}
}

func TestTheirCommentOnAnEntityThatClashesIsParked(t *testing.T) {
	door := func(x string) string { return fixture.Entities("func_door @" + x) }
	world := fixture.Entity("worldspawn")
	o := merged(t, world+door("0"), world+door("8"), world+"// clear of the lift\n"+door("16"))
	if len(o.clashes) != 1 || !strings.Contains(o.text, "// clear of the lift") {
		t.Errorf("got %+v in\n%s", o.clashes, o.text)
	}
}

func TestRefusals(t *testing.T) {
	world := fixture.Entity("worldspawn", fixture.Cube())
	for theirs, want := range map[string]string{
		"":                               "has no entity",
		fixture.Dialect(t, "source.vmf"): "is a VMF, but ours is a .map file",
	} {
		_, err := mergeTexts(t, world, world, theirs)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzMerge merges two mutants of a map with each other, over a base that they need not have come from.
func FuzzMerge(f *testing.F) {
	fixture.FuzzMutants(f, []string{layered()}, func(t *testing.T, m *level.Map, choices uint8) {
		texts := []string{fixture.Text(t, m), layered(), fixture.Dialect(t, "quake3.map"), fixture.Dialect(t, "doom3.map"),
			fixture.Dialect(t, "source.vmf"), fixture.Dialect(t, "valve.map")}
		other := texts[1+int(choices)%5]
		for _, sides := range [][3]string{
			{other, texts[0], other}, {other, other, texts[0]}, {texts[0], other, layered()}, {"", other, texts[0]},
		} {
			result, err := mergeTexts(t, sides[:]...)
			var text strings.Builder
			if err == nil && writerOf(result.Map).Write(&text, result.Map) == nil {
				result.Report(fixture.Map(t, text.String()))
			}
		}
	})
}
