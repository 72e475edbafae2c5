package changes_test

import (
	"fmt"
	"strings"
	"testing"

	"mappipe/internal/edit/diff"
	"mappipe/internal/format/record"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
	"mappipe/internal/testutil/stage"
	"mappipe/internal/view/changes"
	"mappipe/internal/view/scene"
)

// read returns the marks for some lines of records about a map.
func read(t *testing.T, m *level.Map, lines string) changes.Set {
	t.Helper()
	doc := &record.Document{Map: m, Records: fixture.Records(t, lines)}
	return changes.Read(doc, stage.Scene(t, m.Exported(), scene.Options{}))
}

// compare returns the marks for the changes from one map's text to another's.
func compare(t *testing.T, before, after string) changes.Set {
	t.Helper()
	m := fixture.Map(t, after)
	var lines strings.Builder
	encoder := record.NewEncoder(&lines)
	for _, change := range diff.Maps(fixture.Map(t, before), m, classes.NewCatalog(nil, nil)) {
		if err := encoder.Change(change); err != nil {
			t.Fatal(err)
		}
	}
	return read(t, m, lines.String())
}

// summary returns a line for each mark.
func summary(set changes.Set) string {
	var lines []string
	for _, m := range set.Marks {
		line := fmt.Sprint(m.Kind, " ", m.Subject())
		if m.IsPlaced() {
			line += fmt.Sprintf(" at %v, %d shapes", m.Bounds.Centre(), len(m.Shapes))
		}
		if m.Keys != nil {
			line += fmt.Sprint(", keys ", m.Keys)
		}
		if m.HasMoved() {
			line += fmt.Sprint(", by ", m.By)
		}
		for _, shape := range m.Before {
			line += fmt.Sprint(", was at ", shape.Bounds.Centre())
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func cubeAt(x float64) string { return fixture.Box("wall", x, 0, 0, x+64, 64, 64) }

func TestEachThingGetsOneMark(t *testing.T) {
	slab := func(top float64) string { return fixture.Box("floor", 0, 200, 0, 100, 300, top) }
	set := compare(t,
		fixture.Entity("worldspawn", fixture.Box("rock", -40, -40, -40, -20, -20, -20), cubeAt(0), slab(20))+
			fixture.Entity("light origin=0,0,0 targetname=a wait=1")+
			fixture.Entity("trigger_once", cubeAt(500)),
		fixture.Entity("worldspawn", cubeAt(100), slab(40))+
			fixture.Entity("light origin=0,200,0 targetname=a style=2")+
			fixture.Entity("func_door", fixture.Box("door", 0, 0, 100, 8, 8, 108), cubeAt(700)))
	fixture.SameLines(t, summary(set), `removed trigger_once at [532 32 32], 1 shapes
removed brush 0 at [-30 -30 -30], 1 shapes
changed brush 0 at [132 32 32], 1 shapes, by [100 0 0], was at [32 32 32]
changed brush 1 at [50 250 20], 1 shapes, was at [50 250 10]
changed light at [0 200 0], 0 shapes, keys [wait style], by [0 200 0]
added func_door at [382 32 54], 2 shapes`)
	if set.Counts != [...]int{1, 2, 3} {
		t.Errorf("the counts are %v", set.Counts)
	}
}

func TestKeysOfContainersHaveNoPlaceAndOmittedLayersNoMarks(t *testing.T) {
	const layer = "func_group _tb_type=_tb_layer _tb_id=1 _tb_name=notes _tb_layer_omit_from_export=1"
	text := func(key string, brushes ...string) string {
		return fixture.Entity("worldspawn"+key, cubeAt(0)) +
			fixture.Entity("func_group _tb_type=_tb_group _tb_id=2"+key, cubeAt(100)) +
			fixture.Entity(layer+key, append(brushes, cubeAt(200))...) +
			fixture.Entity("light origin=0,0,0 _tb_layer=1"+key)
	}
	set := compare(t, text("", cubeAt(900)), text(" new=1"))
	fixture.SameLines(t, summary(set), `changed worldspawn, keys [new]
changed func_group, keys [new]
changed func_group "notes", keys [new]`)
	if set.Omitted != 2 {
		t.Errorf("%d changes are omitted, and not the brush and the light", set.Omitted)
	}
}

func TestAMoveOfTheWorldIsOneShift(t *testing.T) {
	text := func(x float64, key string) string {
		return fixture.Entity("worldspawn", cubeAt(x)) +
			fixture.Entity(fmt.Sprintf("light origin=%g,0,0", x)) +
			fixture.Entity(fmt.Sprintf("info_null origin=%g,0,0 targetname=a%s", x, key))
	}
	set := compare(t, text(0, ""), text(500, " wait=1"))
	if len(set.Shifts) != 1 {
		t.Fatalf("there are %d shifts", len(set.Shifts))
	}
	fixture.SameLines(t, set.Shifts[0].Description(), "the world and 2 entities moved by 500 0 0")
	var carried []string
	for _, m := range set.Marks {
		if m.HasMoved() || m.Before != nil {
			t.Errorf("%s has a move of its own", m.Subject())
		}
		if m.IsCarried {
			carried = append(carried, m.Subject())
		}
	}
	fixture.SameLines(t, strings.Join(carried, ", "), "worldspawn, light")
}

func TestAPatchIsItsCurveWithOnlyItsBorderSharp(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn", cubeAt(0)))
	patch := level.Patch{Width: 5, Height: 3}
	for i := range 15 {
		patch.Points = append(patch.Points, [5]float64{float64(i / 3 * 64), float64(i % 3 * 64), float64(i % 3 % 2 * 32)})
	}
	m.Entities[0].Patches = []level.Patch{patch}
	set := read(t, m, `{"type":"change","change":"added","what":"patch","id":0,"index":0}`)
	fixture.SameLines(t, summary(set), "added patch 0 at [128 64 8], 1 shapes")
	shape := set.Marks[0].Shapes[0]
	sharp := 0
	for _, edge := range shape.Edges {
		if edge.IsSharp {
			sharp++
		}
	}
	if !shape.IsOpen || len(shape.Polygons) != 8*4 || sharp != 2*(8+4) {
		t.Errorf("the patch has %d polygons and %d sharp edges", len(shape.Polygons), sharp)
	}
}

func TestMalformedRecordsAreMarkedAsFarAsTheyGo(t *testing.T) {
	m := fixture.Map(t, fixture.Entity("worldspawn", cubeAt(0)), fixture.Entity("light origin=1e300,0,0"))
	set := read(t, m, `{"type":"change"}
{"type":"change","change":7}
{"type":"change","change":"added","what":"brush","id":0,"index":-1}
{"type":"change","change":"added","what":"patch","id":0,"index":1e99,"at":[1,2,3]}
{"type":"change","change":"moved","id":1,"by":[1,2,3],"at":[1e300,0,0]}
{"type":"change","change":"moved","what":"brush","id":0,"index":0,"by":[1e300,0,0],"old_shape":{"a":[1]}}
{"type":"change","change":"removed","id":"x","old_shape":[[],[[0,0,0]],[[0,0,0],[1,1],[2,2,2],[3,0,0]],7]}
{"type":"change","change":"removed","new_id":9,"old_shape":[[[4,4,4],[4,4,4],[4,4,4]]]}`)
	fixture.SameLines(t, summary(set), `added brush
added patch at [1 2 3], 0 shapes
changed light
changed brush 0 at [32 32 32], 1 shapes
removed entity
removed entity at [4 4 4], 1 shapes`)
	if set.Malformed != 2 {
		t.Errorf("%d records are malformed", set.Malformed)
	}
}

func TestWhatIsRemovedIsMarkedWhereTheGameHadIt(t *testing.T) {
	world := fixture.Entity("worldspawn")
	small := fixture.Box("a", 200, 0, 0, 208, 8, 8)
	before := world + fixture.Entity("func_wall origin=0,0,100", cubeAt(0), small)
	after := world + fixture.Entity("func_wall origin=0,0,100", cubeAt(0))
	fixture.SameLines(t, summary(compare(t, before, after)), "removed func_wall brush 1 at [204 4 104], 1 shapes")
	fixture.SameLines(t, summary(compare(t, before, world)), "removed func_wall at [104 32 132], 1 shapes")
}

func TestChangesToACompiledLevelAreMarkedByTheirOwnShapes(t *testing.T) {
	world := func(brushes ...string) *level.Map { return fixture.Map(t, fixture.Entity("worldspawn", brushes...)) }
	compiled := qbsp.Compiler{}.Level(t, world(cubeAt(0), cubeAt(200), cubeAt(400)))
	source := world(fixture.Box("rock", 0, 0, 0, 64, 64, 64))
	found, _ := diff.Builds(source, compiled, classes.NewCatalog(nil, nil), func(*level.Entity) int { return 1 })
	var lines strings.Builder
	for _, change := range found {
		if err := record.NewEncoder(&lines).Change(change); err != nil {
			t.Fatal(err)
		}
	}
	fixture.SameLines(t, summary(read(t, compiled, lines.String())), "changed brush 0 at [32 32 32], 1 shapes\n"+
		"added brush at [232 32 32], 1 shapes\nadded brush at [432 32 32], 1 shapes")
}
