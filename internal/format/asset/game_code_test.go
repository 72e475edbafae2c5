package asset_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/asset"
	"mappipe/internal/format/vfs"
	"mappipe/internal/testutil/fixture"
	"mappipe/internal/testutil/qbsp"
)

func TestBoxesOfModelFiles(t *testing.T) {
	model := fixture.MDL(0, 1, []int{10}, []int{20, 50}, []int{30})
	dir := fixture.Files{
		"progs/a.mdl":   model,
		"progs/cut.mdl": model[:len(model)-1],
		"pak0.pak": fixture.Files{
			"maps/b.bsp":  qbsp.Cube(1),
			"progs/c.spr": "IDSP" + fixture.Int32s(1, 0, 0, 16, 56, 1, 0, 0),
			"progs/d.spr": "IDSP",
			"maps/e.bsp":  qbsp.Cube(1)[:200],
		}.PAK(),
	}.Write(t)
	files := asset.NewGameFiles([]vfs.GameFolder{{Path: dir}})
	for name, want := range map[string]string{
		"progs/a.mdl":    "{[-16 -8 0] [16 8 50]} true <nil>",
		"maps/b.bsp":     "{[0 0 0] [32 32 32]} true <nil>",
		"Progs/C.spr":    "{[-8 -8 -28] [8 8 28]} true <nil>",
		"progs/cut.mdl":  "cut.mdl: is cut short",
		"progs/d.spr":    "is not one of Quake's sprites",
		"maps/e.bsp":     "and the file at 200",
		"progs/none.mdl": "false <nil>",
		"../progs/a.mdl": "false <nil>",
	} {
		if got := fmt.Sprintln(files.ModelBox(name)); !strings.HasSuffix(got, want+"\n") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestWhichProgsIsFound(t *testing.T) {
	dir := fixture.Files{
		"id1/progs.dat": "", "empty/readme.txt": "", "broken/pak0.pak": "no pak",
		"packed/PROGS.DAT": "", "packed/pak0.pak": fixture.Files{"progs.dat": ""}.PAK(), "packed/pak1.pak": "no pak",
	}.Write(t)
	folder := func(name string) vfs.GameFolder {
		return vfs.GameFolder{Path: filepath.Join(dir, name), IsAmbient: name == "id1"}
	}
	for _, c := range []struct{ first, second, want string }{
		{"empty", "id1", "false <nil>"},
		{"empty", "packed", "pak0.pak(progs.dat) true <nil> packed"},
		{"broken", "packed", "pak0.pak: is cut short"},
	} {
		var warnings fixture.Messages
		file, found, err := asset.NewGameFiles([]vfs.GameFolder{folder(c.first), folder(c.second)}).Progs(warnings.Add)
		got := fmt.Sprintln(file.Name, found, err, strings.TrimPrefix(warnings.String(), dir+string(filepath.Separator)))
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
