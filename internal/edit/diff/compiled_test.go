package diff_test

import (
	"errors"
	"strings"
	"testing"

	"mappipe/internal/base/geom"
	"mappipe/internal/edit/diff"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/hull"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// hall is the parts of a level that the tests edit.
type hall struct {
	crate, clip, pool, door, entities string
}

func newHall() hall {
	return hall{
		crate: fixture.Box("crate", 0, 0, 0, 64, 64, 64),
		clip:  fixture.Box("clip", -128, -128, 0, -96, -96, 128),
		pool:  fixture.Box("*water", 128, 128, 0, 192, 192, 32),
		door:  fixture.Box("door", 128, -128, 0, 144, -64, 96),
		entities: "info_player_start origin=-200,200,24\nlight targetname=lamp origin=0,0,200\n" +
			"trigger_once target=lamp @-200",
	}
}

func (h hall) source(t *testing.T) *level.Map {
	return fixture.Map(t, fixture.Entity("worldspawn wad=a.wad", fixture.Room(256, 256)...),
		fixture.Entity("func_detail", h.crate, h.clip, h.pool),
		fixture.Entity("func_door", h.door), fixture.Entities(h.entities))
}

func allOwn(e *level.Entity) int { return len(e.Brushes) }

// builds returns the messages of the changes, one a line.
func builds(t *testing.T, before, after *level.Map) string {
	t.Helper()
	changes, err := diff.Builds(before, after, classes.NewCatalog(nil, nil), allOwn)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, c := range changes {
		lines = append(lines, c.Classname+": "+c.Message)
	}
	return strings.Join(lines, "\n")
}

func TestAStaleCompile(t *testing.T) {
	crate := func(texture string, x, width float64) func(*hall) {
		return func(h *hall) { h.crate = fixture.Box(texture, x, 0, 0, x+width, 64, 64) }
	}
	//nolint:lll // a table
	for name, c := range map[string]struct {
		edit func(*hall)
		want string
	}{
		"nothing": {func(*hall) {}, ""},
		"a brush in two": {func(h *hall) {
			h.crate = fixture.Box("crate", 0, 0, 0, 16, 64, 64) + fixture.Box("crate", 16, 0, 0, 64, 64, 64)
		}, ""},
		"a buried brush":       {func(h *hall) { h.pool += fixture.Box("other", 8, 8, 8, 16, 16, 16) }, ""},
		"a moved brush":        {crate("crate", 1, 64), "func_detail: changed brush 0 at 33 32 32 in shape or position"},
		"a grown brush":        {crate("crate", 0, 80), "func_detail: changed brush 0 at 40 32 32 in shape or position"},
		"a shrunk brush":       {crate("crate", 0, 48), "func_detail: removed faces from 48 0 0 to 64 64 64, beside brush 0"},
		"a removed brush":      {func(h *hall) { h.crate = "" }, "worldspawn: removed faces from 0 0 0 to 64 64 64"},
		"an added brush":       {func(h *hall) { h.pool += fixture.Box("wall", 0, 128, 128, 8, 136, 136) }, "func_detail: added brush 3 at 4 132 132"},
		"a texture":            {crate("other", 0, 64), `func_detail: changed brush 0 at 32 32 32 in texture, from "crate" to "other"`},
		"a texture's case":     {crate("CRATE", 0, 64), ""},
		"an alignment":         {func(h *hall) { h.crate = strings.Replace(h.crate, "crate 0 0", "crate 4 0", 1) }, "func_detail: changed brush 0 at 32 32 32 in alignment"},
		"a whole tile":         {func(h *hall) { h.crate = strings.Replace(h.crate, "crate 0 0", "crate 16 0", 1) }, ""},
		"a deeper pool":        {func(h *hall) { h.pool = fixture.Box("*water", 128, 128, 0, 192, 192, 40) }, "func_detail: changed brush 2 at 160 160 20 in shape or position"},
		"an added clip":        {func(h *hall) { h.pool += fixture.Box("clip", 0, 128, 128, 8, 136, 136) }, "func_detail: added brush 3 at 4 132 132"},
		"a removed clip":       {func(h *hall) { h.clip = "" }, "worldspawn: removed clipping at -112 -112 92"},
		"a moved door":         {func(h *hall) { h.door = fixture.Box("door", 136, -128, 0, 152, -64, 96) }, "func_door: moved by 8 0 0, to 144 -96 48"},
		"a taller door":        {func(h *hall) { h.door = fixture.Box("door", 128, -128, 0, 144, -64, 128) }, "func_door: changed brush 0 at 136 -96 64 in shape or position"},
		"a key":                {func(h *hall) { h.entities = strings.Replace(h.entities, "0,0,200", "0,0,200 light=9", 1) }, `light: added "light" "9"`},
		"an entity":            {func(h *hall) { h.entities += "\nitem_shells origin=1,2,3" }, "item_shells: added the entity at 1 2 3"},
		"the editor's own key": {func(h *hall) { h.entities = strings.Replace(h.entities, "0,0,200", "0,0,200 _tb_x=1", 1) }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHall()
			compiled := qbsp.Compiler{}.Level(t, h.source(t))
			c.edit(&h)
			edited := h.source(t)
			if got := builds(t, compiled, edited); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			recompiled := qbsp.Compiler{Version: "BSP2"}.Level(t, edited)
			if got := builds(t, edited, recompiled); got != "" {
				t.Errorf("a fresh compile: %s", got)
			}
			if got := builds(t, edited, compiled); (got == "") != (c.want == "") {
				t.Errorf("the other way round: %q", got)
			}
			if got := builds(t, compiled, recompiled); (got == "") != (c.want == "" && name != "the editor's own key") {
				t.Errorf("two compiles: %q", got)
			}
		})
	}
}

