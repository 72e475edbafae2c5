package lint_test

import (
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/analysis/finding"
	"mappipe/internal/analysis/lint"
	"mappipe/internal/analysis/wiring"
	"mappipe/internal/format/asset"
	"mappipe/internal/level"
	"mappipe/internal/level/classes"
	"mappipe/internal/level/hull"
	"mappipe/internal/sim"
	"mappipe/internal/sim/builtin"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

// smallRoom returns a sealed level of a size that needs no face to be split, with a start, an exit and more entities.
func smallRoom(t *testing.T, lines string) *level.Map {
	return fixture.Map(t, fixture.Entity("worldspawn", fixture.Room(448, 256)...), fixture.Entities(
		"info_player_start origin=-400,-400,24\ntrigger_changelevel map=next @-200\n"+strings.ReplaceAll(lines, ";", "\n")))
}

func checkWith(m *level.Map, engine sim.Engine, files *asset.Library) []finding.Finding {
	options := lint.Options{Game: builtin.New(nil), Modes: classes.AllModes, Engine: engine, Files: files}
	return lint.Check(wiring.New(m, classes.NewCatalog(nil, nil)), options)
}

func TestACompiledLevelHasItsSourcesFindings(t *testing.T) {
	//nolint:lll // a table
	for name, c := range map[string]example{
		"a sound level":         {"func_button target=a @0; light targetname=a origin=0,200,64", ""},
		"a monster in a wall":   {"monster_dog origin=440,0,24", "in-solid:3"},
		"a monster in a door":   {"func_door @0; monster_dog origin=32,32,24", "in-solid:4"},
		"an item in a wall":     {"item_shells origin=440,0,0", "in-solid:3 falls-out:3"},
		"doors with one key":    {"func_door spawnflags=8 @0; func_door spawnflags=8 @64; item_key2 origin=300,0,24", ""},
		"doors with two locks":  {"func_door spawnflags=8 @0; func_door spawnflags=8 @128; item_key2 origin=300,0,24", "missing-key:4"},
		"a wall twice":          {"func_wall @0; func_wall @0; func_wall @128", "duplicate-entity:4"},
		"a point with a model":  {"item_shells origin=0,0,8 @0", "stray-brushes:3"},
		"a lift with no model":  {"func_plat", "missing-brushes:3!"},
		"a wall beyond the end": {"func_wall @5000", "out-of-bounds:3"},
	} {
		source := smallRoom(t, c.lines)
		for _, m := range []*level.Map{source, qbsp.Compiler{}.Level(t, source)} {
			if got := strings.ReplaceAll(brief(checkWith(m, sim.QuakeSpasm, nil)), "/enh", ""); got != c.want {
				t.Errorf("%s, in %q: got %q, want %q", name, m.File, got, c.want)
			}
		}
	}
}

func TestTheRulesOfARelease(t *testing.T) {
	type textures = map[string]string
	const stuck = "monster_dog origin=440,0,24"
	//nolint:lll // a table
	for name, c := range map[string]struct {
		compiler           qbsp.Compiler
		lines, want, words string
	}{
		"no light":               {qbsp.Compiler{NoLight: true}, "", "no-light:0", "full brightness"},
		"a leak":                 {qbsp.Compiler{NoVisibility: true}, "", "no-visibility:0!", "it leaked"},
		"no clipnodes":           {qbsp.Compiler{NoClipnodes: true}, stuck + " target=gone", "no-clipnodes:0! dangling-target:3", "no clipnodes"},
		"a lost texture":         {qbsp.Compiler{Textures: textures{"wall": ""}}, "", "missing-texture:0", "name is lost"},
		"a named texture":        {qbsp.Compiler{Textures: textures{"wall": qbsp.NameOnly}}, "", "missing-texture:0", `"wall"`},
		"Half-Life's texture":    {qbsp.Compiler{Version: "30", Textures: textures{"wall": qbsp.NameOnly}}, "", "unknown-class:0", "Half-Life"},
		"a model too many":       {qbsp.Compiler{}, "func_wall model=*2", "missing-model:3!", "has 1 brush model"},
		"the world's model":      {qbsp.Compiler{}, "func_wall model=*0", "missing-model:3!", `"*0"`},
		"a model that is shared": {qbsp.Compiler{}, "func_wall model=*1 origin=0,128,0", "", ""},
		"the compilers' keys":    {qbsp.Compiler{}, "func_wall switchshadstyle=32 style=33 _a_key_longer_than_ids_compiler_takes=1 @0", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			expectOne(t, checkWith(c.compiler.Level(t, smallRoom(t, c.lines)), sim.QuakeSpasm, nil), c.want, c.words)
		})
	}
	t.Run("vis was not run", func(t *testing.T) {
		m := qbsp.Compiler{NoVisibility: true}.Level(t, smallRoom(t, ""))
		m.World().Model.Hulls[0].Root = hull.Leaf(level.ContentsSolid)
		expectOne(t, checkWith(m, sim.QuakeSpasm, nil), "no-visibility:0", "vis was not run")
	})
	t.Run("a prop", func(t *testing.T) {
		prop := fixture.Map(t, fixture.Entity("worldspawn", fixture.Cube()), fixture.Entities("light origin=0,0,200"))
		m := qbsp.Compiler{NoLight: true, NoVisibility: true, NoClipnodes: true}.Level(t, prop)
		expectOne(t, checkWith(m, sim.QuakeSpasm, nil), "", "")
	})
	t.Run("a named texture that the game has", func(t *testing.T) {
		m := qbsp.Compiler{Textures: textures{"wall": qbsp.NameOnly, "floor": qbsp.NameOnly}}.Level(t, smallRoom(t, ""))
		m.Compiled.File = filepath.Join(project(nil).Write(t), "maps", "level.bsp")
		expectOne(t, checkWith(m, sim.QuakeSpasm, place(t, m, m.Path())), "", "")
	})
}

