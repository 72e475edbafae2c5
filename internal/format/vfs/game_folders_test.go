package vfs_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"mappipe/internal/format/vfs"
	"mappipe/internal/testutil/fixture"
)

func TestAMapsSearchPath(t *testing.T) {
	t.Chdir(files{
		"quake/ID1/x": "", "quake/copper/x": "", "quake/jam/x": "", "quake/pack/x": "", "other/id1/x": "", "art/x": "",
		"q3/baseq3/a.pk3dir/x": "", "q3/arena/b.dpkdir/x": "",
	}.Write(t))
	for _, c := range []struct{ file, mods, named, want string }{
		{"a.map", "", "", ""},
		{"quake/ID1/maps/a.map", "id1", "", "(quake/ID1)"},
		{"quake/jam/maps/src/a.map", "", "", "quake/jam (quake/ID1)"},
		{"quake/jam/mapsrc/a.map", "pack;Copper", "", "quake/jam quake/copper quake/pack (quake/ID1)"},
		{"quake/ID1/maps/a.map", "copper", "", "quake/copper (quake/ID1)"},
		{"quake/work/a.map", "copper;absent;../art;..", "", "quake/copper"},
		{"a.map", "copper", "quake", "quake quake/copper quake/ID1"},
		{"a.map", "", "art quake/pack", "quake/pack art quake/ID1"},
		{"quake/jam/maps/a.map", "", "other", "other quake/jam other/id1 (quake/ID1)"},
		{"quake/ID1/maps/a.map", "", "quake/ID1", "quake/ID1"},
		{"a.map", "pack;copper", "quake/ID1", "quake/copper quake/pack quake/ID1"},
		{"quake/jam/maps/a.map", "", "quake/ID1", "quake/jam quake/ID1"},
		{"quake/jam/maps/a.map", "jam;copper", "", "quake/copper quake/jam (quake/ID1)"},
		{"q3/baseq3/a.pk3dir/maps/a.map", "", "", "q3/baseq3/a.pk3dir (q3/baseq3)"},
		{"q3/baseq3/a.pk3dir/maps/a.map", "arena", "q3/baseq3", "q3/baseq3/a.pk3dir q3/arena q3/baseq3"},
		{"q3/arena/b.dpkdir/maps/a.map", "", "", "q3/arena/b.dpkdir q3/arena (q3/baseq3)"},
		{"q3/arena/b.dpkdir/maps/a.map", "", "q3/arena", "q3/arena/b.dpkdir q3/arena q3/baseq3"},
		{"a.map", "", "q3/arena/b.dpkdir", "q3/arena/b.dpkdir q3/arena q3/baseq3"},
	} {
		m := fixture.Map(t, fixture.Entity("worldspawn _tb_mod="+c.mods))
		m.File = filepath.FromSlash(c.file)
		var got []string
		for _, folder := range vfs.GameFolders(strings.Fields(c.named), m) {
			path := filepath.ToSlash(folder.Path)
			if folder.IsAmbient {
				path = "(" + path + ")"
			}
			got = append(got, path)
		}
		// A file system that ignores case finds a folder as it is asked for.
		if !strings.EqualFold(strings.Join(got, " "), c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestPaksAreReadByTheirNumbers(t *testing.T) {
	dir := files{"pak9.pak": files{"a": "9"}.PAK(), "pak10.pak": files{"a": "10"}.PAK()}.Write(t)
	if data, err := fs.ReadFile(searchPathOf(dir, "."), "a"); string(data) != "10" {
		t.Errorf("got %q, %v", data, err)
	}
}