func TestAChangeIsPlacedAtTheSourcesBrush(t *testing.T) {
	h := newHall()
	compiled := qbsp.Compiler{}.Level(t, h.source(t))
	h.pool = strings.ReplaceAll(h.pool, "*water", "*water2")
	source := h.source(t)
	for _, maps := range [][2]*level.Map{{source, compiled}, {compiled, source}} {
		changes, _ := diff.Builds(maps[0], maps[1], classes.NewCatalog(nil, nil), allOwn)
		if len(changes) != 1 || changes[0].File != source.File || changes[0].Line != source.Entities[1].Brushes[2].Line {
			t.Errorf("from %s: got %+v", maps[0].File, changes)
		}
	}
}

func TestWhatCompilersDoToKeys(t *testing.T) {
	long := strings.Repeat("x", 300)
	//nolint:lll // a table
	for name, c := range map[string]struct {
		source, compiled string
		isStale          bool
	}{
		"a style":            {"light targetname=a style=0", "light style=33 targetname=a", false},
		"a light's own":      {"light style=5", "light style=6", true},
		"a copied style":     {"light targetname=a style=5;trigger_relay target=a", "light targetname=a style=5;trigger_relay target=a style=5", false},
		"a shadow's style":   {"light", "light switchshadstyle=32", false},
		"gold letters":       {`info_null message=a\bb\bc`, "info_null message=a\xe2c", false},
		"a cut value":        {"info_null origin=1,2,3 message=" + long, "info_null origin=1,2,3 message=" + long[:255], false},
		"a longer value":     {"info_null message=" + long, "info_null message=" + long[:200], true},
		"keys turned round":  {"info_null angle=90 angles=0,45,0", "info_null angles=0,45,0 angle=90", false},
		"a sun's aim":        {"light_environment origin=1,2,3 pitch=-70 angle=5", "light_environment origin=1,2,3 angles=-70,5,0", false},
		"another aim":        {"light_environment origin=1,2,3 pitch=-60 angle=5", "light_environment origin=1,2,3 angles=-70,5,0", true},
		"one name for two":   {"light origin=1,2,3 targetname=a;light targetname=a", "light origin=1,2,3 style=32;light targetname=a style=32", false},
		"a respelled number": {"light light=300.0", "light light=300", false},
	} {
		parse := func(lines, file string) *level.Map {
			m := fixture.Map(t, fixture.Entities("worldspawn\n"+strings.ReplaceAll(lines, ";", "\n")))
			m.File = file
			return m
		}
		if got := builds(t, parse(c.source, "a.map"), parse(c.compiled, "a.ent")); (got != "") != c.isStale {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestBrushesThatTheCompilerMovesToTheirPivot(t *testing.T) {
	world := fixture.Entity("worldspawn", fixture.Room(256, 256)...)
	compiled := qbsp.Compiler{}.Level(t, fixture.Map(t, world,
		fixture.Entity("func_door origin=100,0,8", fixture.Box("door", -8, -8, -8, 56, 8, 88))))
	for pivot, isStale := range map[float64]bool{100: false, 116: true} {
		source := fixture.Map(t, world, fixture.Entity("func_door",
			fixture.Box("door", 92, -8, 0, 156, 8, 96), fixture.Box("origin", pivot-8, -8, 0, pivot+8, 8, 16)))
		if got := builds(t, source, compiled); (got != "") != isStale {
			t.Errorf("with the pivot at %v: got %q", pivot, got)
		}
	}
}

func TestSkipEmptiesABrushOnlyInHalfLife(t *testing.T) {
	room := fixture.Room(256, 256)
	source := fixture.Map(t, fixture.Entity("worldspawn", append(room, fixture.Box("skip", 0, 0, 0, 64, 64, 64))...))
	for version, want := range map[string]string{"29": "worldspawn: added brush 6 at 32 32 32", "30": ""} {
		compiled := qbsp.Compiler{Version: version}.Level(t, fixture.Map(t, fixture.Entity("worldspawn", room...)))
		if got := builds(t, compiled, source); got != want {
			t.Errorf("version %s: got %q, want %q", version, got, want)
		}
	}
}

func TestAnAbsentFaceIsAnEditOnlyIfItMayHaveBeenSkipped(t *testing.T) {
	h := newHall()
	source := h.source(t)
	h.crate = strings.Replace(h.crate, "crate", "skip", 1)
	compiled := qbsp.Compiler{}.Level(t, h.source(t))
	if got := builds(t, compiled, source); got != "" {
		t.Errorf("a face that the compiler has lost: got %s", got)
	}
	compiled.Compiled.Textures = append(compiled.Compiled.Textures, level.CompiledTexture{Name: "skip"})
	if got := builds(t, compiled, source); !strings.HasSuffix(got, `from one that is not drawn to "crate"`) {
		t.Errorf("a face that was skipped: got %s", got)
	}
}

func TestALevelAgainstItsPatchedEntities(t *testing.T) {
	compiled := qbsp.Compiler{}.Level(t, newHall().source(t))
	patch := &level.Map{File: "test.ent"}
	for _, e := range compiled.Entities {
		patch.Entities = append(patch.Entities, e.WithoutGeometry())
	}
	if got := builds(t, newHall().source(t), patch) + builds(t, compiled, patch); got != "" {
		t.Errorf("unpatched: got %s", got)
	}
	patch.Entities[1].Set("speed", "2")
	want := `func_door: added "speed" "2"`
	if got := builds(t, compiled, patch); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAHullWithCountlessWaysIsRefused(t *testing.T) {
	source := newHall().source(t)
	compiled := qbsp.Compiler{}.Level(t, source)
	nodes := make([]hull.Node, 100)
	for i := range nodes {
		next := hull.Child(i + 1)
		nodes[i] = hull.Node{Plane: geom.NewPlane(geom.Vec{1, float64(i), 7}, 3), Children: [2]hull.Child{next, next}}
	}
	nodes[len(nodes)-1].Children = [2]hull.Child{hull.Leaf(0), hull.Leaf(0)}
	compiled.World().Model.Hulls[1] = hull.Hull{Nodes: nodes}
	_, err := diff.Builds(source, compiled, classes.NewCatalog(nil, nil), allOwn)
	if !errors.Is(err, diff.ErrTooIntricate) {
		t.Errorf("got %v", err)
	}
}
