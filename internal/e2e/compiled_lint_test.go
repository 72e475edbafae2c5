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
