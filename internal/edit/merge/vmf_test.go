package merge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

// replaced returns a text in which the first of each pair of strings is replaced once by the second.
func replaced(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("the text lacks %q", pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// withAdditions returns the VMF with a solid, an overlay on it, a group, a visgroup and two linked AI nodes, all under
// the numbers that Hammer would give next.
func withAdditions(t *testing.T, base, name string, x int) string {
	t.Helper()
	solid := `solid { "id" "20"`
	box := fixture.Box(name, float64(x), 0, 0, float64(x+8), 8, 8)
	for i, f := range fixture.Map(t, fixture.Entity("worldspawn", box)).Entities[0].Brushes[0].Faces {
		solid += fmt.Sprintf(` side { "id" "%d" "plane" "(%s) (%s) (%s)" "material" "%s" }`, 30+i,
			level.FormatVector(f.Points[0]), level.FormatVector(f.Points[1]), level.FormatVector(f.Points[2]), name)
	}
	solid += ` editor { "groupid" "21" "visgroupid" "2" } }` + "\n" + `group { "id" "21" }` + "\n"
	entities := fmt.Sprintf(`
entity { "id" "22" "classname" "info_overlay" "of" "%[1]s" "sides" "30 13" "origin" "%[2]d 0 0" }
entity { "id" "23" "classname" "info_node" "of" "%[1]s" "nodeid" "1" "origin" "%[2]d 0 9" }
entity { "id" "24" "classname" "info_node_link" "of" "%[1]s" "StartNode" "1" "origin" "%[2]d 0 19" }
`, name, x)
	return replaced(t, base, "\tgroup\n", solid+"\tgroup\n", "cameras", entities+"cameras",
		"\tvisgroup\n", fmt.Sprintf(`visgroup { "name" "%s" "visgroupid" "2" }`+"\n\tvisgroup\n", name))
}

func TestHammersNumbersStayApart(t *testing.T) {
	base := fixture.Dialect(t, "source.vmf")
	o := merged(t, base, withAdditions(t, base, "ours", 1000), withAdditions(t, base, "theirs", 2000))
	if len(o.clashes) > 0 {
		t.Fatal(o.clashes)
	}
	world := o.m.World()
	seen := map[string]bool{}
	for _, name := range []string{"ours", "theirs"} {
		isOwn := func(b level.Brush) bool { return b.Faces[0].Texture == name }
		solid := world.Brushes[slices.IndexFunc(world.Brushes, isOwn)]
		entity := func(class string) *level.Entity {
			return o.m.Entities[slices.IndexFunc(o.m.Entities, func(e *level.Entity) bool {
				return e.Class() == class && e.Value("of") == name
			})]
		}
		editor := solid.VMF.Blocks("editor")[0]
		group, visgroup, node := editor.ValueOf("groupid"), editor.ValueOf("visgroupid"), entity("info_node").Value("nodeid")
		fixture.SameLines(t, entity("info_overlay").Value("sides"), solid.Faces[0].VMF.ValueOf("id")+" 13")
		fixture.SameLines(t, entity("info_node_link").Value("StartNode"), node)
		for _, want := range []string{
			`group { "id" "` + group + `" }`, `"name" "` + name + `" "visgroupid" "` + visgroup + `"`, `"nodeid" "` + node + `"`,
		} {
			if seen[want] || strings.Count(o.text, want) != 1 {
				t.Errorf("%s is not there once, for %s alone, in\n%s", want, name, o.text)
			}
			seen[want] = true
		}
	}
}

func TestEditsOfAVMF(t *testing.T) {
	base := fixture.Dialect(t, "source.vmf")
	const show, newline = `"OnPressed" "si*,Show,,0,-1"`, "\n\t\t"
	//nolint:lll // a table
	for name, c := range map[string]struct {
		ours, theirs []string
		clash        string
	}{
		"connections":          {[]string{"Lamp,TurnOn,,0", "Lamp,TurnOn,,5"}, []string{show, `"OnIn" "a,Kill,,0,-1"` + newline + show}, ""},
		"one connection alike": {[]string{"Lamp,TurnOn,,0", "Lamp,TurnOn,,5"}, []string{"Lamp,TurnOn,,0", "Lamp,TurnOn,,5", show, show + newline + `"OnPressed" "a,Kill,,0,-1"`}, ""},
		"a side":               {[]string{"NATURE/GRASS", "NATURE/SAND"}, []string{`"lightmapscale" "16"`, `"lightmapscale" "4"`}, ""},
		"a displacement":       {[]string{"NATURE/GRASS", "NATURE/SAND"}, []string{`"3 4 7 12 19"`, `"3 4 8 12 19"`, `"subdiv" "0"`, `"subdiv" "1"`}, ""},
		"a visgroup":           {[]string{`"0 0 128"`, `"0 0 160"`}, []string{`"Spare"`, `"Attic"`}, ""},
		"one connection":       {[]string{"Lamp,TurnOn,,0", "Lamp,TurnOn,,5"}, []string{"Lamp,TurnOn,,0", "Lamp,TurnOn,,7"}, "connection"},
		"one lightmap":         {[]string{`"lightmapscale" "16"`, `"lightmapscale" "32"`}, []string{`"lightmapscale" "16"`, `"lightmapscale" "4"`}, "brush"},
		"one hill":             {[]string{`"3 4 7 12 19"`, `"3 4 9 12 19"`}, []string{`"3 4 7 12 19"`, `"3 4 8 12 19"`}, "brush"},
		"one world's key":      {[]string{`"mapversion" "7"`, `"mapversion" "8"` + "\n" + `"skyname" "day"`}, []string{`"mapversion" "7"`, `"mapversion" "7"` + "\n" + `"skyname" "night"`}, "key"},
		"one visgroup":         {[]string{`"Spare"`, `"Cellar"`}, []string{`"Spare"`, `"Attic"`}, "editor"},
	} {
		t.Run(name, func(t *testing.T) {
			ours := replaced(t, base, c.ours...)
			o := merged(t, base, ours, replaced(t, base, c.theirs...))
			if c.clash == "" {
				unshared := len(c.theirs)
				if slices.Equal(c.ours, c.theirs[:2]) {
					unshared -= 2
				}
				fixture.SameLines(t, o.text, replaced(t, ours, c.theirs[len(c.theirs)-unshared:]...))
				return
			}
			words := strings.FieldsFunc(c.theirs[1], func(r rune) bool { return r == '"' })
			if len(o.clashes) != 1 || o.clashes[0].What != c.clash || !strings.Contains(o.text, words[len(words)-1]) {
				t.Errorf("got %+v in\n%s", o.clashes, o.text)
			}
			shown := o.m.With(o.m.Entities[:len(o.m.Entities)-1])
			fixture.SameLines(t, differences(fixture.Map(t, ours), shown), "")
		})
	}
}

func TestGroupsAndVisgroupsFitTheirMembers(t *testing.T) {
	vmf := func(visgroups, groups string, editors ...string) string {
		text := "visgroups { " + visgroups + ` }` + "\n" + `world { "id" "1" ` + groups + " }\n"
		for i, editor := range editors {
			text += fmt.Sprintf(`entity { "id" "%d" "classname" "c%d" "origin" "0 0 0" editor { %s } }`+"\n", 10+i, i, editor)
		}
		return text
	}
	visgroup := func(name, id, inner string) string {
		return fmt.Sprintf(`visgroup { "name" "%s" "visgroupid" "%s" %s } `, name, id, inner)
	}
	const group, inGroup, inVisgroup = `group { "id" "2" }`, `"groupid" "2"`, `"visgroupid" "1"`
	x := visgroup("x", "1", "")
	parents := func(inA, inB, loose string) string {
		return vmf(visgroup("a", "2", inA)+visgroup("b", "3", inB)+loose, "")
	}
	//nolint:lll // a table
	for name, c := range map[string]struct{ base, ours, theirs, clash, once string }{
		"ungrouped":   {vmf("", group, inGroup), vmf("", "", ""), vmf("", group, inGroup, inGroup), "ours removed the group 2", group},
		"no visgroup": {vmf(x, "", inVisgroup), vmf("", "", ""), vmf(x, "", inVisgroup, inVisgroup), `ours removed the visgroup "x"`, `"name" "x"`},
		"two parents": {parents("", "", x), parents(x, "", ""), parents("", x, ""), `both moved the visgroup "x"`, `"name" "x"`},
		"namesakes":   {parents("", "", ""), parents(x, "", ""), parents("", x, ""), "", inVisgroup},
		"parked":      {vmf(x, "", inVisgroup), vmf(x, "", inVisgroup+` "comments" "a"`), vmf(x, "", inVisgroup+` "comments" "b"`), `"comments" is "a"`, "editor { " + inVisgroup},
	} {
		o := merged(t, c.base, c.ours, c.theirs)
		if !strings.Contains(o.summary(), c.clash) || (c.clash == "") != (len(o.clashes) == 0) ||
			strings.Count(o.text, c.once) != 1 {
			t.Errorf("%s gives\n%s\n%s", name, o.summary(), o.text)
		}
	}
}

func TestAnOverlayOnARemovedSolidGetsAWarning(t *testing.T) {
	base := fixture.Dialect(t, "source.vmf")
	ours := fixture.Map(t, base)
	ours.World().Brushes = ours.World().Brushes[1:]
	o := merged(t, base, textOf(t, ours), replaced(t, base, `"sides" "13"`, `"sides" "13 1"`))
	if !strings.Contains(o.summary(), "info_overlay: it lies on a face that the other side has removed") {
		t.Errorf("got\n%s", o.summary())
	}
}
