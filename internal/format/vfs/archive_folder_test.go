package vfs_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mappipe/internal/format/vfs"
	"mappipe/internal/level"
	"mappipe/internal/testutil/fixture"
)

func TestAPathLeadsThroughArchives(t *testing.T) {
	inner := files{`Maps\Start.BSP`: "level", "maps/start.ent": "entities"}.PAK()
	dir := files{"jam.zip": files{"jam/pak0.pak": inner, "__MACOSX/jam/._pak0.pak": "junk"}.ZIP()}.Write(t)
	path := filepath.Join(dir, "jam.zip", "jam", "pak0.pak", "maps", "start.bsp")
	file, err := vfs.Locate(path)
	if err != nil {
		t.Fatal(err)
	}
	beside, found := vfs.Beside(path)("START.ent")
	if !found || vfs.DiskPathOf(path) != filepath.Join(dir, "jam.zip") {
		t.Fatalf("the .ent is not found, or the archive is %s", vfs.DiskPathOf(path))
	}
	for want, file := range map[string]vfs.File{"level": file, "entities": beside} {
		if data, err := file.ReadAll(); string(data) != want {
			t.Errorf("got %q, %v", data, err)
		}
	}
	if _, err := vfs.Locate(path + "x"); err == nil || !strings.Contains(err.Error(), "the archive has no such file") {
		t.Errorf("got %v", err)
	}
}

func TestAnUnsafeArchiveIsRefusedWhole(t *testing.T) {
	zeros := func(mebibytes int) string { return strings.Repeat("\x00", mebibytes<<20) }
	one := files{"a.bsp": zeros(1)}.PAK()
	// Each entry of this PAK has the same bytes.
	entry := one[len(one)-64:]
	overlapping := one[:8] + fixture.Int32s(200*64) + one[12:len(one)-64] + strings.Repeat(entry, 200)
	for _, c := range []struct{ content, want string }{
		{files{"../a.bsp": ""}.ZIP(), `the path "../a.bsp" climbs out`},
		{files{`maps\..\..\a.txt`: ""}.PAK(), "climbs out"},
		{files{"/etc/a": ""}.ZIP(), "climbs out"},
		{files{"c:a": ""}.ZIP(), "climbs out"},
		{files{"a.bsp": zeros(9)}.ZIP(), "more than the limit of 100 times its size"},
		{files{"a.txt": zeros(65)}.ZIP(), "more than the limit of 100 times its size"},
		{overlapping, "more than the limit of 100 times its size"},
		{one[:len(one)-4] + fixture.Int32s(1<<30), `"a.bsp" lies beyond its end`},
		{files{"a.bsp": "level"}.ZIP()[:60], "is not a PAK or ZIP archive, or is cut short"},
		{files{"blank.tga": zeros(9)}.ZIP(), "<nil>"},
	} {
		_, err := vfs.OpenArchive(filepath.Join(files{"a.zip": c.content}.Write(t), "a.zip"))
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestALevelInANumberedPakFindsItsFilesInTheWholeGame(t *testing.T) {
	game := files{
		"pak0.pak":   files{"maps/a.bsp": "", "maps/a.ent": "old"}.PAK(),
		"pak1.pak":   files{"maps/a.ent": "new"}.PAK(),
		"maps/a.lit": "loose",
	}
	zipped := files{"mod.zip": game.ZIP()}.Write(t)
	for _, folder := range []string{game.Write(t), filepath.Join(zipped, "mod.zip")} {
		find := vfs.Beside(filepath.Join(folder, "pak0.pak", "maps", "a.bsp"))
		for name, want := range map[string]string{"a.ent": "new", "a.lit": "loose"} {
			file, found := find(name)
			if !found {
				t.Fatalf("%s is not found in %s", name, folder)
			}
			if data, _ := file.ReadAll(); string(data) != want {
				t.Errorf("%s: got %s", file.Name, data)
			}
		}
	}
}

func TestTheSearchPathOfALevelInAnArchive(t *testing.T) {
	levels := files{"maps/a.bsp": ""}
	dir := files{
		"quake/id1/pak1.pak":   levels.PAK(),
		"quake/mod/pak0.pak":   levels.PAK(),
		"quake/mod/extra.pk3":  levels.ZIP(),
		"quake/jam.zip":        files{"jam/maps/a.bsp": "", "jam/pak0.pak": levels.PAK(), "loose.bsp": ""}.ZIP(),
		"downloads/lonely.pak": levels.PAK(),
	}.Write(t)
	for path, want := range map[string]string{
		"quake/id1/pak1.pak/maps/a.bsp":         "quake/id1/pak1.pak (quake/id1)",
		"quake/mod/pak0.pak/maps/a.bsp":         "quake/mod (quake/id1)",
		"quake/mod/extra.pk3/maps/a.bsp":        "quake/mod/extra.pk3 quake/mod (quake/id1)",
		"quake/jam.zip/jam/maps/a.bsp":          "quake/jam.zip/jam quake/jam.zip (quake/id1)",
		"quake/jam.zip/jam/pak0.pak/maps/a.bsp": "quake/jam.zip/jam quake/jam.zip (quake/id1)",
		"quake/jam.zip/jam/al.pk3/maps/a.bsp":   "quake/jam.zip/jam/al.pk3 quake/jam.zip/jam quake/jam.zip (quake/id1)",
		"quake/jam.zip/loose.bsp":               "quake/jam.zip (quake/id1)",
		"downloads/lonely.pak/maps/a.bsp":       "downloads/lonely.pak",
	} {
		var got []string
		for _, folder := range vfs.GameFolders(nil, &level.Map{File: filepath.Join(dir, path)}) {
			name, _ := filepath.Rel(dir, folder.Path)
			if folder.IsAmbient {
				name = "(" + name + ")"
			}
			got = append(got, filepath.ToSlash(name))
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v, want %s", path, got, want)
		}
	}
}

func FuzzArchiveAsFolder(f *testing.F) {
	f.Add([]byte(files{"a/pak0.pak": files{"maps/b.bsp": "level"}.PAK(), "c.txt": "text"}.ZIP()))
	f.Add([]byte(files{"a.pk3": files{"maps/b.bsp": "level"}.ZIP(), "a/b/c": ""}.PAK()))
	f.Fuzz(func(t *testing.T, data []byte) {
		archive, err := vfs.CheckArchive(vfs.MemoryFile(data))
		if err != nil {
			return
		}
		for _, member := range archive.Members("") {
			if strings.HasPrefix(member.Path, "/") || slices.Contains(strings.Split(member.Path, "/"), "..") {
				t.Errorf("%q climbs out", member.Path)
			}
			_, _ = member.ReadAll() // a member may be broken
		}
	})
}