func TestWhatAnEngineLoads(t *testing.T) {
	box := func(size float64) *level.Map {
		return fixture.Map(t, fixture.Entity("worldspawn", fixture.Box("wall", 0, 0, 0, size, 16, 16)))
	}
	for name, c := range map[string]struct {
		version              string
		size                 float64
		counts               level.Counts
		original, quakeSpasm string
	}{
		"the most":       {"29", 256, level.Counts{Faces: 32767, VisibleLeaves: 8192}, "", ""},
		"BSP2":           {"BSP2", 16, level.Counts{}, "version is BSP2", ""},
		"2PSB":           {"2PSB", 16, level.Counts{}, "version is 2PSB", ""},
		"a wide face":    {"29", 257, level.Counts{}, "spans 272 texels", ""},
		"a vast face":    {"29", 2001, level.Counts{}, "takes 256", "takes 2000"},
		"marksurfaces":   {"29", 16, level.Counts{Marks: 32768}, "32768 marksurfaces", ""},
		"clipnodes":      {"29", 16, level.Counts{Clipnodes: 32768}, "32768 clipnodes", ""},
		"visible leaves": {"29", 16, level.Counts{VisibleLeaves: 8193}, "8193 visible leaves", ""},
		"leaves":         {"29", 16, level.Counts{Leaves: 32768}, "32768 leaves", "32768 leaves"},
	} {
		t.Run(name, func(t *testing.T) {
			m := qbsp.Compiler{Version: c.version}.Level(t, box(c.size))
			m.Compiled.Counts = c.counts
			for engine, words := range map[sim.Engine]string{sim.Original: c.original, sim.QuakeSpasm: c.quakeSpasm} {
				want := ""
				if words != "" {
					want = "engine-limit:0!"
				}
				expectOne(t, checkWith(m, engine, nil), want, words)
			}
		})
	}
}

func TestAnEntityLumpByItself(t *testing.T) {
	m := qbsp.Compiler{}.Level(t, smallRoom(t, "func_door spawnflags=8 @0; func_door spawnflags=8 @64; "+
		"item_key2 origin=300,0,24; func_button target=gone switchshadstyle=32 @200"))
	lump := &level.Map{File: "test.ent"}
	for _, e := range m.Entities {
		lump.Entities = append(lump.Entities, e.WithoutGeometry())
	}
	expectOne(t, checkWith(lump, sim.QuakeSpasm, nil), "dangling-target:6!", "gone")
}
