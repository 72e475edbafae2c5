package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

func TestAnArchiveIsLintedAsARelease(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	compile := func(lines string) string {
		return qbsp.Compiler{}.BSP(fixture.Map(t, fixture.Entity("worldspawn", fixture.Room(256, 256)...),
			fixture.Entities("info_player_start origin=-200,-200,24\n"+lines)))
	}
	first := compile("trigger_changelevel map=second @0\n" +
		"misc_sound noise=mine/bell.wav\nmisc_sound noise=mine/gong.wav")
	second := compile("trigger_changelevel map=third @0")
	code := fixture.Read(t, filepath.Join(fixture.Root(t), "testdata", "mod", "progs.dat"))
	w.write("mod.zip", fixture.Files{
		"mod/progs.dat": code, "mod/sound/mine/bell.wav": "", "mod/maps/third.map": "",
		"mod/maps/first.bsp": first, "mod/maps/second.bsp": second,
	}.ZIP())
	w.write("flat.zip", fixture.Files{"first.bsp": first, "second.bsp": second, "sound/mine/bell.wav": ""}.ZIP())
	for _, archive := range []string{"mod.zip", "flat.zip"} {
		output := w.entgraph("--disable all --enable missing-file,missing-map " + archive)
		if strings.Count(output, " [missing-") != 2 || !strings.Contains(output, `asks for "sound/mine/gong.wav"`) ||
			!strings.Contains(output, `it leads to "third"`) {
			t.Errorf("%s: got\n%s", archive, output)
		}
		w.entgraph("--write-baseline known.jsonl " + archive)
		if output := w.entgraph("--baseline known.jsonl " + archive); output != "" {
			t.Errorf("%s: the baseline lets pass\n%s", archive, output)
		}
	}
}

func TestAStaleCompileIsTold(t *testing.T) {
	runInParallel(t)
	w := newWorkspace(t)
	world := fixture.Entity("worldspawn", fixture.Room(256, 256)...)
	w.write("level.bsp", qbsp.Compiler{}.BSP(fixture.Map(t, world,
		fixture.Entity("func_wall origin=0,0,0", fixture.Box("wall", 100, 0, 0, 132, 32, 32)))))
	w.write("level.map", world+fixture.Entities(
		"misc_external_map origin=100,0,0 _external_map=part.map _external_map_classname=func_wall"))
	for texture, want := range map[string]string{"wall": "", "other": `in texture, from "other" to "wall"`} {
		w.write("part.map", fixture.Entity("worldspawn", fixture.Box(texture, 0, 0, 0, 32, 32, 32)))
		output, isFresh := w.run(filepath.Join(w.bin, "mapcat"), "--diff", "level.map", "level.bsp")
		if isFresh != (want == "") || isFresh != (output == "") || !strings.Contains(output, want) {
			t.Errorf("with %s: got\n%s", texture, output)
		}
	}
}
